"""A picture is a screen's live regions as HTML. A patch turns one picture into the next."""

from difflib import SequenceMatcher

from markupsafe import Markup

# A region is one piece of HTML, or a list of elements by their ids.
Region = str | dict[str, str]
Picture = dict[str, Region]


def html_of(region: Region) -> Markup:
    return Markup(region if isinstance(region, str) else "".join(region.values()))


def partial(element_id: str, swap: str, html: str = "") -> str:
    return f'<hx-partial id="{element_id}" hx-swap="{swap}">' + str(html) + "</hx-partial>"


def patch(old: Picture, new: Picture) -> str:
    parts = []
    for name, region in new.items():
        previous = old.get(name)
        if isinstance(region, dict) and isinstance(previous, dict):
            parts += _list_patch(name, previous, region)
        elif region != previous:
            parts.append(partial(name, "innerMorph", html_of(region)))
    return "".join(parts)


def _list_patch(name: str, old: dict[str, str], new: dict[str, str]) -> list[str]:
    old_ids, new_ids = list(old), list(new)
    if old_ids == new_ids:
        return [partial(key, "outerMorph", html) for key, html in new.items() if html != old[key]]
    removals, others = [], []
    for tag, old_from, old_to, new_from, new_to in SequenceMatcher(
        None, old_ids, new_ids, False
    ).get_opcodes():
        keys = new_ids[new_from:new_to]
        if tag == "equal":
            others += [partial(key, "outerMorph", new[key]) for key in keys if new[key] != old[key]]
            continue
        removals += [partial(key, "delete") for key in old_ids[old_from:old_to]]
        if html := "".join(new[key] for key in keys):
            others.append(
                partial(new_ids[new_from - 1], "afterend", html)
                if new_from
                else partial(name, "afterbegin", html)
            )
    return removals + others


def event(name: str, data: str = "") -> bytes:
    """One server-sent event. Every line is prefixed, so no text can end the event or start another."""
    lines = data.replace("\r", "").replace("\n", "\ndata:")
    return f"event:{name}\ndata:{lines}\n\n".encode()
