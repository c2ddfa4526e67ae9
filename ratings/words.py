"""Messages kept as data, so that code without Django can have them translated later."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any, TypeGuard

NAMES_SHOWN = 5
Translate = Callable[[str], str]


def N_(text: str) -> str:  # noqa: N802 (gettext's own name for this)
    """Mark text for the translators, and leave it in English until it is shown."""
    return text


MONTHS = (
    *(N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June")),
    *(N_("July"), N_("August"), N_("September"), N_("October"), N_("November"), N_("December")),
)
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_DATE_PLACES = {
    *("day", "start", "end", "first", "last", "before", "after", "until", "earliest", "latest")
}
"""The placeholders in which release 1.0.0 stored a date as plain text."""
# Translators: the code of the language that you translate into, such as “nl”
_LANGUAGE = N_("en")


@dataclass(frozen=True)
class Names:
    """What users have called something: its plain name, and its name in some languages."""

    plain: str
    by_language: Mapping[str, str]

    def __str__(self) -> str:
        return self.plain

    def in_language(self, code: str | None) -> str:
        return self.by_language.get((code or "").partition("-")[0], self.plain)


class HasNames:
    """Pass one to `say`, and each reader of the message gets its name in their language."""

    @property
    def names(self) -> Names:
        raise NotImplementedError


@dataclass(frozen=True)
class Message:
    """An English template with `{named}` placeholders, and the plain values that fill them."""

    template: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def text(self, translate: Translate = N_) -> str:
        """Fill the template. With a translator dates are written out; without, they are ISO."""
        filled = {name: _shown(value, translate) for name, value in self.values.items()}
        return translate(self.template).format(**filled)

    def __str__(self) -> str:
        return self.text()

    def to_json(self) -> dict[str, Any]:
        values = {name: _json_value(value) for name, value in self.values.items()}
        return {"template": self.template, "values": values}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Message":
        template = stored["template"]
        values = {
            name: _stored_value(template, name, value) for name, value in stored["values"].items()
        }
        return cls(template, values)


def _shown(value: object, translate: Translate) -> object:
    if isinstance(value, Decimal | float):
        value = numeral(str(value))
    if _is_day(value) and translate is not N_:
        return _written_out(value, translate)
    if isinstance(value, Names) and translate is not N_:
        return value.in_language(translate(_LANGUAGE))
    return value.text(translate) if isinstance(value, Message) else value


def _written_out(day: date, translate: Translate) -> str:
    month = translate(MONTHS[day.month - 1])
    if day.day == 1:
        # Translators: the first of a month, which is “1er” in French
        return translate(N_("1 {month} {year}")).format(month=month, year=day.year)
    return f"{day.day} {month} {day.year}"


def _json_value(value: object) -> object:
    if isinstance(value, Decimal):
        value = numeral(str(value))
    if isinstance(value, Message):
        return value.to_json()
    if isinstance(value, Names):
        return {"name": value.plain, "languages": dict(value.by_language)}
    if _is_day(value):
        return {"date": value.isoformat()}
    return value if isinstance(value, int | float) else str(value)


def _stored_value(template: str, name: str, value: object) -> object:
    if isinstance(value, dict) and "languages" in value:
        return Names(value["name"], value["languages"])
    if isinstance(value, dict):
        return Message.from_json(value) if "template" in value else _day_or_text(value["date"])
    # A placeholder between quotation marks holds users' text, whatever that looks like.
    if isinstance(value, str) and name in _DATE_PLACES and f"“{{{name}}}" not in template:
        return _day_or_text(value)
    return value


def _day_or_text(text: str) -> date | str:
    try:
        return date.fromisoformat(text) if _ISO_DATE.fullmatch(text) else text
    except ValueError:
        return text


def _is_day(value: object) -> TypeGuard[date]:
    return isinstance(value, date) and not isinstance(value, datetime)


def say(template: str, /, **values: object) -> Message:
    """Make a message. Write the template as a literal, and pass users' text as values."""
    named = {key: value.names for key, value in values.items() if isinstance(value, HasNames)}
    return Message(template, values | named)


def joined(first: Message, second: Message) -> Message:
    return Message("{one} {other}", {"one": first, "other": second})


def first_few(names: Sequence[str]) -> str:
    """Join the first few names, with an ellipsis if there are more."""
    return "; ".join(names[:NAMES_SHOWN]) + "; …" * (len(names) > NAMES_SHOWN)


def numeral(digits: str) -> Message | str:
    """Give a formatted number a true minus sign and the reader's decimal mark."""
    whole, point, fraction = digits.replace("-", "−").partition(".")
    # Translators: a number such as 12.5
    return say("{whole}.{fraction}", whole=whole, fraction=fraction) if point else whole


class Refusal(Exception):  # noqa: N818 (an answer to the user, not a fault)
    """A mistake that the user can mend. Pages and commands show it without a traceback."""

    def __init__(self, message: Message, line: int | None = None) -> None:
        super().__init__(message, line)
        self.cause = message
        self.line = line

    @property
    def message(self) -> Message:
        if self.line is None:
            return self.cause
        return say("Line {line}: {cause}", line=self.line, cause=self.cause)

    def __str__(self) -> str:
        return str(self.message)
