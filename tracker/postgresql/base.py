"""JSON is kept as text, as on SQLite. `jsonb` sorts keys, and the order of dice and of charts matters."""

import json
from typing import Any

from django.db.backends.postgresql import base, operations


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)


class DatabaseWrapper(base.DatabaseWrapper):
    data_types = base.DatabaseWrapper.data_types | {"JSONField": "text"}
    ops_class = DatabaseOperations
