import json
import socket

from tests.faults.state import AFTER, editions, wait_for_more_runs, wait_for_the_due_list
from tests.processes.brake import Brake
from tests.processes.correcting import start_correction
from tests.processes.servers import wait_for
from tests.processes.visitor import Visitor


def test_an_empty_folder_becomes_a_site_that_leads_to_its_first_account(install):
    site = install("nothing")
    server = site.start_command("serve", "--port", "0")
    address = server.wait_to_say(r"Klassement is at (\S+)/").group(1)
    link = server.wait_to_say(r"first staff account at (\S+)\n").group(1)
    assert link.startswith(address)
    visitor = Visitor(address)
    assert 'type="password"' in visitor.get(link).text
    assert visitor.get("/static/site.css").status == 200
    wait_for(lambda: visitor.get("/health/").status == 200, "the first run")
    server.terminate()
    assert server.wait() == 0
    assert "Traceback" not in server.output()


def test_serve_alone_publishes_what_is_due_and_runs_jobs(install):
    site = install("records")
    Brake(site)  # Its settings register the job.
    site.serve()
    wait_for_the_due_list(site)
    site.call(start_correction)
    wait_for(lambda: site.count("base_job WHERE state = 'done'"), "the job")
    wait_for_more_runs(site)
    assert editions(site) == AFTER
    assert "first staff account" not in site.logs()


def test_with_redis_the_work_is_left_to_celery(install, redis_server):
    site = install("records")
    site.environment["REDIS_URL"] = redis_server.url
    visitor = site.visit()
    assert visitor.get("/lists/national/").status == 200
    health = json.loads(visitor.get("/health/").text)
    assert (health["broker"], health["job"]) == ("ok", "overdue")


def test_a_taken_port_is_a_plain_refusal(install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refusal = install("nothing", "sqlite").refusal("serve", "--port", port)
    assert f"Port {port} is taken" in refusal
