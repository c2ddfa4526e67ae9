"""How figures, days, scores and players are written on every page."""

from datetime import date
from decimal import Decimal

from django import template
from django.urls import reverse
from django.utils.formats import date_format, number_format
from django.utils.html import format_html
from django.utils.translation import get_language

from ratings.engine.columns import MILLION
from ratings.players.privacy import Shown
from ratings.tournaments.models import Category

register = template.Library()
NONE = "–"
MINUS = "−"
Figure = int | Decimal | None


@register.filter
def figure(value: Figure) -> str:
    if value is None or value == "":
        return NONE
    digits = str(abs(value)) if isinstance(value, int) else number_format(abs(value))
    return MINUS + digits if value < 0 else digits


def plus_minus(deviation: int | None) -> str:
    """Write what follows a rating that has this stored deviation: “ ± 60”, or nothing."""
    return f" ± {(deviation + MILLION // 2) // MILLION}" if deviation else ""


@register.filter
def margin(deviation: int | None) -> str:
    text = plus_minus(deviation)
    return text and format_html('<small class="margin">{}</small>', text)


@register.filter
def signed(value: Figure) -> str:
    return f"+{figure(value)}" if value and value > 0 else figure(value)


def tone(value: Figure) -> str:
    if not value:
        return "muted"
    return "gain" if value > 0 else "loss"


@register.filter
def change(value: Figure) -> str:
    """Write a gain or a loss with its sign and its colour."""
    return format_html('<span class="{}">{}</span>', tone(value), signed(value))


@register.filter
def points(half_points: int, scoring: str) -> str:
    if scoring == Category.Scoring.DRAUGHTS:
        return str(half_points)
    whole, half = divmod(half_points, 2)
    return f"{whole or ''}½" if half else str(whole)


@register.filter
def day(value: date | None) -> str:
    """Write a date with the day first. Django's English format puts the month first."""
    if not value:
        return ""
    return f"{_day_number(value)} {date_format(value, 'F Y')}"


@register.filter(expects_localtime=True)
def short_day(value: date | None) -> str:
    return f"{_day_number(value)} {short_month(value)}" if value else ""


def _day_number(value: date) -> str:
    return "1er" if value.day == 1 and get_language() == "fr" else str(value.day)


def short_month(value: date) -> str:
    # Django's three letters for French read as English, and cannot tell juin from juillet.
    # Dutch writes months without a capital.
    return date_format(value, {"fr": "N Y", "nl": "b Y"}.get(get_language() or "", "M Y"))


@register.filter
def linked(player: Shown) -> str:
    """Write a name as a link to the player's page. Guests and hidden players get no link."""
    if player.anonymous:
        return player.name
    return format_html(
        '<a href="{}">{}</a>', reverse("player", args=[player.member_id]), player.name
    )


@register.filter
def result(half_points: int, scoring: str) -> str:
    """Write one player's result of a game. In draughts, that is both scores."""
    if scoring == Category.Scoring.DRAUGHTS:
        return f"{half_points}-{2 - half_points}"
    return points(half_points, scoring)


@register.filter
def minus(new: int, old: int) -> int:
    return new - old
