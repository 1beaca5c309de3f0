"""The actions that every system has."""

from typing import Any

from rules.action import Action
from rules.actions import afflictions, care, downtime, encounter, items, order, roster, routine

COMMON: tuple[Action[Any], ...] = (
    *care.ACTIONS,
    *afflictions.ACTIONS,
    *routine.ACTIONS,
    *roster.ACTIONS,
    *items.ACTIONS,
    *order.ACTIONS,
    *encounter.ACTIONS,
    *downtime.ACTIONS,
)
