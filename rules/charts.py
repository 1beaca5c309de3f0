"""Checks on the tables that a GM fills in. Each refusal names its row, counting from 1."""

from collections.abc import Iterable

from rules.errors import Refusal

Span = tuple[int, int]


def check_chart(
    label: str, field: str, rows: Iterable[Span], die: int | None = None, *, may_share: bool = False
) -> None:
    """Every face of the die must find one row. Without `die`, the highest row sets it.

    A row from 0 to 0 is never rolled. With `may_share`, several rows may have the very same faces.
    """
    rolled = sorted((span, number) for number, span in enumerate(rows, 1) if span != (0, 0))
    if not rolled:
        raise Refusal(f"{label}: It needs at least one row that can be rolled.", field)

    def refusal(number: int, fault: str) -> Refusal:
        return Refusal(f"{label}: row {number} {fault}.", field)

    for (low, high), number in rolled:
        if not 1 <= low <= high:
            raise refusal(number, "ends before it starts" if low else "must start at 1 or more")
        if die and high > die:
            raise refusal(number, f"goes to {high}, past the end of a d{die}")
    before, earlier = (0, 0), 0
    for span, number in rolled:
        start, reached = span[0], before[1]
        if start > reached + 1:
            raise refusal(number, f"leaves a gap at {_faces(reached + 1, start - 1)}")
        if start <= reached and not (may_share and span == before):
            raise refusal(number, f"overlaps row {earlier} at {_faces(start, min(reached, span[1]))}")
        before, earlier = span, number
    if die and before[1] < die:
        raise refusal(earlier, f"leaves a gap at {_faces(before[1] + 1, die)}")


def _faces(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def refuse_repeats(label: str, field: str, names: Iterable[str]) -> None:
    seen = set()
    for number, name in enumerate(names, 1):
        if name.casefold() in seen:
            raise Refusal(f"{label}: row {number} repeats “{name}”.", field)
        seen.add(name.casefold())
