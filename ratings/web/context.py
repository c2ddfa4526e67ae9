from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from ratings.base.mail import sends_mail
from ratings.base.models import Federation
from ratings.web.lacks import Lacks


def federation(request: HttpRequest) -> dict[str, object]:
    site: Any = SimpleLazyObject(Federation.load)
    return {"federation": site, "lacks": Lacks(site), "sends_mail": sends_mail()}
