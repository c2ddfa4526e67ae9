from io import StringIO

from django.core.management import call_command

from ratings.players.models import Player
from ratings.players.spans import describe
from ratings.players.stored_spans import spans_of

OPEN = ("--list", "national", "--date", "2024-01-01")


def import_path(path, *flags):
    """Standard output and standard error."""
    out, err = StringIO(), StringIO()
    call_command("import_players", str(path), *flags, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def player(member_id):
    return Player.objects.get(member_id=member_id)


def history(member_id):
    return describe(spans_of(player(member_id)))
