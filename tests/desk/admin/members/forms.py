"""What staff send to the pages for members."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.desk.steps import finish_job

IMPORT = "/admin/players/player/import/"


def send(client, text, **fields):
    return client.post(IMPORT, {"file": SimpleUploadedFile("members.csv", text.encode()), **fields})


def preview(client, text, **fields):
    return finish_job(client, send(client, text, **fields))


def player_form(rows, stored=0, **fields):
    data = {"member_id": "1", "name": "Cool, Ann", **fields}
    for prefix, forms, initial in (("memberships", rows, stored), ("outside_ratings", [], 0)):
        data |= {f"{prefix}-TOTAL_FORMS": len(forms), f"{prefix}-INITIAL_FORMS": initial}
        for number, row in enumerate(forms):
            data |= {f"{prefix}-{number}-{name}": value for name, value in row.items()}
    return data
