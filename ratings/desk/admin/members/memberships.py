"""Memberships and outside ratings: on the player's page, and as tables of their own."""

from datetime import date
from itertools import combinations
from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.locks import lock_records
from ratings.desk.admin.members.finding import PlayerSearchAdmin
from ratings.desk.kit.values import form_values
from ratings.lists.dates import first_open_day
from ratings.players.models import Membership, OutsideRating, Player
from ratings.players.spans import ALWAYS, Span
from ratings.players.stored_spans import spans_of
from ratings.web.forms import DayField
from ratings.web.lacks import Lacks

OVERLAP = _("This overlaps another membership. End that one first.")
LATEST_RATINGS = 12
DAY_PICKER: Any = {models.DateField: {"form_class": DayField, "widget": DayField.widget}}


def _span(values: dict[str, Any]) -> Span:
    return Span(values.get("start") or date.min, values.get("end") or date.max, None)


def _usual_first_day() -> date | None:
    day = first_open_day()
    return day if day > ALWAYS else None


class FirstMembershipForm(forms.ModelForm):
    def has_changed(self) -> bool:
        """Save a new player's first membership even if it was left empty."""
        return (not self.empty_permitted and not self.instance.pk) or super().has_changed()


class MembershipFormSet(forms.BaseInlineFormSet):
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        kept = [
            form for form in self.forms if form.cleaned_data and not form.cleaned_data.get("DELETE")
        ]
        spans = [_span(form.cleaned_data) for form in kept]
        if self.instance.pk:
            sent = {form.instance.pk for form in self.forms}
            spans += [span for span in spans_of(self.instance) if span.key not in sent]
        if any(one.overlaps(other) for one, other in combinations(spans, 2)):
            raise forms.ValidationError(gettext("Two of these memberships overlap."))


class MembershipInline(admin.TabularInline):
    model = Membership
    form = FirstMembershipForm
    formset = MembershipFormSet
    autocomplete_fields = ["club"]
    formfield_overrides = DAY_PICKER
    extra = 0

    def get_exclude(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["club"] if Lacks().clubs else None

    def get_min_num(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 1

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).order_by(F("start").asc(nulls_first=True))

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "start":
            kwargs["initial"] = _usual_first_day()
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class LatestRatingsFormSet(forms.BaseInlineFormSet):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own: Any = self.queryset
        self.queryset = own.filter(pk__in=own[:LATEST_RATINGS])


class OutsideRatingInline(admin.TabularInline):
    model = OutsideRating
    formset = LatestRatingsFormSet
    verbose_name_plural = _("latest outside ratings")
    ordering = ["-known_from", "source"]
    formfield_overrides = DAY_PICKER
    extra = 0


class OfPlayerAdmin(PlayerSearchAdmin):
    """A base for rows that belong to a player, whose history logs their changes."""

    sortable_by = ()
    formfield_overrides = DAY_PICKER

    def history_subject(self, record: Any) -> Player:
        return record.player

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "player" in form.changed_data:
            former = Player.objects.get(pk=form.initial["player"])
            self.log_change(request, self.model(player=former), [form_values(form, added=False)])


class MembershipForm(forms.ModelForm):
    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            lock_records()
            others = [span for span in spans_of(values["player"]) if span.key != self.instance.pk]
            if any(map(_span(values).overlaps, others)):
                raise forms.ValidationError(OVERLAP)
        return values


@admin.register(Membership)
class MembershipAdmin(OfPlayerAdmin):
    form = MembershipForm
    list_display = ["player", "club", "start", "end"]
    list_select_related = autocomplete_fields = ["player", "club"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"start": _usual_first_day(), **super().get_changeform_initial_data(request)}


@admin.register(OutsideRating)
class OutsideRatingAdmin(OfPlayerAdmin):
    list_display = ["player", "source", "rating", "known_from"]
    list_select_related = autocomplete_fields = ["player"]
    list_filter = ["source"]
