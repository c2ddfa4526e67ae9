"""A rule set's options are its fields. This declares them, describes them and reads them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from ratings.engine.classes import Classes
from ratings.words import Message, Refusal, say

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

RATING = (0, 4000)
DIFFERENCE = (1, 4000)
GAMES = (1, 10_000)
K_FACTOR = (1, 400)
ANY_NUMBER = (0, 10_000)

COMMON = ("classes", "class_month", "inactive_months")
KINDS = {
    bool: "boolean",
    int: "integer",
    Decimal: "decimal",
    str: "text",
    date: "date",
    tuple: "numbers",
    Classes: "bands",
}
YES_OR_NO = dict.fromkeys(["yes", "true", "on", "1"], True) | dict.fromkeys(
    ["no", "false", "off", "0"], False
)


@dataclass(frozen=True)
class OptionInfo:
    """Enough to build a form field. Labels and help are English, and marked for translation."""

    key: str
    label: str
    help: str
    kind: str
    """integer, decimal (two places), boolean, choice, date, bands, numbers (rising) or text"""
    choices: tuple[tuple[str, str], ...]
    """Each value with its label."""
    bounds: tuple[int, int] | None
    default: Any
    value: Any
    text: str


def option(
    default: Any,
    label: str,
    bounds: tuple[int, int] = ANY_NUMBER,
    *,
    help: str = "",
    choices: Mapping[str, str] | None = None,
) -> Any:
    """Declare an option as a dataclass field. A subclass can assign it another default."""
    about = {"label": label, "bounds": bounds, "help": help, "choices": choices or {}}
    return field(default=default, metadata=about)


def options_of(rules: "DataclassInstance") -> dict[str, Any]:
    """Return every option as a JSON value."""
    return {each.name: _json_value(getattr(rules, each.name)) for each in fields(rules)}


def describe_options(rules: "DataclassInstance") -> list[OptionInfo]:
    """Describe the rule set's own options, and then those that every rule set has."""
    described = [_describe(rules, each.name, each.default) for each in fields(rules)]
    return sorted(described, key=lambda info: info.key in COMMON)


def read_option(info: OptionInfo, given: object) -> object:
    """Parse an option from a JSON value or text, or refuse it with advice."""
    text = str(given).strip()
    if info.kind == "bands":
        return Classes.read(text)
    value = _read(info, text)
    if value is None:
        raise Refusal(
            say(
                "The option {key} cannot be “{given}”. {advice}",
                key=info.key,
                given=text[:60],
                advice=_advice(info),
            )
        )
    return value


def _describe(rules: "DataclassInstance", key: str, default: object) -> OptionInfo:
    declared = (getattr(cls, "__dataclass_fields__", {}).get(key) for cls in type(rules).__mro__)
    about: Mapping[str, Any] = next((one.metadata for one in declared if one and one.metadata), {})
    kind = "choice" if about.get("choices") else KINDS[type(default)]
    value = _json_value(getattr(rules, key))
    return OptionInfo(
        key=key,
        label=about.get("label", key),
        help=about.get("help", ""),
        kind=kind,
        choices=tuple(about.get("choices", {}).items()),
        bounds=about.get("bounds", ANY_NUMBER) if kind in ("integer", "decimal") else None,
        default=_json_value(default),
        value=value,
        text=("yes" if value else "no") if kind == "boolean" else str(value),
    )


def _json_value(value: object) -> object:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return value if isinstance(value, int) else str(value)


def _read(info: OptionInfo, text: str) -> object | None:
    if info.bounds:
        return _read_number(text, info.bounds, whole=info.kind == "integer")
    if info.kind == "numbers":
        numbers = [
            _read_number(part, DIFFERENCE, whole=True) for part in re.split(r"[,;\s]+", text)
        ]
        return tuple(numbers) if numbers == sorted(set(filter(None, numbers))) else None
    if info.kind == "boolean":
        return YES_OR_NO.get(text.lower())
    if info.kind == "choice":
        return {_folded(value): value for value, _ in info.choices}.get(_folded(text))
    if info.kind == "date":
        try:
            return date.fromisoformat(text)
        except ValueError:
            return None
    return text


def _folded(choice: str) -> str:
    return choice.lower().replace("-", "_")


def _read_number(text: str, bounds: tuple[int, int], whole: bool) -> int | Decimal | None:
    if not re.fullmatch(r"-?[0-9]{1,9}([.,][0-9]{1,2})?", text):
        return None
    number = Decimal(text.replace(",", "."))
    if not bounds[0] <= number <= bounds[1] or (whole and number % 1):
        return None
    return int(number) if whole else number


def _advice(info: OptionInfo) -> Message:
    if info.bounds:
        lowest, highest = info.bounds
        if info.kind == "integer":
            return say("Give a whole number from {low} to {high}.", low=lowest, high=highest)
        return say(
            "Give a number from {low} to {high}, with two decimals at most.",
            low=lowest,
            high=highest,
        )
    if info.kind == "numbers":
        return say("Give rising whole numbers, with commas between them.")
    if info.kind == "date":
        return say("Give a date, as in 2025-10-01.")
    valid = [value for value, _ in info.choices] or ["yes", "no"]
    return say("Choose from: {valid}.", valid=", ".join(valid))
