"""Keeps secret links out of the log, whoever writes to it."""

import logging
import re

_SECRET_LINK = re.compile(r"(/(?:sign-in|join|display|welcome)/)[\w-]{16,}")


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_LINK.sub(r"\1[secret]", super().format(record))
