"""Sentences kept as data, so that code without Django can speak in the reader's language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

Translate = Callable[[str], str]


def N_(text: str) -> str:  # noqa: N802 (gettext's own name for this)
    """Mark text for the translators, and leave it in English until it is shown."""
    return text


@dataclass(frozen=True)
class Message:
    """An English template with `{named}` places, and the plain values that fill them."""

    template: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def text(self, translate: Translate = N_) -> str:
        filled = {name: _shown(value, translate) for name, value in self.values.items()}
        return translate(self.template).format(**filled)

    def __str__(self) -> str:
        return self.text()

    def to_json(self) -> dict[str, Any]:
        values = {name: _json_value(value) for name, value in self.values.items()}
        return {"template": self.template, "values": values}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Message":
        values = {
            name: cls.from_json(value) if isinstance(value, dict) else value
            for name, value in stored["values"].items()
        }
        return cls(stored["template"], values)


def _shown(value: object, translate: Translate) -> object:
    if isinstance(value, Decimal | float):
        value = numeral(str(value))
    return value.text(translate) if isinstance(value, Message) else value


def _json_value(value: object) -> object:
    if isinstance(value, Decimal):
        value = numeral(str(value))
    if isinstance(value, Message):
        return value.to_json()
    return value if isinstance(value, int | float) else str(value)


def say(template: str, /, **values: object) -> Message:
    """Write the template as a literal, so that the translators get it. Users' text is a value."""
    return Message(template, values)


def numeral(digits: str) -> Message | str:
    """A number as Python wrote it, with a true minus and the reader's decimal mark."""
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
