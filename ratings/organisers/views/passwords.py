"""Signing in and out, and passwords."""

from django.contrib.auth import views
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext_lazy as _

from ratings.accounts.forms import ForgottenForm, SignInForm
from ratings.accounts.organisers import cancel_account_mail, mail_password_link
from ratings.accounts.roles import is_reviewer, signed_in
from ratings.base.mail import sends_mail
from ratings.base.models import Federation
from ratings.web.forms import refusals_on
from ratings.web.rate_limit import client_network, count_use


def landing_page(request: HttpRequest) -> str:
    if is_reviewer(signed_in(request)) and Federation.load().is_club:
        return reverse("evening")
    return reverse("admin:index" if signed_in(request).is_staff else "my_reports")


class SignIn(views.LoginView):
    template_name = "organisers/sign_in.html"
    form_class = SignInForm

    def get_default_redirect_url(self) -> str:
        return landing_page(self.request)


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):
    template_name = "organisers/change_password.html"
    success_url = reverse_lazy("account")
    success_message = _("Your password has been changed.")


class ChoosePassword(views.PasswordResetConfirmView):
    template_name = "organisers/choose_password.html"
    post_reset_login = True

    def form_valid(self, form: SetPasswordForm) -> HttpResponse:
        cancel_account_mail(form.user)
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return landing_page(self.request)


def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if sends_mail() and form.is_valid():
        email = form.cleaned_data["email"]
        with refusals_on(form):
            count_use("forgotten, from", client_network(request), most_an_hour=10)
            count_use("forgotten, to", email.lower(), most_an_hour=3)
            mail_password_link(email, request.LANGUAGE_CODE)
            return render(request, "organisers/forgotten_password.html", {"sent": True})
    return render(request, "organisers/forgotten_password.html", {"form": form})
