import re
import shutil
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po

from tests.paths import ROOT

LANGUAGES = ["nl", "fr"]
PLACES = re.compile(r"\{[a-z_]+[^}]*\}|%\([a-z_]+\)[sd]")


def messages(root, language):
    with (root / "locale" / language / "LC_MESSAGES/django.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def texts(value):
    return [value] if isinstance(value, str) else list(value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sentence_is_translated_with_its_own_places(language):
    wrong = [
        message.id
        for message in messages(ROOT, language)
        if message.fuzzy
        or not all(texts(message.string))
        or set(PLACES.findall(texts(message.string)[-1]))
        != set(PLACES.findall(texts(message.id)[-1]))
    ]
    assert wrong == []


@pytest.mark.processes
def test_the_catalogues_have_every_sentence_of_the_source(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("gettext is not installed")
    for folder in ("federation", "ratings", "templates"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc", "fonts")
        )
    (tmp_path / "locale").mkdir()
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "nl"]
    subprocess.run([*command, "--settings", "federation.settings"], cwd=tmp_path, check=True)
    wanted = {(message.context, message.id) for message in messages(tmp_path, "nl")}
    for language in LANGUAGES:
        assert wanted - {(each.context, each.id) for each in messages(ROOT, language)} == set()


@pytest.mark.parametrize(("language", "words"), [("nl", "afgerond"), ("fr", "arrondi")])
def test_a_sheet_is_in_the_readers_language(client, cast, language, words):
    page = client.get("/players/1/national/2024-04-01/", headers={"Accept-Language": language}).text
    assert words in page.lower()
    assert "The changes add up" not in page
