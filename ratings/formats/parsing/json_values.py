"""Read values from a pairing program's JSON, where they may be missing or of any type."""

from datetime import date

from ratings.formats.event import Event
from ratings.formats.parsing.dates import parse_date
from ratings.words import Refusal, say


class Node:
    """A JSON object. Its keys are found whatever their case and padding."""

    def __init__(self, value: object) -> None:
        items = value.items() if isinstance(value, dict) else ()
        self._values = {key.strip().lower(): inner for key, inner in items}

    def __contains__(self, key: str) -> bool:
        return key.lower() in self._values

    def __getitem__(self, key: str) -> str:
        value = self._values.get(key.lower())
        return value.strip() if isinstance(value, str) else ""

    def node(self, key: str) -> "Node":
        return Node(self._values.get(key.lower()))

    def items(self, key: str) -> list[object]:
        value = self._values.get(key.lower())
        return value if isinstance(value, list) else []

    def number(self, key: str) -> int:
        """Return a required whole number, or refuse the file."""
        text = self[key].removesuffix(".0")
        if len(text) > 9 or not text.removeprefix("-").isdecimal():
            raise Refusal(
                say(
                    "“{key}” is missing or is not a number (“{text}”). "
                    "Export the file again from the pairing program.",
                    key=key,
                    text=text[:40],
                )
            )
        return int(text)

    def day(self, key: str, event: Event) -> date | None:
        day = parse_date(self[key])
        if day is None and self[key].strip("0./- "):
            event.warn(
                say("“{text}” is not a date. Write it like 2025/03/31.", text=self[key][:40])
            )
        return day
