from typing import Any

from django import template
from django.utils.translation import gettext

from ratings.words import Message

register = template.Library()


@register.filter
def words(message: Message | dict[str, Any] | None) -> str:
    """Translate a `Message`, or its stored JSON, into the reader's language."""
    if not message:
        return ""
    return (Message.from_json(message) if isinstance(message, dict) else message).text(gettext)
