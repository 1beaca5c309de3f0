"""Jinja, because rows and figures are drawn on every blow and its macros are plain function calls."""

from functools import cache
from typing import Any

from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined

from rules.trace import counted, figure


def environment(**options: Any) -> Environment:
    env = Environment(**options, trim_blocks=True, lstrip_blocks=True)
    env.undefined = StrictUndefined
    env.globals.update(static=cache(static), url=lambda name, *args: reverse(name, args=args))
    env.filters.update(counted=counted, figure=figure)
    return env


@cache
def macros(template: str) -> Any:
    jinja: Any = engines["jinja2"]
    return jinja.env.get_template(template).module
