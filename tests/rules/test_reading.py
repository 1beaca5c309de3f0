from typing import Annotated, Literal

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from rules import reading
from rules.errors import Refusal
from rules.fields import about, fields_of


class Skill(Struct, frozen=True):
    score: Annotated[int, about("Score", low=0)]


class Sheet(Struct, frozen=True):
    name: Annotated[str, about("Name")] = ""
    muscle: Annotated[int, about("Muscle", low=1, high=500)] = 50
    weight: Annotated[float | None, about("Weight")] = None
    large: Annotated[bool, about("Large")] = False
    hand: Annotated[Literal["right", "left"], about("Hand")] = "right"
    damage: Annotated[str, about("Damage", kind="dice")] = "d6"
    tags: Annotated[tuple[str, ...], about("Tags")] = ()
    skills: Annotated[tuple[Skill, ...], about("Skills")] = ()
    bookkeeping: int = 0


def test_typed_text_becomes_values():
    typed = {"name": " Old \n Tom ", "muscle": "+72", "weight": ".5", "large": "Yes", "hand": "LEFT"}
    sheet = reading.read(Sheet, typed | {"damage": "2D6", "skills": [{"score": "5"}]})
    assert sheet == Sheet("Old Tom", 72, 0.5, True, "left", "2d6", (), (Skill(5),))


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ({"muscle": "lots"}, "Muscle: “lots” is not a whole number."),
        ({"muscle": "501"}, "Muscle: Use a number from 1 to 500, not 501."),
        ({"weight": "1" * 30 + "." + "0" * 30 + "x"}, "Weight: “11111111111111111111” is not a number."),
        ({"weight": "nan"}, "Weight: “nan” is not a number."),
        ({"name": "x" * 81}, "Name: Use at most 80 characters, not 81."),
        ({"skills": [{"score": 1}, {}]}, "Skills: row 2, Score: This cannot be empty."),
        ({"bookkeeping": 1}, "There is no field “bookkeeping” here."),
    ],
)
def test_a_bad_value_names_its_field_and_cause(raw, message):
    with pytest.raises(Refusal) as refusal:
        reading.read(Sheet, raw)
    assert refusal.value.message == message


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8)
anything = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("score"), inner)
)


@given(st.sampled_from(list(fields_of(Sheet))), anything)
def test_any_input_is_refused_or_can_be_stored(name, value):
    try:
        stored = msgspec.json.encode(sheet := reading.read(Sheet, {name: value}))
    except Refusal as refusal:
        field = refusal.field
    else:
        field = name
        assert msgspec.json.decode(stored, type=Sheet) == sheet
    assert field == name
