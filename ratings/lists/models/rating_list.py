from datetime import date, datetime, time, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.dates import MONTHS, WEEKDAYS
from django.utils.translation import gettext_lazy as _

from ratings.base.named import NamedInEachLanguage
from ratings.base.remembering import remembered
from ratings.engine.calendars import JULY, MONDAY, Calendar
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.tournaments.models import Category


class RatingList(NamedInEachLanguage):
    class Frequency(models.TextChoices):
        CONTINUOUS = "continuous", _("continuous")
        WEEKLY = "weekly", _("weekly")
        MONTHLY = "monthly", _("monthly")
        QUARTERLY = "quarterly", _("quarterly")
        HALF_YEARLY = "half-yearly", _("half-yearly")
        YEARLY = "yearly", _("yearly")

    slug = models.SlugField(_("short name"), unique=True, help_text=_("Part of its address."))
    category = models.ForeignKey(
        Category, models.PROTECT, related_name="lists", verbose_name=_("category")
    )
    frequency = models.CharField(
        _("calendar"), max_length=12, choices=Frequency, default=Frequency.QUARTERLY
    )
    month = models.PositiveSmallIntegerField(
        _("a month in which it comes out"), choices=MONTHS, default=JULY
    )
    weekday = models.PositiveSmallIntegerField(
        _("the day of a weekly list"), choices=WEEKDAYS, default=MONDAY, db_default=MONDAY
    )
    deadline_days = models.PositiveSmallIntegerField(
        _("days from deadline to list"),
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(27)],
        help_text=_(
            "With 3, reports for 1 April are due by the end of 29 March. A weekly list takes "
            "reports until the day before, and a continuous list at any time."
        ),
    )
    needs_approval = models.BooleanField(
        _("waits for approval"),
        default=False,
        help_text=_("Otherwise it is published by itself on its date."),
    )
    hold_days = models.PositiveSmallIntegerField(
        _("days that waiting reports hold it"),
        default=3,
        db_default=3,
        validators=[MaxValueValidator(6)],
        help_text=_(
            "While a report that met the deadline waits for review, the list comes out at most "
            "this much later. With 0, it comes out on its date without that report."
        ),
    )
    automatic_from = models.DateField(
        _("automatic from"),
        default=timezone.localdate,
        help_text=_("The job leaves earlier rating dates to an officer."),
    )
    games_from = models.DateField(
        _("rates games from"),
        null=True,
        blank=True,
        help_text=_(
            "Empty: from its opening date. Earlier games stay on record, and are not rated. "
            "A game that has been rated stays so."
        ),
    )
    standard_list = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("standard list"),
        help_text=_("For FIDE rapid and blitz: whoever has no rating here plays with that one's."),
    )

    fide_for_foreign = models.BooleanField(
        _("FIDE ratings for members who play for another country"),
        default=False,
        help_text=_(
            "On each list they get their latest FIDE rating, if they have one. "
            "Published lists stay as they are."
        ),
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    opened_at = models.DateTimeField(null=True, editable=False)
    """When its opening list was first published."""

    class Meta:
        verbose_name = _("rating list")
        verbose_name_plural = _("rating lists")
        ordering = ["id"]

    @property
    def calendar(self) -> Calendar:
        if self.frequency == self.Frequency.WEEKLY:
            return Calendar(self.frequency, weekday=self.weekday)
        return Calendar(self.frequency, JULY if self.is_continuous else self.month)

    @property
    def is_continuous(self) -> bool:
        return self.frequency == self.Frequency.CONTINUOUS

    def usual_deadline(self, day: date) -> datetime | None:
        if self.is_continuous:
            return None
        weekly = self.frequency == self.Frequency.WEEKLY
        last_day = day - timedelta(days=1 if weekly else self.deadline_days)
        return datetime.combine(last_day, time.max, timezone.get_default_timezone())

    def catches_up(self, day: date, deadline: datetime | None) -> bool:
        """Tell whether that date's usual deadline had passed before the list was made or opened.

        Nobody could have met it, so the date takes reports until it is published.
        """
        began = min(self.opened_at or self.created_at, timezone.now())
        return deadline is not None and deadline < began and deadline == self.usual_deadline(day)

    def began_after(self, day: date, deadline: datetime | None) -> bool:
        """Tell whether the list catches up on a date that had already come, which is no news."""
        began = timezone.localdate(self.opened_at or self.created_at)
        return day <= began and self.catches_up(day, deadline)

    @property
    def takes_reports_from(self) -> datetime:
        """A report from before this was sent for another list, and keeps its deadline."""
        return min(self.created_at, self.opened_at or self.created_at)

    def is_in_time(self, received_at: datetime, day: date, deadline: datetime | None) -> bool:
        return received_at <= (deadline or received_at) or (
            received_at >= self.takes_reports_from and self.catches_up(day, deadline)
        )

    @remembered
    def list_rules_on(self, day: date) -> "ListRules":
        begun = self.rules.filter(Q(valid_from=None) | Q(valid_from__lte=day))
        return begun.order_by(F("valid_from").desc(nulls_last=True))[0]

    def rules_on(self, day: date) -> RuleSet:
        return self.list_rules_on(day).make()

    def rules_by_first_day(self) -> dict[date, RuleSet]:
        return {each.valid_from or date.min: each.make() for each in self.rules.all()}


class ListRules(models.Model):
    """A list's rules from one rating date on."""

    rating_list = models.ForeignKey(
        RatingList, models.CASCADE, related_name="rules", verbose_name=_("rating list")
    )
    valid_from = models.DateField(
        _("first rating date"), null=True, blank=True, help_text=_("Empty: from the start.")
    )
    rule_set = models.CharField(_("rule set"), max_length=64)
    options = models.JSONField(_("options"), default=dict)
    chosen = models.BooleanField(default=False, editable=False)
    """False for the rules that a new installation starts with, until someone picks them."""

    class Meta:
        verbose_name = verbose_name_plural = _("rules")
        constraints = [
            models.UniqueConstraint(fields=["rating_list", "valid_from"], name="one_rules_a_date"),
            models.UniqueConstraint(
                fields=["rating_list"], condition=Q(valid_from=None), name="one_first_rules"
            ),
        ]

    def __str__(self) -> str:
        return self.rule_set

    def make(self) -> RuleSet:
        return make_rules(self.rule_set, self.options)
