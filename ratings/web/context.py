from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from ratings.base.models import Federation


def federation(request: HttpRequest) -> dict[str, object]:
    return {"federation": SimpleLazyObject(Federation.load)}
