"""What each text field is. A new one fails `test_hidden_everywhere.py` until it has a line here."""

from django.apps import apps
from django.db import models


def _fields(text):
    """Each line has a model, and then its fields."""
    lines = (line.split() for line in text.strip().splitlines())
    return {f"{model}.{name}" for model, *names in lines for name in names}


# Free text that the public reads, with hidden players blotted out.
BLOTTED = _fields("""
    lists.adjustment reason
    lists.edition reason
    tournaments.dispute answer
    tournaments.participant name team
    tournaments.tournament name place time_control arbiter void_reason
""")

# Free text that no public route shows.
PRIVATE = _fields("""
    auth.user username first_name last_name email
    base.change by what details
    base.job title arguments result problem
    base.lastrun notes
    base.mail to subject body headers problem
    base.rememberedlayout answer
    base.upload name
    base.uploadlayout layout
    lab.study subject sections details
    lists.conversion reason
    lists.pastfile name
    lists.ratingdate held_because
    organisers.token name
    tournaments.dispute name email text
    tournaments.earlierresult values
    tournaments.game void_reason as_reported
    tournaments.organiser note
    tournaments.report name place remark reading undo
    tournaments.tournament sorts_as
""")

# What staff call the federation, its clubs and its lists. These name no person, and stay.
PROPER_NAMES = _fields("""
    base.federation name
    lists.ratinglist name name_en name_nl name_fr
    players.club name place region
    tournaments.category name name_en name_nl name_fr
""")

# A person's own details. A hidden player's are withheld whole, and a namesake keeps theirs.
PERSONAL = _fields("""
    players.nameword word
    players.player member_id name folded_name federation title fide_id
    tournaments.participant name_key fide_id federation
    tournaments.spelling name_key
""")

# Figures, digests, keys and codes. Fields with choices and slugs need no line.
NO_PROSE = _fields("""
    auth.user password
    base.change subject_type subject_key
    base.federation country email logo_type
    base.job task
    base.mail topic
    base.rememberedlayout signature
    base.upload sha256
    base.uploadlayout purpose
    following.follow email language key known_editions
    lists.adjustment rating_class
    lists.edition rule_set options legend totals digest
    lists.editionrecord touched
    lists.entry rating_class state
    lists.erasedname digest
    lists.formermember member_id
    lists.listrules rule_set options
    lists.liveentry rating_class
    lists.liveranking totals
    lists.notice key
    lists.pastentry rating_class state
    lists.pastfile digest
    lists.pastlist digest totals
    organisers.formuse key
    organisers.recoverycode digest
    organisers.token digest
    players.merge moved
    public.builtfile digest
    public.indexcolumn version number_type values
    tournaments.dispute language
    tournaments.organiser language
    tournaments.report form_key choices links game_ids removals
""")

KINDS = (BLOTTED, PRIVATE, PROPER_NAMES, PERSONAL, NO_PROSE)


def text_fields():
    """Return by its label each field, of the accounts and of our models, that can hold any text."""
    ours = (each for each in apps.get_models() if each.__module__.startswith("ratings."))
    return {
        f"{model._meta.label_lower}.{field.name}": field
        for model in (*ours, apps.get_model("auth.user"))
        for field in model._meta.concrete_fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and not (field.choices or isinstance(field, models.SlugField) or model._meta.proxy)
    }
