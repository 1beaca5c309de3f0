"""One declaration for each editable value, from which forms, checks and schemas all follow.

    class Sheet(Struct, frozen=True):
        muscle: Annotated[int, about("Muscle", low=1, high=500, main=True)] = 50

A field without `about` is the rules' own bookkeeping: no form shows it and no input sets it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Meta, Struct, inspect

Kind = Literal[
    "number",  # int
    "decimal",  # float
    "flag",  # bool
    "text",  # str, one line
    "long",  # str, many lines
    "dice",  # str: a dice expression or a number
    "phrase",  # dice, which may go on to name the form's choices: "12 slash to the head"
    "choice",  # Literal, or str with choices from the action's offer
    "many",  # tuple of Literal or of str
    "spot",  # str: a spot of the target's body
    "spots",  # tuple of those
    "combatant",  # str: the id of somebody in the fight
    "item",  # str: the id of the wound, piece or gear that a button belongs to
    "table",  # tuple of Structs whose own fields are of the kinds above
    "changes",  # dict of edits to another Struct
]

LARGEST = 100_000


class Choice(Struct, frozen=True):
    value: str
    label: str
    unavailable: str = ""  # why it cannot be used now


class Field(Struct, frozen=True, kw_only=True):
    name: str = ""
    label: str
    help: str = ""
    kind: Kind = "text"
    default: Any = None
    choices: tuple[Choice, ...] = ()
    columns: tuple["Field", ...] = ()
    row_type: Any = None
    low: float = -LARGEST
    high: float = LARGEST
    blank: str = ""  # what leaving it empty means: "roll for it"
    optional: bool = False
    required: bool = False
    main: bool = False
    gm_only: bool = False
    house: bool = False
    on_equip: bool = False
    wear: bool = False


def about(
    label: str,
    help: str = "",
    *,
    kind: Kind | None = None,
    low: float = -LARGEST,
    high: float = LARGEST,
    blank: str = "",
    labels: dict[str, str] | None = None,
    required: bool = False,
    main: bool = False,
    gm_only: bool = False,
    house: bool = False,
    on_equip: bool = False,
    wear: bool = False,
) -> Meta:
    """Declare a field.

    `kind` is needed only where the type does not tell. `labels` words the values of a Literal. `main` shows
    it without a click. `gm_only` keeps an input from players. `house` marks a value that the rule text
    leaves open. `on_equip` offers an item's field while equipping, for a whole suit at once. `wear` marks one
    that records what has happened to a single copy, and so has no place in a catalog.
    """
    declared = Field(
        label=label, help=help, low=low, high=high, blank=blank, required=required, main=main,
        gm_only=gm_only, house=house, on_equip=on_equip, wear=wear,
    )  # fmt: skip
    extra = {"field": declared, "kind": kind, "labels": labels or {}}
    return Meta(title=label, description=help or None, extra=extra)


def _declared_fields(struct: type[Struct]) -> dict[str, Field]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {
        member.name: _field(member, member.type.type, member.type.extra)
        for member in info.fields
        if isinstance(member.type, inspect.Metadata) and member.type.extra
    }


fields_of: Callable[[type[Struct]], dict[str, Field]] = cache(_declared_fields)

_KINDS: dict[type[inspect.Type], Kind] = {
    inspect.IntType: "number",
    inspect.FloatType: "decimal",
    inspect.BoolType: "flag",
    inspect.StrType: "text",
    inspect.LiteralType: "choice",
    inspect.VarTupleType: "many",
    inspect.DictType: "changes",
}


def _field(member: inspect.Field, shape: inspect.Type, extra: dict[str, Any]) -> Field:
    found: dict[str, Any] = {"name": member.name}
    if member.default_factory is not msgspec.NODEFAULT:
        found["default"] = member.default_factory()
    elif member.default is not msgspec.NODEFAULT:
        found["default"] = member.default
    else:
        found["required"] = True
    if isinstance(shape, inspect.UnionType):
        found["optional"] = shape.includes_none
        shape = _merged(member.name, shape)
    found["kind"] = extra["kind"] or _KINDS[type(shape)]
    if isinstance(shape, inspect.VarTupleType):
        shape = shape.item_type
        shape = _merged(member.name, shape) if isinstance(shape, inspect.UnionType) else shape
    if isinstance(shape, inspect.StructType):
        found |= {"kind": "table", "row_type": shape.cls, "columns": tuple(fields_of(shape.cls).values())}
    elif isinstance(shape, inspect.LiteralType):
        # Inspection sorts a Literal's values, so `labels` also gives their order.
        values = [*extra["labels"], *(str(v) for v in shape.values if v not in extra["labels"])]
        found["choices"] = tuple(
            Choice(v, extra["labels"].get(v) or v.capitalize() or "None") for v in values
        )
    declared: Field = extra["field"]
    return msgspec.structs.replace(declared, **found)


def _merged(name: str, union: inspect.UnionType) -> inspect.Type:
    """The one type that a form can ask for: None apart, only Literals may be joined."""
    shapes = [shape for shape in union.types if not isinstance(shape, inspect.NoneType)]
    literals = [shape for shape in shapes if isinstance(shape, inspect.LiteralType)]
    if len(literals) == len(shapes):
        return inspect.LiteralType(tuple(dict.fromkeys(str(v) for shape in literals for v in shape.values)))
    if len(shapes) > 1:
        raise TypeError(f"No form can ask for {name}, which has several types.")
    return shapes[0]
