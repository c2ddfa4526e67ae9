"""What a club's staff do on its pages."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.lists.in_force import official_edition
from ratings.lists.models import RatingList
from ratings.lists.publish.corrections import pending_corrections
from tests.paths import FILES

HEADER = "Date,White,Black,Result"


def sheet(*rows, header=HEADER, name="results.csv"):
    return SimpleUploadedFile(name, "\n".join((header, *rows)).encode())


def sample(name):
    return SimpleUploadedFile(name, (FILES / name).read_bytes())


def drop(client, file, **more):
    return client.post("/evening/file/", {"file": file, **more}, follow=True)


def press(client, page, **answers):
    """Press the button under the names. An answer is a name's word, and the label to choose."""
    chosen = {}
    for word, label in answers.items():
        fieldset = re.search(rf"Who is “[^”]*{word}[^”]*”.*?</fieldset>", page.text, re.S).group()
        option = re.search(rf'name="([^"]+)" value="([^"]+)"[^>]*> [^<]*{label}<', fieldset)
        chosen[option[1]] = option[2]
    return client.post(page.request["PATH_INFO"], chosen, follow=True)


def fresh_key(client):
    return re.search(r'name="key" value="([^"]+)"', client.get("/evening/").text)[1]


def enter(client, white, black, result="1-0", key=None, **more):
    """Add a result. A player is chosen, and a text is typed."""
    form = {"key": key or fresh_key(client), "result": result, **more}
    for side, who in (("white", white), ("black", black)):
        form |= {f"{side}_name": who} if isinstance(who, str) else {side: who.pk}
    return client.post("/evening/", form, follow=True)


def undo_address(page):
    return re.search(r'action="(/evening/\d+/undo/[^"]*)"', page.text)[1]


def ranking():
    """Today's list by name, which must need no correction."""
    rating_list = RatingList.objects.get()
    assert pending_corrections(rating_list) == []
    edition = official_edition(rating_list)
    listed = edition.entries.exclude(position=None).exclude(rating=None) if edition else None
    return dict(listed.values_list("player__name", "rating")) if edition else {}
