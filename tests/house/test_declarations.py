from typing import Annotated, Literal

import pytest
from msgspec import Struct

from rules.fields import about, fields_of


def test_a_union_of_literals_offers_all_their_values():
    class Form(Struct):
        one: Annotated[Literal["a"] | Literal["b"], about("One")] = "a"
        maybe: Annotated[Literal["a"] | Literal["b"] | None, about("Maybe")] = None

    found = [([choice.value for choice in f.choices], f.optional) for f in fields_of(Form).values()]
    assert found == [(["a", "b"], False), (["a", "b"], True)]


def test_any_other_union_is_a_mistake_in_the_declaration():
    class Form(Struct):
        either: Annotated[int | str, about("Either")] = 0

    with pytest.raises(TypeError, match="either"):
        fields_of(Form)
