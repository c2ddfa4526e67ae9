"""What the desk's search fields offer."""

from typing import Any

from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.utils.translation import gettext


def marked_if_near(label: str, record: object) -> str:
    """Say so if a search has set `is_near` on the record."""
    return f"{label} · {gettext('similar name')}" if getattr(record, "is_near", False) else label


class AutocompleteView(AutocompleteJsonView):
    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        offer = super().serialize_result(obj, to_field_name)
        return offer | {"text": marked_if_near(offer["text"], obj)}
