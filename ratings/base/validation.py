"""Checking a record's fields outside a form."""

from django.core.exceptions import ValidationError
from django.db.models import Model

from ratings.words import Refusal, say


def check_fields(record: Model, *names: str) -> None:
    others = [field.name for field in record._meta.fields if field.name not in names]
    try:
        record.clean_fields(exclude=others)
    except ValidationError as error:
        name, causes = next(iter(error.message_dict.items()))
        raise Refusal(say("Check “{field}”: {cause}", field=name, cause=causes[0])) from error
