from collections import Counter
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import dice
from rules.asking import Ask, Choose, read_decision, read_roll, throw
from rules.errors import Refusal

groups = st.lists(
    st.tuples(st.sampled_from("+-"), st.integers(1, 3), st.integers(1, 12)), min_size=1, max_size=3
)


def ask(text):
    return Ask("key", "Label", dice.parse(text), "")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(" 2D6 + 1", "2d6+1"), ("1d20", "d20"), ("d%", "d100"), ("8", "8"), ("3+d4−1-d6", "d4-d6+2")],
)
def test_expressions_are_read_as_people_write_them(typed, meant):
    assert str(dice.parse(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["", "d", "2d", "d0", "2d6+", "2 6", "101d6", "d1001", "1e9", "٣d6", "9" * 61]
)
def test_other_text_is_refused(typed):
    with pytest.raises(Refusal):
        dice.parse(typed)


@given(groups, st.integers(-9, 9))
def test_chances_agree_with_icepool(terms, bonus):
    oracle = icepool.Die([bonus])
    for sign, count, sides in terms:
        oracle = oracle + int(f"{sign}1") * (count @ icepool.d(sides))
    parsed = dice.parse("".join(f"{sign}{count}d{sides}" for sign, count, sides in terms) + f"{bonus:+}")
    assert dice.chances(parsed) == pytest.approx({n: float(oracle.probability(n)) for n in oracle.outcomes()})
    assert dice.chances(dice.parse(str(parsed))) == pytest.approx(dice.chances(parsed))


def test_every_face_comes_up_about_as_often():
    rng = Random(1)
    faces = Counter(throw(ask("d6-d4"), rng).faces for _ in range(12_000))
    assert set(faces) == {(six, -four) for six in range(1, 7) for four in range(1, 5)}
    assert all(400 < count < 600 for count in faces.values())


@pytest.mark.parametrize(
    ("asked", "typed", "faces", "total"),
    [
        ("d100", "00", (100,), 100),
        ("d100", "07", (7,), 7),
        ("d10", "0", (10,), 10),
        ("2d6+1", "7", (), 8),
        ("2d6", "3 4", (3, 4), 7),
        ("3d6", "1+2+6", (1, 2, 6), 9),
    ],
)
def test_the_table_gives_faces_or_a_total(asked, typed, faces, total):
    roll = read_roll(ask(asked), typed)
    assert (roll.faces, roll.total, roll.typed) == (faces, total, True)


@pytest.mark.parametrize(
    ("asked", "typed", "cause"),
    [
        ("d100", "101", "1 to 100, not 101"),
        ("d100", "0", "1 to 100"),
        ("2d6", "13", "totals 2 to 12"),
        ("2d6", "7 1", "1 to 6, not 7"),
        ("3d6", "1 2", "3 faces or one total"),
        ("d20", "ten", "not a roll"),
    ],
)
def test_an_impossible_roll_is_refused(asked, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_roll(ask(asked), typed)


def test_a_decision_goes_by_name_number_or_first_letters():
    question = Choose("key", "Label", ("Block it", "Take the hit"), "")
    assert {read_decision(question, typed).choice for typed in ("2", "t", "take the hit")} == {"Take the hit"}
    with pytest.raises(Refusal, match="Choose one of"):
        read_decision(question, "")
