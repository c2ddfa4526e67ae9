from typing import Any, Self

from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Count, F, Q
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.names.folding import name_key
from ratings.players.models import Player
from ratings.tournaments.models.report import Report
from ratings.tournaments.models.tournament import Tournament

WIN = 2
GAME_COUNT = Count("id", filter=Q(table=0)) + Count("table", filter=Q(table__gt=0), distinct=True)
"""Counts one tournament's games. A game of many players counts once."""


class Participant(models.Model):
    """Someone in a tournament, as the report named them. Without a player, they are a guest."""

    NO_PARTICULARS = {"team": "", "board": 0, "birth_year": None, "sex": "", "fide_rating": None}
    """The fields that are kept only for the tournament's TRF, each with its blank value."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="participants", verbose_name=_("tournament")
    )
    player = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="participations",
        verbose_name=_("player"),
    )
    name = models.CharField(_("name in the report"), max_length=200, blank=True)
    name_key = models.TextField(editable=False, db_default="")
    """The folded name, which finds a guest's games when they are sent again."""
    rating = models.PositiveSmallIntegerField(_("rating in the report"), null=True, blank=True)
    fide_id = models.CharField(_("FIDE id"), max_length=32, blank=True, db_default="")
    federation = models.CharField(_("federation"), max_length=32, blank=True, db_default="")
    team = models.CharField(_("team"), max_length=200, blank=True, db_default="")
    board = models.PositiveSmallIntegerField(default=0, db_default=0, editable=False)
    birth_year = models.PositiveSmallIntegerField(_("birth year"), null=True, blank=True)
    sex = models.CharField(_("sex"), max_length=1, choices=Player.Sex, blank=True, db_default="")
    fide_rating = models.PositiveSmallIntegerField(null=True, editable=False)

    class Meta:
        verbose_name = _("participant")
        verbose_name_plural = _("participants")
        indexes = [models.Index(fields=["name_key"])]

    def __str__(self) -> str:
        return self.name or (self.player.name or self.player.member_id if self.player else "?")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.name)
        super().save(*args, **kwargs)


class GameQuerySet(models.QuerySet["Game"]):
    def valid(self) -> Self:
        """Select the games that are neither void nor dropped."""
        return self.filter(dropped=False, void_reason="", tournament__void_reason="")

    def count_whole(self) -> int:
        """Count the games, taking a game of many players once."""
        tables = self.exclude(table=0).values("tournament", "table").distinct()
        return self.filter(table=0).count() + tables.count()

    def count_played(self) -> int:
        return self.filter(played=True).count_whole()

    def of_players(self, *ids: int) -> Self:
        return self.of_sides(Participant.objects.filter(player__in=ids))

    def of_sides(self, sides: models.QuerySet[Participant]) -> Self:
        # With an OR in place of the union, both databases would read every game.
        as_white = Game.objects.filter(white__in=sides).values("pk")
        as_black = Game.objects.filter(black__in=sides).values("pk")
        return self.filter(pk__in=as_white.union(as_black, all=True))


class Game(models.Model):
    """An accepted result. A game of many players is stored as every pair of them.

    Sheets name games and participants by id, so one that has been rated is never deleted.
    """

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="games", verbose_name=_("tournament")
    )
    report = models.ForeignKey(
        Report, models.PROTECT, null=True, related_name="games", verbose_name=_("report")
    )
    white = models.ForeignKey(
        Participant, models.PROTECT, related_name="white_games", verbose_name=_("white")
    )
    black = models.ForeignKey(
        Participant, models.PROTECT, related_name="black_games", verbose_name=_("black")
    )
    white_score = models.PositiveSmallIntegerField(_("white's half points"))
    black_score = models.PositiveSmallIntegerField(_("black's half points"))
    played = models.BooleanField(_("played"), default=True)
    day = models.DateField(_("day"), db_index=True)
    day_vague = models.BooleanField(default=False, db_default=False, editable=False)
    """The report gave the game no date of its own."""
    round = models.PositiveIntegerField(_("round"), null=True, blank=True)
    sequence = models.PositiveIntegerField(_("place in the report"), default=0)
    white_rating = models.PositiveSmallIntegerField(
        _("white's rating, if a guest"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(HIGHEST_INPUT_RATING)],
    )
    black_rating = models.PositiveSmallIntegerField(
        _("black's rating, if a guest"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(HIGHEST_INPUT_RATING)],
    )
    colours_known = models.BooleanField(default=True, db_default=True)
    table = models.PositiveIntegerField(_("table"), default=0, db_default=0)
    white_place = models.PositiveIntegerField(default=0, db_default=0)
    black_place = models.PositiveIntegerField(default=0, db_default=0)
    received_at = models.DateTimeField(_("first received"))
    deadline_waived = models.BooleanField(_("deadline waived"), default=False, db_default=False)
    dropped = models.BooleanField(
        _("withdrawn, or left out of a later version"), default=False, db_default=False
    )
    void_reason = models.CharField(_("void because"), max_length=500, blank=True, db_default="")
    as_reported = models.JSONField(null=True, editable=False)
    """What the report said, for each field that staff have changed since."""

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [
            models.CheckConstraint(condition=~Q(white=F("black")), name="game_has_two_sides"),
            models.CheckConstraint(
                condition=Q(white_score__lte=WIN - F("black_score"))
                | Q(played=False, white_score__lte=WIN, black_score__lte=WIN),
                name="played_game_gives_at_most_one_point",
            ),
        ]

    def __str__(self) -> str:
        if self.table:
            return f"{capfirst(self._meta.verbose_name)} {self.table}, {self.day}"
        return f"{self.white} – {self.black}, {self.day}"


class EarlierResult(models.Model):
    """A game as one accepted report left it, before a later report gave or removed it.

    Withdrawing the later report brings this back.
    """

    id = models.BigAutoField(primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="earlier_results")
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="earlier_results")
    values = models.JSONField()
    """The game's fields by name, without those that are null."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game}: {self.report}"


class Bye(models.Model):
    """Points without a game, kept for the crosstable."""

    participant = models.ForeignKey(
        Participant, models.CASCADE, related_name="byes", verbose_name=_("participant")
    )
    round = models.PositiveIntegerField(_("round"), null=True, blank=True)
    score = models.PositiveSmallIntegerField(_("half points"))

    class Meta:
        verbose_name = _("bye")
        verbose_name_plural = _("byes")

    def __str__(self) -> str:
        return f"{self.participant}, {self.round}"
