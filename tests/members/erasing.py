"""What staff do on the pages for erasing, and what the database holds afterwards."""

import json

from django.db import connection

from ratings.names.folding import fold
from tests.desk.steps import finish_job, hidden, path_of


def dump():
    """Every value of every table, as folded text."""
    texts = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            for value in (value for row in cursor.fetchall() for value in row):
                if isinstance(value, bytes | memoryview):
                    value = bytes(value).replace(b"\0", b"").decode(errors="ignore")
                elif isinstance(value, str) and value.startswith(("{", '["')):
                    value = json.loads(value)
                texts.append(fold(f"{table}: {value}"))
    return texts


def stored(word):
    return [text[:200] for text in dump() if word in text]


def preview_of(client, who):
    """`who` is a Player, or a guest's name."""
    if isinstance(who, str):
        return finish_job(client, client.post("/admin/players/player/erase-guest/", {"name": who}))
    return finish_job(client, client.post(f"/admin/players/player/{who.pk}/erase/"))


def lines(page):
    """Each line of the preview, by its kind and text with the mention in brackets."""
    sections = page.context["lines"].sure() + page.context["lines"].doubtful()
    return {_text(line): line for section in sections for line in section["lines"]}


def _text(line):
    before, mention, after = line["quote"]
    return f"{line['kind']} {line['about']}".strip() + f": {before}[{mention}]{after}"


def ticks(page):
    return {text: line["ticked"] for text, line in lines(page).items()}


def send_form(client, page, tick=None, untick=None, **fields):
    """Send the form as it stands, but for the lines that have these words."""
    ticked = [
        line["key"]
        for text, line in lines(page).items()
        if (line["ticked"] or (tick and tick in text)) and not (untick and untick in text)
    ]
    player = page.context["player"]
    sent = {"reason": "Asked", "member_id": player.member_id if player else "", "ticked": ticked}
    return client.post(path_of(page), sent | hidden(page, "fingerprint") | fields)


def confirm(client, page, **choices):
    return finish_job(client, send_form(client, page, **choices))
