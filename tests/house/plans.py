"""Bodies as a GM writes them."""

LOCATED = ("hand-of-fate", "kalys", "piecemeal", "freeform")


def plan(*rows, die=6):
    """Each row is a spot, its first and last face, and perhaps its location."""
    columns = ("name", "low", "high", "location")
    return {"die": die, "spots": [dict(zip(columns, row, strict=False)) for row in rows]}


SPIDER = plan(("legs", 1, 3), ("abdomen", 4, 5, "body"), ("thorax", 6, 6, "body"), ("eyes", 0, 0))


def as_form(body):
    rows = {
        f"plan.spots.{n}.{key}": value for n, row in enumerate(body["spots"]) for key, value in row.items()
    }
    return {"plan.die": body["die"], **rows}
