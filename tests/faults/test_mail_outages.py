"""Real processes and a real mail server, which hangs, or sees its sender killed."""

from ratings.base.mail import Letter, queue_letters
from tests.processes.records import ORGANISER, PASSWORD, TODAY, games_file
from tests.processes.servers import wait_for

READERS = [f"reader{number}@example.org" for number in range(20)]
WAITING = "base_mail WHERE state = 'waiting'"


def queue_for_readers():
    queue_letters(Letter(reader, "News", "News") for reader in READERS)


def site_with_mail(install, contents, mail_server):
    site = install(contents)
    site.environment["EMAIL_URL"] = mail_server.url
    site.call(queue_for_readers)
    return site


def test_a_killed_sender_repeats_only_the_mail_in_flight(install, mail_server):
    site = site_with_mail(install, "tables", mail_server)
    mail_server.hangs_after.add(READERS[7])
    sender = site.start_command("run_due")
    sender.wait_until(lambda: mail_server.hanging, "the eighth mail")
    sender.kill_with_children()
    mail_server.hangs_after.clear()
    wait_for(lambda: site.run("run_due") and not site.count(WAITING), "the rest")
    assert mail_server.recipients == READERS[:8] + READERS[7:]
    assert mail_server.received[7]["Message-ID"] == mail_server.received[8]["Message-ID"]


def test_no_page_or_upload_waits_for_a_server_that_hangs(install, mail_server):
    site = site_with_mail(install, "records", mail_server)
    mail_server.hangs_before.add(READERS[0])
    visitor = site.visit()
    wait_for(lambda: mail_server.hanging, "the first mail")
    visitor.sign_in(ORGANISER, PASSWORD)
    assert (
        "on its way"
        in visitor.post("/account/password/forgotten/", email="organiser@example.org").text
    )
    large = games_file("Large open", TODAY) + b"\n" * 300_000  # so that a job reads it
    assert "Large open" in visitor.upload("large.csv", large).text
    assert site.count("base_job WHERE state = 'done'") >= 1
    # The sender is still at its first try.
    assert (mail_server.received, site.count("base_mail WHERE attempts > 0")) == ([], 0)

    mail_server.hangs_before.clear()
    wait_for(lambda: not site.count(WAITING), "all mail")
    got = [to for to in mail_server.recipients if to != "officer@example.org"]
    assert got == [READERS[0], "organiser@example.org", *READERS[1:]]


def test_celery_sends_without_taking_up_its_only_worker(install, mail_server, redis_server):
    site = site_with_mail(install, "tables", mail_server)
    site.environment["REDIS_URL"] = redis_server.url
    mail_server.hangs_before.add(READERS[0])
    site.start_service("worker", "--concurrency", "1")
    site.start_service("beat")
    wait_for(lambda: mail_server.hanging, "the first mail")
    site.query("DELETE FROM base_lastrun")
    wait_for(lambda: site.count("base_lastrun"), "another run")
    assert site.count("base_mail WHERE attempts > 0") == 0

    mail_server.hangs_before.clear()
    wait_for(lambda: not site.count(WAITING), "all mail")
    assert [to for to in mail_server.recipients if to in READERS] == READERS
