from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from ratings.players.models import Club
from ratings.web.lacks import Lacks

LONGEST_USERNAME = 150


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": _("That name and password do not belong together. Check both."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("E-mail address or user name")


class ForgottenForm(forms.Form):
    email = forms.EmailField(label=_("E-mail address"), max_length=LONGEST_USERNAME)


class NewOrganiserForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=150)
    email = forms.EmailField(label=_("E-mail address"), max_length=LONGEST_USERNAME)
    club = forms.ModelChoiceField(
        Club.objects.all(), label=_("Club"), required=False, empty_label=_("No club")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if Lacks().clubs:
            self.fields["club"].widget = forms.HiddenInput()


class AskForm(NewOrganiserForm):
    note = forms.CharField(
        label=_("What do you organise?"), max_length=1000, widget=forms.Textarea({"rows": 3})
    )


class InviteForm(NewOrganiserForm):
    language = forms.ChoiceField(label=_("Language of mails"), choices=settings.LANGUAGES)


class OrganiserForm(forms.ModelForm):
    language = forms.ChoiceField(
        label=_("Language of mails"),
        choices=[("", _("The site’s own")), *settings.LANGUAGES],
        required=False,
    )


class FirstAccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": "",
            "email": _("Word of new reports and failed jobs goes here."),
        }


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "none"}),
    )


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is the token for?"), max_length=100)
