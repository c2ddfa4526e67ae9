"""Member ids for people who come without one."""

from django.db.models.functions import Length

from ratings.players.models import Player


def next_member_number() -> int:
    """Return one more than the highest member id that is a number. Lock the records first."""
    numbers = Player.objects.filter(member_id__regex=r"^[1-9][0-9]{0,17}$")
    highest = numbers.order_by(Length("member_id"), "member_id").values_list("member_id").last()
    return int(highest[0]) + 1 if highest else 1
