"""A rule set's options as a form. The engine reads and checks each value."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.engine.classes import Classes
from ratings.engine.options import OptionInfo, describe_options, read_option
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.web.forms import DayField, refusals_on
from ratings.words import Message, Refusal

PREFIX = "option_"


class OptionsForm(forms.Form):
    """Adds `rules` to its cleaned data, and `day` if it was given `dates` to choose from."""

    day = forms.TypedChoiceField(label=_("From the rating date"), coerce=date.fromisoformat)

    def __init__(
        self, *args: Any, rules: RuleSet, dates: list[tuple[str, str]], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.rule_set, self.options = rules.name, describe_options(rules)
        if dates:
            self.fields["day"].choices = dates  # type: ignore[attr-defined]
        else:
            del self.fields["day"]
        self.fields |= {PREFIX + info.key: _field(info) for info in self.options}

    def option_fields(self) -> list[forms.BoundField]:
        return [self[PREFIX + info.key] for info in self.options]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        given = {}
        for info in self.options:
            if (name := PREFIX + info.key) in values:
                with refusals_on(self, name):
                    read_option(info, values[name])
                    given[info.key] = values[name]
        if self.errors:
            raise forms.ValidationError(gettext("Mend the marked options."))
        try:
            return values | {"rules": make_rules(self.rule_set, given)}
        except Refusal as refusal:
            raise forms.ValidationError(self._with_labels(refusal.message)) from None

    def _with_labels(self, message: Message) -> str:
        """Put the options' labels in place of their keys in a message of the engine."""
        labels = {info.key: f"“{gettext(info.label)}”" for info in self.options}
        values = {name: labels.get(str(value), value) for name, value in message.values.items()}
        return Message(message.template, values).text(gettext)


def shown_value(info: OptionInfo) -> str:
    if info.kind == "boolean":
        return gettext("yes") if info.value else gettext("no")
    if info.kind == "choice":
        return gettext(dict(info.choices)[info.value])
    return info.text.replace(",", ", ").replace(":", ": ")


def _field(info: OptionInfo) -> forms.Field:
    about: dict[str, Any] = {
        "label": gettext(info.label),
        "help_text": gettext(info.help) if info.help else "",
        "initial": info.value,
    }
    if info.bounds:
        about |= {"min_value": info.bounds[0], "max_value": info.bounds[1]}
        if info.kind == "integer":
            return forms.IntegerField(**about)
        return forms.DecimalField(decimal_places=2, **about)
    if info.kind == "boolean":
        return forms.BooleanField(required=False, **about)
    if info.kind == "choice":
        choices = [(value, gettext(label)) for value, label in info.choices]
        return forms.ChoiceField(choices=choices, **about)
    if info.kind == "date":
        return DayField(**about)
    if info.kind == "bands":
        bands = Classes.read(info.value).bands
        about["initial"] = "\n".join(f"{name}: {lowest}" for name, lowest in bands)
        about["help_text"] = gettext(
            "One class a line, with its lowest rating, as in Expert: 2200."
        )
        about["widget"] = forms.Textarea({"rows": max(len(bands) + 1, 4)})
    return forms.CharField(required=False, max_length=4000, **about)
