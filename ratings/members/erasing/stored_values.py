"""Read and rewrite the strings within a stored value, which is a text or any JSON."""

import re
from collections.abc import Callable, Iterator
from typing import Any

PERSONAL = re.compile(r"birth|born|year|fide|^sex$|^title$|^team$|email")
"""JSON keys of personal details, which are emptied when a name beside them is blotted."""
OUR_OWN = {"template", "url", "format", "system", "pairings", "byes"}
"""JSON keys that hold our own sentences and codes, or figures."""


def strings_in(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield each string with the key under which it stands, but not the names of entrants."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for each in value:
            yield from strings_in(each, key)
    elif isinstance(value, dict):
        for name, each in value.items():
            if not _is_left_alone(name, value):
                yield from strings_in(each, name)


def rewritten(value: Any, rewrite: Callable[[str], str]) -> Any:
    """Rewrite what `strings_in` yields, and empty the personal details beside what changes."""
    if isinstance(value, str):
        return rewrite(value)
    if isinstance(value, list):
        return [rewritten(each, rewrite) for each in value]
    if not isinstance(value, dict):
        return value
    new = {k: v if _is_left_alone(k, value) else rewritten(v, rewrite) for k, v in value.items()}
    changed = (key for key, each in value.items() if key == "name" or isinstance(each, str))
    if any(new[key] != value[key] for key in changed):
        new |= {key: blank(each) for key, each in new.items() if PERSONAL.search(key)}
    return new


def blank(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(blank, value))
    return "" if isinstance(value, str) else None if isinstance(value, int) else value


def _is_left_alone(key: str, within: dict[str, Any]) -> bool:
    are_entrants = "count" in within and isinstance(within.get("name"), list)
    return key in OUR_OWN or (key == "name" and are_entrants)
