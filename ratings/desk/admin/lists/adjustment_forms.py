"""The forms for one adjustment, and for a file of them."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lists.choices import date_choices
from ratings.desk.kit.forms import autocomplete
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.lists.finding import list_named
from ratings.lists.models import Adjustment, RatingList
from ratings.lists.settings.unlikely_adjustments import unlikely_adjustments
from ratings.web.forms import refusals_on
from ratings.web.lacks import Lacks

FIGURES = ["rating", "games", "rating_class", "moment", "reason"]


def _periods() -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (each.name, [(f"{each.slug}/{day}", f"{each}, {text}") for day, text in date_choices(each)])
        for each in RatingList.objects.all()
    ]


class PeriodForm(forms.Form):
    period = forms.ChoiceField(label=_("List and rating date"), choices=_periods)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if only := Lacks().only_list:
            dates = [(f"{only.slug}/{day}", text) for day, text in date_choices(only)]
            self.fields["period"] = forms.ChoiceField(label=_("Date"), choices=dates)

    def clean_period(self) -> tuple[RatingList, date]:
        slug, day = self.cleaned_data["period"].split("/")
        return list_named(slug), date.fromisoformat(day)


class AdjustmentForm(PeriodForm):
    """Adds `row` to its cleaned data. An unlikely rating must first be confirmed."""

    player = autocomplete(Adjustment, "player", label=_("Player"))
    question = ""
    answer = ""
    """The value of the confirming tick box. It names the figures, so it covers no others."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= forms.fields_for_model(Adjustment, FIGURES)
        for name in ("rating", "games"):
            self.fields[name].validators += Adjustment._meta.get_field(name).validators  # type: ignore[union-attr]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        figures = {name: values[name] for name in FIGURES}
        row = AdjustmentRow(values["player"].member_id, **figures, line=0)
        rating_list, day = values["period"]
        self.answer = f"{rating_list.slug}/{day}/{values['player'].pk}/{row.rating}"
        if self.data.get("meant") != self.answer:
            with refusals_on(self, None):
                for finding in unlikely_adjustments(rating_list, day, [row]):
                    self.question = finding.message.text(gettext)
                    self.add_error(None, gettext("Nothing is stored yet. Check the rating."))
        return values | {"row": row}


class FileForm(PeriodForm):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "CSV or a spreadsheet with the columns id and reason, and any of rating, games and "
            "class. A column moment may say before or after the period's games."
        ),
    )
