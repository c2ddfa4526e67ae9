"""The second factor's page: set it up, enter a code, or manage it."""

from base64 import b32encode
from textwrap import wrap
from typing import Any

import django_otp
import qrcode
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_otp.plugins.otp_totp.models import TOTPDevice
from qrcode.image.svg import SvgPathFillImage

from ratings.accounts.forms import CodeForm
from ratings.accounts.second_factor import (
    check_code,
    device_for,
    enrol,
    is_required_of,
    renew_recovery_codes,
    reset_second_factor,
)
from ratings.organisers.views.passwords import landing_page
from ratings.web.forms import refusals_on
from ratings.web.parameters import next_in


@never_cache
@login_required
def second_factor(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    device = device_for(user)
    if not device.confirmed:
        return _set_up(request, device)
    return _manage(request, device) if user.is_verified() else _ask_for_code(request, device)


def _set_up(request: HttpRequest, device: TOTPDevice) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form, "code"):
            codes = enrol(device, form.cleaned_data["code"])
            _mark_verified(request, device)
            return _show_codes(request, codes)
    picture = qrcode.make(device.config_url, image_factory=SvgPathFillImage)
    context = {
        "form": form,
        "picture": picture.to_string(encoding="unicode"),
        "key": " ".join(wrap(b32encode(device.bin_key).decode(), 4)),
        "required": is_required_of(device.user),
    }
    return render(request, "organisers/second_factor_set_up.html", context)


def _ask_for_code(request: HttpRequest, device: TOTPDevice) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form, "code"):
            check_code(device, form.cleaned_data["code"])
            _mark_verified(request, device)
            return redirect(next_in(request) or landing_page(request))
    return render(request, "organisers/second_factor_code.html", {"form": form})


def _manage(request: HttpRequest, device: TOTPDevice) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form, "code"):
            check_code(device, form.cleaned_data["code"])
            if "remove" not in request.POST:
                return _show_codes(request, renew_recovery_codes(device.user))
            reset_second_factor(device.user, by=device.user)
            messages.success(request, _("Your second factor has been removed."))
            return redirect("account")
    return render(request, "organisers/second_factor.html", {"form": form})


def _mark_verified(request: HttpRequest, device: TOTPDevice) -> None:
    request.session.cycle_key()
    django_otp.login(request, device)


def _show_codes(request: HttpRequest, codes: list[str]) -> HttpResponse:
    context = {"codes": codes, "next": next_in(request) or landing_page(request)}
    return render(request, "organisers/recovery_codes.html", context)
