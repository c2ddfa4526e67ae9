"""Players, their clubs and memberships, and the merges between them."""

from datetime import date
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.names.folding import fold
from ratings.players.labels import needs_id

WORD_LENGTH = 40


class Player(models.Model):
    """One person. The primary key is permanent, and is all that an edition knows of them."""

    class Sex(models.TextChoices):
        FEMALE = "F", _("female")
        MALE = "M", _("male")

    member_id = models.CharField(_("id"), max_length=32, unique=True)
    name = models.CharField(_("name"), max_length=200, help_text=_("Surname, given names"))
    folded_name = models.TextField(editable=False)
    birth_year = models.PositiveSmallIntegerField(
        _("birth year"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1800), MaxValueValidator(2200)],
    )
    sex = models.CharField(_("sex"), max_length=1, choices=Sex, blank=True)
    federation = models.CharField(_("federation"), max_length=32, blank=True)
    title = models.CharField(_("title"), max_length=32, blank=True)
    fide_id = models.CharField(_("FIDE id"), max_length=32, blank=True)
    hidden = models.BooleanField(
        _("hidden"),
        db_default=False,
        default=False,
        help_text=_("Anonymous on all public pages and in all downloads, old lists too."),
    )
    erased = models.BooleanField(_("erased"), db_default=False, default=False, editable=False)
    merged_into = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        editable=False,
        db_index=False,
        related_name="merged_records",
        verbose_name=_("merged into"),
    )

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(fields=["folded_name", "id"]),
            models.Index(fields=["fide_id"]),
            models.Index(fields=["federation"], name="players_by_federation"),
            # Partial, or SQLite would use it to find the many that are not merged.
            models.Index(
                fields=["merged_into"],
                condition=Q(merged_into__isnull=False),
                name="merged_players",
            ),
            models.Index(fields=["folded_name"], condition=Q(hidden=True), name="hidden_players"),
            models.Index(fields=["folded_name"], condition=Q(erased=True), name="erased_players"),
            # Women are few, so filling a page of a women's list checks thousands of players.
            models.Index(
                fields=["id", "birth_year"],
                condition=Q(sex="F", hidden=False, erased=False),
                name="public_women",
            ),
        ]
        permissions = [
            ("import_players", "Can import members"),
            ("merge_players", "Can merge players"),
            ("erase_person", "Can erase a person"),
        ]

    def __str__(self) -> str:
        name = self.name or _("Erased")
        return f"{name} ({self.member_id})" if needs_id(self.folded_name) else str(name)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.name)
        with transaction.atomic():
            super().save(*args, **kwargs)
            self.name_words.all().delete()
            NameWord.objects.bulk_create(
                NameWord(player=self, word=word) for word in NameWord.words_of(self.folded_name)
            )
            # Old lists still show a merged record, so it is hidden along with its survivor.
            for record in self.merged_records.exclude(hidden=self.hidden):
                record.hidden = self.hidden
                record.save()


class NameWord(models.Model):
    """The index for searching: one row for each word of each folded name."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="name_words")
    word = models.CharField(max_length=WORD_LENGTH)

    class Meta:
        indexes = [models.Index(fields=["word", "player"])]

    def __str__(self) -> str:
        return self.word

    @staticmethod
    def words_of(folded_name: str) -> list[str]:
        return sorted({word[:WORD_LENGTH] for word in folded_name.split()})


class OutsideRating(models.Model):
    """A rating from elsewhere. It is dated, so that a new one does not change earlier lists."""

    class Source(models.TextChoices):
        FIDE = "fide", _("FIDE standard")
        FIDE_RAPID = "fide_rapid", _("FIDE rapid")
        FIDE_BLITZ = "fide_blitz", _("FIDE blitz")
        NATIONAL = "national", _("own country")

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="outside_ratings", verbose_name=_("player")
    )
    source = models.CharField(_("source"), max_length=16, choices=Source)
    rating = models.PositiveSmallIntegerField(
        _("rating"), validators=[MinValueValidator(1), MaxValueValidator(HIGHEST_INPUT_RATING)]
    )
    known_from = models.DateField(_("known from"), help_text=_("Earlier lists do not use it."))

    class Meta:
        verbose_name = _("outside rating")
        verbose_name_plural = _("outside ratings")
        constraints = [
            models.UniqueConstraint(
                fields=["player", "source", "known_from"], name="one_outside_rating_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_source_display()} {self.rating}"


class Club(models.Model):
    code = models.SlugField(_("club number"), max_length=64, unique=True)
    name = models.CharField(_("name"), max_length=200, blank=True)
    place = models.CharField(_("town"), max_length=200, blank=True)
    region = models.CharField(_("region"), max_length=200, blank=True, db_default="", default="")

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        ordering = ["name", "code"]
        indexes = [models.Index(fields=["name", "code"], name="clubs_in_order")]

    def __str__(self) -> str:
        return self.name or self.code


class MembershipQuerySet(models.QuerySet["Membership"]):
    def begun_by(self, day: date) -> Self:
        return self.filter(Q(start=None) | Q(start__lte=day))

    def not_ended_before(self, day: date) -> Self:
        return self.filter(Q(end=None) | Q(end__gte=day))

    def on(self, day: date) -> Self:
        return self.begun_by(day).not_ended_before(day)


class Membership(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="memberships", verbose_name=_("player")
    )
    club = models.ForeignKey(
        Club,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="memberships",
        verbose_name=_("club"),
    )
    start = models.DateField(
        _("first day"), null=True, blank=True, help_text=_("Empty: since before the records.")
    )
    end = models.DateField(
        _("last day"), null=True, blank=True, help_text=_("Empty: still a member.")
    )

    objects = MembershipQuerySet.as_manager()

    class Meta:
        verbose_name = _("membership")
        verbose_name_plural = _("memberships")
        constraints = [
            models.CheckConstraint(
                condition=Q(start__lte=F("end")),
                name="membership_ends_after_start",
                violation_error_message=_("The last day is before the first."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.start or '…'} – {self.end or '…'}"


class Merge(models.Model):
    """What is needed to undo a merge. It holds only ids and dates, nothing personal."""

    record = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="merge")
    moved = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.record)


class Namesakes(models.Model):
    """Two records that look alike, and that staff know to be two people."""

    first = models.ForeignKey(Player, models.CASCADE, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="namesakes_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="namesakes_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.first}, {self.second}"
