import http.client
import json
import re
import secrets
import shlex
from urllib.parse import urlsplit

from tests.paths import ROOT
from tests.processes.installation import service_command
from tests.processes.servers import PATIENCE, free_port
from tests.processes.visitor import Visitor

HOST = "ratings.example.org"


def ask(address, path, **headers):
    """As a proxy would, which follows no redirect."""
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)
    connection.request("GET", path, headers={"Host": HOST, "Connection": "close"} | headers)
    with connection.getresponse() as response:
        return response.status, response.headers


def test_docker_runs_the_commands_that_are_tested_from_the_systemd_units():
    compose = (ROOT / "deploy/compose.yaml").read_text()
    celery = [shlex.split(line) for line in re.findall(r"command: (celery .*)", compose)]
    assert celery == [service_command("worker"), service_command("beat")]
    web = re.search(r"^CMD (.*)", (ROOT / "deploy/Dockerfile").read_text(), re.M).group(1)
    assert json.loads(web.replace("0.0.0.0", "127.0.0.1")) == service_command("web")


def test_gunicorn_in_production_mode_behind_a_proxy(install):
    site = install("records")
    site.environment |= {"SITE_URL": f"https://{HOST}", "SECRET_KEY": secrets.token_hex(32)}
    address = site.start_gunicorn()
    secure = {"X-Forwarded-Proto": "https"}

    status, headers = ask(address, "/sign-in/")
    assert (status, headers["Location"]) == (301, f"https://{HOST}/sign-in/")
    status, headers = ask(address, "/sign-in/", **secure)
    assert status == 200
    assert "Secure" in headers["Set-Cookie"]
    assert "max-age=31536000" in headers["Strict-Transport-Security"]
    assert ask(address, "/static/site.css", **secure)[0] == 200
    assert ask(address, "/", Host="other.example.org", **secure)[0] == 400
    site.run("run_due")
    assert ask(address, "/health/", Host="localhost")[0] == 200


def test_health_answers_while_the_database_is_down(install):
    site = install("nothing", "sqlite")
    site.environment["DATABASE_URL"] = f"postgres://127.0.0.1:{free_port()}/ratings"
    page = Visitor(site.start_gunicorn()).get("/health/")
    assert (page.status, json.loads(page.text)["database"]) == (503, "down")
    assert "cannot be reached" in site.refusal("serve", "--port", "0")
