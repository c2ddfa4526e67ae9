"""JSON exports, told apart by their keys."""

import json
import re

from ratings.formats.event import Event
from ratings.formats.limits import Limits
from ratings.formats.parsing.json_values import Node
from ratings.formats.results.json import pairtwo, swar
from ratings.words import Refusal, say

BYTES_PER_OBJECT = 20
"""Real exports spend over a hundred. A file of little but brackets would only fill the memory."""

_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+(?:"[^"\n]*+"\s*+:|\}|\Z)')


def is_json_export(text: str) -> bool:
    return _START.match(text) is not None


def read_json_export(text: str, limits: Limits) -> list[Event]:
    root = Node(_parse(text))
    if "Swar" in root:
        return [swar.read(root.node("Swar"), limits)]
    if "players" in root and "rounds" in root:
        return [pairtwo.read(root, limits)]
    raise Refusal(
        say(
            "This JSON is not an export of SWAR or PairTwo. "
            "Send the pairing program's TRF export instead."
        )
    )


def _parse(text: str) -> object:
    """Parse JSON with every number left as text, as PairTwo writes them anyway."""
    if text.count("{") + text.count("[") > 1000 + len(text) // BYTES_PER_OBJECT:
        return None
    try:
        return json.loads(text, parse_int=str, parse_float=str, strict=False)
    except RecursionError:
        return None
    except json.JSONDecodeError as fault:
        cause = say("This JSON is cut off or damaged. Export it again from the pairing program.")
        raise Refusal(cause, fault.lineno) from fault
