import http.client
import json
import re
import runpy
import secrets
import shlex
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest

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


def test_the_shipped_setups_keep_a_data_folder_for_the_backup_before_an_upgrade():
    settings_in = runpy.run_path(ROOT / "deploy/systemd/klassement")["settings_in"]
    home = settings_in((ROOT / "deploy/systemd/klassement.env").read_text())["KLASSEMENT_HOME"]
    for name in ("web", "worker", "backup"):
        unit = settings_in((ROOT / f"deploy/systemd/klassement-{name}.service").read_text())
        assert f"/var/lib/{unit['StateDirectory']}" == home
    shared = (ROOT / "deploy/compose.yaml").read_text().partition("\nservices:")[0]
    assert f"KLASSEMENT_HOME: {home}\n" in shared and f"- data:{home}\n" in shared
    assert f"-o klassement {home}\n" in (ROOT / "deploy/Dockerfile").read_text()


def test_gunicorn_leaves_a_fifth_of_postgresqls_100_connections_to_the_rest():
    command = service_command("web")
    workers, threads = (int(command[command.index(f) + 1]) for f in ("--workers", "--threads"))
    assert workers * threads <= 80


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
    assert headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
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


@pytest.mark.parametrize(
    ("line", "value"),
    [
        (
            "A=postgres://db/name?sslmode=require&port=6",
            "postgres://db/name?sslmode=require&port=6",
        ),
        ("A=pa$word;`x`#y", "pa$word;`x`#y"),
        (" A = Ratings <ratings@example.org> ", "Ratings <ratings@example.org>"),
        ("A=it's\n#A=old\n; A=older", "it's"),
        (r"A='pa$wo\rd '", r"pa$wo\rd "),
        (r'A="say \"hi\" \n \$"', r'say "hi" \n $'),
        ("A=one,\\\ntwo\\\\", "one,two\\"),
        ("A=", ""),
    ],
)
def test_the_command_reads_the_settings_as_systemd_does(line, value):
    settings_in = runpy.run_path(ROOT / "deploy/systemd/klassement")["settings_in"]
    assert settings_in(f"# Settings\n{line}\n") == {"A": value}


def test_a_database_that_is_not_utf8_is_named_and_left_empty(install, postgresql):
    with psycopg.connect(postgresql.url(), autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    site = install("nothing", "sqlite")
    site.environment["DATABASE_URL"] = site.database_url = postgresql.url("plain")
    assert "the encoding SQL_ASCII" in site.refusal("migrate")
    assert "the encoding SQL_ASCII" in site.refusal("serve", "--port", "0")
    assert site.count("pg_tables WHERE schemaname = 'public'") == 0


def reach_the_broker():
    from federation.celery import app

    try:
        app.connection_for_write().ensure_connection(max_retries=0)
        print("connected")
    except Exception as error:
        print(error)


def test_celery_checks_the_certificate_of_redis(install, redis_server):
    site, port = install("nothing", "sqlite"), free_port()
    key, certificate = site.home / "key.pem", site.home / "certificate.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=redis"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    listen = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    files = ["--tls-key-file", key, "--tls-cert-file", certificate]
    site.start("redis-server", *listen.split(), *files).wait_to_say("Ready to accept")

    site.environment["REDIS_URL"] = f"rediss://127.0.0.1:{port}/0"
    assert "CERTIFICATE_VERIFY_FAILED" in site.call(reach_the_broker)
    site.environment["REDIS_URL"] += f"?ssl_ca_certs={certificate.name}"
    assert site.call(reach_the_broker) == "connected\n"
