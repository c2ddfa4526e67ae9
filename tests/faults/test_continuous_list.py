from tests.processes import evenings


def test_accepting_a_report_wakes_the_threads_of_serve(install):
    site = install("tables")
    site.call(evenings.start_club)
    site.call(evenings.accept_and_wait, True)
    assert site.count("lists_edition") == 1


def test_accepting_a_report_wakes_a_worker_with_no_beat(install, redis_server):
    site = install("tables")
    site.call(evenings.start_club)
    site.environment["REDIS_URL"] = redis_server.url
    site.start_service("worker", "--concurrency", "1")
    site.call(evenings.accept_and_wait, False)
    assert site.count("lists_edition") == 1


def test_results_that_are_added_at_once_are_each_rated_once(install):
    site = install("tables")
    site.call(evenings.start_club)
    site.call(evenings.add_results_at_once, 4)
    assert (site.count("lists_edition"), site.count("lists_ratedgame")) == (4, 4)
    assert ",1564," in site.run("export_list", "--list", "club")
    assert "1 of 1 editions agree" in site.run("verify")
