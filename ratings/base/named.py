"""Records that can have a name in each language: lists and categories."""

from functools import cache
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from ratings.words import N_, HasNames, Names

NAME_FIELDS = {"en": "name_en", "nl": "name_nl", "fr": "name_fr"}
CLUB_RANKING = N_("Club ranking")
BUILT_IN = (
    *(N_("National"), CLUB_RANKING),
    *(N_("Standard"), N_("Rapid"), N_("Blitz"), N_("Draughts"), N_("Board game")),
)
"""The names that Klassement gives by itself. They are translated until staff change them."""


def _name_in(label: Any) -> models.CharField:
    return models.CharField(label, max_length=100, blank=True, default="", db_default="")


class NamedInEachLanguage(HasNames, models.Model):
    """Show `str(record)`, which is in the active language. `name` is only the fallback."""

    name = models.CharField(_("name"), max_length=100)
    name_en = _name_in(_("name in English"))
    name_nl = _name_in(_("name in Dutch"))
    name_fr = _name_in(_("name in French"))

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.names.in_language(translation.get_language())

    @property
    def names(self) -> Names:
        given = {
            code: name for code, field in NAME_FIELDS.items() if (name := getattr(self, field))
        }
        return Names(self.name, _built_in_names().get(self.name, {}) | given)


@cache
def _built_in_names() -> dict[str, dict[str, str]]:
    names: dict[str, dict[str, str]] = {name: {} for name in BUILT_IN}
    for code, _language in settings.LANGUAGES:
        with translation.override(code):
            for name in BUILT_IN:
                names[name][code] = translation.gettext(name)
    # A club's start stores this one in the language of whoever went through it.
    return names | dict.fromkeys(names[CLUB_RANKING].values(), names[CLUB_RANKING])
