"""More readers of downloads than a server has threads for pages, also during a publication."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest

from federation.management.commands.serve import DOWNLOAD_SEATS
from tests.processes.brake import STORES_AN_EDITION, Brake
from tests.processes.servers import PATIENCE, wait_for
from tests.processes.visitor import Visitor

PDF = "/lists/national/latest.pdf"


def count(site, marks):
    return len(list(site.home.glob(f"{marks}-*")))


def slow_down_pdfs(site):
    site.environment["DJANGO_SETTINGS_MODULE"] = "tests.processes.slow_pdf"
    (site.home / "pdf-held").touch()


def serve_with_slow_pdfs(site):
    slow_down_pdfs(site)
    return site.serve()


def check_that_32_readers_share_one_build(site, address):
    with ThreadPoolExecutor(32) as readers:
        answers = [readers.submit(Visitor(address).get, PDF) for _ in range(32)]
        wait_for(lambda: count(site, "reader") == 32, "all readers to wait")
        assert Visitor(address).get("/").status == 200
        (site.home / "pdf-held").unlink()
    assert {(each.result().status, each.result().text[:4]) for each in answers} == {(200, "%PDF")}
    assert count(site, "build") == 1
    assert "Traceback" not in site.logs()


@pytest.mark.parametrize("publishing", [False, True])
def test_32_readers_of_one_pdf_cost_one_build_while_the_home_page_answers(install, publishing):
    site = install("records")
    brake = Brake(site)
    if publishing:
        brake.set(STORES_AN_EDITION)
    else:
        site.run("run_due")
    address = serve_with_slow_pdfs(site)
    if publishing:
        brake.wait()
    check_that_32_readers_share_one_build(site, address)


def test_one_process_of_gunicorn_has_room_for_all_32_readers(install):
    """Gunicorn does not deal readers out evenly, so one process may get them all."""
    site = install("records")
    slow_down_pdfs(site)
    check_that_32_readers_share_one_build(site, site.start_gunicorn("--workers", "1"))


def test_a_flood_of_different_files_is_built_one_at_a_time_and_leaves_the_site_up(install):
    site = install("records")
    address, too_many = serve_with_slow_pdfs(site), 8
    with ThreadPoolExecutor(DOWNLOAD_SEATS + too_many) as readers:
        answers = [
            readers.submit(Visitor(address).get, f"{PDF}?region={number}")
            for number in range(DOWNLOAD_SEATS + too_many)
        ]
        first = islice(as_completed(answers, PATIENCE), too_many)
        assert {each.result().status for each in first} == {503}
        assert Visitor(address).get("/").status == 200
        assert wait_for(lambda: count(site, "build"), "a build") == 1
        (site.home / "pdf-held").unlink()
    assert sum(each.result().status == 200 for each in answers) == DOWNLOAD_SEATS
    assert site.count("public_builtfile") == 0
