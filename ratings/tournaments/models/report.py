from datetime import date
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Upload
from ratings.formats.event import Event
from ratings.formats.event_json import event_from_json
from ratings.players.models import Player
from ratings.tournaments.models.tournament import Category, Tournament

TYPED_FILE = "typed-in.csv"
BULKY_FIELDS = ("reading", "links", "game_ids", "removals")


class ReportManager(models.Manager["Report"]):
    def get_queryset(self) -> models.QuerySet["Report"]:
        """Defer the bulky fields."""
        return super().get_queryset().defer(*BULKY_FIELDS)


class Report(models.Model):
    """One event of one upload. Its games enter the records only when it is accepted."""

    class State(models.TextChoices):
        DRAFT = "draft", _("not sent yet")
        WAITING = "waiting", _("waiting for review")
        ACCEPTED = "accepted", _("accepted")
        RETURNED = "returned", _("returned")
        WITHDRAWN = "withdrawn", _("withdrawn")
        REPLACED = "replaced", _("replaced by a later version")

    class IdKind(models.TextChoices):
        MEMBER = "member", _("our own ids")
        FIDE = "fide", _("FIDE ids")
        OTHER = "other", _("neither: do not use them")

    class Recovery(models.TextChoices):
        """Why a report is waiting again, though nobody sent it again."""

        UPGRADE = "upgrade"
        COPY = "copy"

    tournament = models.ForeignKey(
        Tournament,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reports",
        verbose_name=_("tournament"),
    )
    upload = models.ForeignKey(
        Upload,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reports",
        verbose_name=_("original file"),
    )
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reports",
        verbose_name=_("sender"),
    )
    state = models.CharField(
        _("state"), max_length=10, choices=State, default=State.DRAFT, db_index=True
    )
    reading = models.JSONField(default=dict, editable=False)
    """The event as it was read. Use `event`."""

    name = models.CharField(_("name"), max_length=200, blank=True)
    start = models.DateField(_("first day"), null=True, blank=True)
    end = models.DateField(_("last day"), null=True, blank=True)
    category = models.ForeignKey(
        Category,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reports",
        verbose_name=_("category"),
    )
    system = models.CharField(_("system"), max_length=16, choices=Tournament.System, blank=True)
    place = models.CharField(_("place"), max_length=200, blank=True)
    id_kind = models.CharField(
        _("the ids in the file are"),
        max_length=8,
        choices=IdKind,
        blank=True,
        help_text=_("Empty: find out from the names."),
    )
    partial = models.BooleanField(
        _("only a part"),
        null=True,
        blank=True,
        help_text=_("It adds to the games sent before, and leaves the others as they are."),
    )
    """None in a draft whose sender has not chosen. The review then works it out."""
    only_adds = models.BooleanField(default=False, editable=False)
    """The sender confirmed that all its games are new, even if they look like earlier ones."""
    corrects = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", editable=False
    )
    """The report whose games this one edits."""
    form_key = models.CharField(
        max_length=16, default="", db_default="", db_index=True, editable=False
    )
    """For a result of a club evening, a digest of the form that gave it, to spot a double tap."""
    is_separate = models.BooleanField(default=False, editable=False)
    """Its sender has said that it belongs to no earlier tournament."""
    keep_repeats = models.BooleanField(
        _("not a copy"),
        default=False,
        help_text=_("Games that look like those of another tournament were really played again."),
    )
    choices = models.JSONField(default=dict, editable=False)
    """The sender's choice by entrant index: a player id, `guest` or `new`."""
    newest_player = models.PositiveIntegerField(default=0, editable=False)
    """The highest player id when the choices were made: a later record may be a `new` player."""
    links = models.JSONField(default=list, editable=False)
    """Once sent, the player id of each entrant, or null."""

    turn = models.PositiveIntegerField(default=0, editable=False)
    """Its place among the tournament's reports, in the order sent. 0 until it is sent."""
    first_sequence = models.PositiveIntegerField(null=True, editable=False)
    """The `Game.sequence` of its first game."""
    game_ids = models.JSONField(null=True, editable=False)
    """Once sent, the game that each pairing is: negative while that is not on record, and null
    for a copy that is left out. Reports of release 1.0.0 have none until they are next compared."""
    removals = models.JSONField(default=list, editable=False)
    """The ids of the games whose removal the sender has ticked."""
    undo = models.JSONField(null=True, default=dict, editable=False)
    """What accepting it changed besides games. Null if what it changed is not known."""
    left_out_for = models.ManyToManyField(Tournament, related_name="+", editable=False)
    """The other tournaments that already had some of its games when it was accepted."""
    is_returned = models.BooleanField(default=False, editable=False)
    """Stays true while it is replaced, since the later report can be taken back."""
    is_mended = models.BooleanField(default=False, editable=False)
    """Its details or players have changed since it was last returned."""
    recovered = models.CharField(max_length=8, choices=Recovery, blank=True, editable=False)

    player_count = models.PositiveIntegerField(_("players"), default=0, editable=False)
    game_count = models.PositiveIntegerField(_("games"), default=0, editable=False)
    doubt_count = models.PositiveIntegerField(_("doubts"), default=0, editable=False)
    is_clean = models.BooleanField(_("clean"), null=True, editable=False)
    """The last review's verdict, for lists of reports. None once that may be out of date."""

    created_at = models.DateTimeField(_("uploaded"), default=timezone.now, editable=False)
    received_at = models.DateTimeField(_("received"), null=True, blank=True)
    reviewed_at = models.DateTimeField(_("reviewed"), null=True, blank=True)
    accepted_at = models.DateTimeField(_("accepted"), null=True, blank=True, editable=False)
    remark = models.TextField(_("officer's remark"), blank=True)

    objects = ReportManager()

    class Meta:
        base_manager_name = "objects"
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return self.name or str(self.tournament or self.upload or self.pk)

    @cached_property
    def event(self) -> Event:
        """Return the event as it was read, or an empty one if that was erased."""
        return event_from_json(self.reading) if self.reading else Event(format="")

    def forget_event(self) -> None:
        """Free the memory of the bulky fields. They are fetched again when they are used."""
        for name in ("event", *BULKY_FIELDS):
            self.__dict__.pop(name, None)

    @cached_property
    def file_digest(self) -> str:
        """Return the SHA-256 of the uploaded file, or "" if there is none."""
        uploads = Upload.objects.filter(pk=self.upload_id or 0)
        return uploads.values_list("sha256", flat=True).first() or ""

    def with_the_same_file(self) -> models.QuerySet["Report"]:
        """Return the reports of other uploads that have the same bytes."""
        copies = Upload.objects.filter(sha256=self.file_digest).exclude(pk=self.upload_id or 0)
        return Report.objects.filter(upload__in=list(copies.values_list("pk", flat=True)))

    def span(self) -> tuple[date, date]:
        """Return its first and last day, widened to hold every game."""
        days = {pairing.day for pairing in self.event.pairings} | {self.start, self.end}
        known = [day for day in days if day] or [timezone.localdate()]
        return min(known), max(known)

    @property
    def was_typed(self) -> bool:
        return Upload.objects.filter(pk=self.upload_id or 0, name=TYPED_FILE).exists()

    @property
    def games_touched(self) -> set[int]:
        """The ids of the games that it gives or removes, once it has been sent."""
        return {*filter(None, self.game_ids or ()), *self.removals}

    @property
    def is_open(self) -> bool:
        """Whether its details and matches may still be changed."""
        return self.state in (self.State.DRAFT, self.State.WAITING, self.State.RETURNED)


class Spelling(models.Model):
    """A spelling of a player's name that someone has confirmed."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="spellings", verbose_name=_("player")
    )
    name_key = models.TextField(_("spelling"), db_index=True)

    class Meta:
        verbose_name = _("remembered spelling")
        verbose_name_plural = _("remembered spellings")
        constraints = [models.UniqueConstraint(fields=["player", "name_key"], name="one_spelling")]

    def __str__(self) -> str:
        return self.name_key
