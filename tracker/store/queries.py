"""The few statements that every blow runs, written once as SQL.

Building a queryset costs several times more than running these, and a blow needs a dozen.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from django.db import connection, models

M = TypeVar("M", bound=models.Model)


@cache
def _fields(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _places(count: int) -> str:
    return ", ".join(["%s"] * count)


class Query:
    """Selects whole rows as dicts. `{}` in the condition stands for the values of `among`."""

    def __init__(self, model: type[models.Model], condition: str) -> None:
        fields = _fields(model)
        self._names = list(fields)
        self._json = [name for name, field in fields.items() if isinstance(field, models.JSONField)]
        self._flags = [name for name, field in fields.items() if isinstance(field, models.BooleanField)]
        self._sql = f"SELECT {_quoted(fields)} FROM {model._meta.db_table} WHERE {condition}"

    def rows(self, *values: str, among: Sequence[str] | None = None) -> list[dict[str, Any]]:
        if among is not None and not among:
            return []
        with connection.cursor() as cursor:
            cursor.execute(self._sql.format(_places(len(among or ()))), [*values, *(among or ())])
            rows = [dict(zip(self._names, row, strict=True)) for row in cursor.fetchall()]
        for row in rows:
            for name in self._json:
                row[name] = msgspec.json.decode(row[name])
            for name in self._flags:
                row[name] = bool(row[name])
        return rows


def matching(
    model: type[M], where: Mapping[str, object], then: str = "", only: Sequence[str] = ()
) -> list[M]:
    """The objects with these values in their columns; a list means any in it. `then` is more SQL."""
    wanted = [value if isinstance(value, list) else [value] for value in where.values()]
    if not all(wanted):
        return []
    tests = (f'"{column}" IN ({_places(len(values))})' for column, values in zip(where, wanted, strict=True))
    sql = f"SELECT {_quoted(only or _fields(model))} FROM {model._meta.db_table} WHERE {' AND '.join(tests)}"
    return list(model._default_manager.raw(f"{sql} {then}", [value for values in wanted for value in values]))


def insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    sql = f"INSERT INTO {model._meta.db_table} ({_quoted(columns)}) VALUES ({_places(len(columns))})"
    _run(sql, model, columns, rows)


def update(model: type[models.Model], columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    assignments = ", ".join(f'"{column}" = %s' for column in columns)
    _run(f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", model, [*columns, "id"], rows)


def delete(model: type[models.Model], rows: Iterable[Mapping[str, Any]]) -> None:
    _run(f"DELETE FROM {model._meta.db_table} WHERE id = %s", model, ["id"], rows)


def _run(
    sql: str, model: type[models.Model], columns: Sequence[str], rows: Iterable[Mapping[str, Any]]
) -> None:
    # The look-up also ensures that only a model's own column names reach the SQL.
    is_json = [(column, isinstance(_fields(model)[column], models.JSONField)) for column in columns]
    values = [
        [msgspec.json.encode(row[column]).decode() if json else row[column] for column, json in is_json]
        for row in rows
    ]
    with connection.cursor() as cursor:
        if len(values) == 1:  # spares PostgreSQL's pipeline
            cursor.execute(sql, values[0])
        else:
            cursor.executemany(sql, values)
