"""Age groups go by birth year alone, as in FIDE's championships."""

from datetime import date

from django.db.models import Q
from django.utils.translation import gettext

YOUTH = {f"u{age}": age for age in range(8, 21, 2)}
SENIORS = {"s50": 50, "s65": 65}


def age_group_choices() -> list[tuple[str, str]]:
    under, over = gettext("under {age}"), gettext("{age} and over")
    return [
        *((group, under.format(age=age)) for group, age in YOUTH.items()),
        *((group, over.format(age=age)) for group, age in SENIORS.items()),
    ]


def in_age_group(group: str, day: date) -> Q:
    """Select juniors who are under the age on 1 January, or seniors who reach it that year."""
    if group in YOUTH:
        return Q(player__birth_year__gte=day.year - YOUTH[group])
    return Q(player__birth_year__lte=day.year - SENIORS[group])
