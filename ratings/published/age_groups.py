"""Age groups go by birth year alone, as in FIDE's championships."""

from datetime import MAXYEAR, date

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


def birth_years(group: str, day: date) -> range:
    """Juniors are under the age on 1 January, and seniors reach it that year."""
    if group in YOUTH:
        return range(day.year - YOUTH[group], MAXYEAR)
    return range(day.year - SENIORS[group] + 1)


def in_age_group(group: str, day: date) -> Q:
    years = birth_years(group, day)
    return Q(player__birth_year__range=(years[0], years[-1]))
