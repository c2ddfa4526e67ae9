import re
import secrets
import subprocess
import sys

import pytest

from tests.paths import ROOT
from tests.processes.records import DUE, games_file

PRODUCTION = {"SITE_URL": "https://ratings.example.org", "SECRET_KEY": secrets.token_hex(32)}


@pytest.fixture
def site(install):
    return install("nothing", "sqlite")


def python(site, code, **settings):
    command = [sys.executable, "-c", code]
    environment = site.environment | settings
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_the_table_in_the_docs_has_just_the_settings_that_are_read(site):
    read = python(site, "from federation.settings import env; print(*env.names_read)").stdout
    listed = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/settings.md").read_text(), re.M)
    assert sorted(listed) == sorted(read.split())


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@localhost/ratings"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost:port/ratings"),
        ("DATABASE_URL", "ratings.db"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "mail.example.org"),
        ("SITE_URL", "ratings.example.org"),
        ("SITE_URL", "https://example.org/ratings"),
        ("TIME_ZONE", "Europe/Brussel"),
        ("TIME_ZONE", "Europe"),
        ("LANGUAGE_CODE", "de"),
        ("LOG_LEVEL", "loud"),
        ("DEBUG", "perhaps"),
        ("UPLOAD_MAX_MB", "20MB"),
        ("RUN_DUE_SECONDS", "0"),
        ("PROXY_COUNT", "-1"),
        ("KLASSEMENT_HOME", str(ROOT / "manage.py" / "home")),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(site, name, value):
    done = python(site, "import federation.settings", **{name: value})
    assert done.returncode == 1
    assert re.fullmatch(f"The setting {name} is wrong\\. .+\n", done.stderr)
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize(
    ("name", "value"), [("SECRET_KEY", ""), ("SECRET_KEY", "change me"), ("DEBUG", "true")]
)
def test_production_refuses_to_start_unsafely(site, name, value):
    assert f"The setting {name} is wrong" in site.refusal("check", **PRODUCTION | {name: value})


def test_mail_that_would_link_to_localhost_is_named_at_the_start(site):
    reached = {"EMAIL_URL": "consolemail://", "ALLOWED_HOSTS": "ratings.example.org"}
    started = site.attempt("migrate", **reached)
    assert (started.returncode, "Mails link to localhost" in started.stderr) == (0, True)
    assert "no issues" in site.run("check", SITE_URL="http://ratings.example.org", **reached)


def test_consolemail_writes_the_outbox_to_standard_error(install):
    site = install("tables", "sqlite")
    code = """
import django; django.setup()
from ratings.base.mail import Letter, queue_letters, send_waiting_mail
from ratings.base.models import Mail
queue_letters([Letter("an@example.org", "News", "Your move")])
send_waiting_mail()
print(Mail.objects.get().state)
"""
    settings = {"EMAIL_URL": "consolemail://", "DJANGO_SETTINGS_MODULE": "federation.settings"}
    done = python(site, code, **settings)
    assert (done.stdout, "Your move" in done.stderr) == ("sent\n", True)


def test_an_unknown_rule_set_is_named(site):
    refusal = site.refusal("check", KLASSEMENT_RULE_SETS="ours.rules.Ladder")
    assert "KLASSEMENT_RULE_SETS" in refusal


def test_production_passes_djangos_deployment_checks(site):
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING", **PRODUCTION)


def test_a_secret_key_is_taken_as_it_is(site):
    code = "from federation.settings import SECRET_KEY; print(SECRET_KEY)"
    assert python(site, code, SECRET_KEY="$PATH").stdout == "$PATH\n"


def test_the_key_that_is_made_is_kept_and_private(site):
    code = "from federation.settings import SECRET_KEY; print(SECRET_KEY)"
    first, second = (python(site, code).stdout.strip() for _ in range(2))
    assert first == second
    assert len(first) >= 50
    assert (site.home / "secret_key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("command", [["check_report"], ["rate", "--rules", "kbsb", "--date", DUE]])
def test_reading_and_rating_files_needs_no_database_or_home(site, command):
    report = site.home / "games.csv"
    report.write_bytes(games_file("Open", DUE.replace(year=DUE.year - 1)))
    assert site.run(*command, report, KLASSEMENT_HOME=str(report / "no-folder-can-be-here"))


def test_commands_start_without_celery(site):
    code = "import sys, federation.wsgi; print({'celery', 'kombu', 'redis'} & set(sys.modules))"
    assert python(site, code, REDIS_URL="redis://localhost").stdout == "set()\n"
