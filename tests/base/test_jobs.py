import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connection, transaction

from ratings.base.jobs import job_task, job_waits, run_waiting_jobs, start_job
from ratings.base.locks import try_lock
from ratings.base.models import Job, Upload
from ratings.words import Message, Refusal
from tests.base.elsewhere import elsewhere
from tests.paths import ROOT

pytestmark = pytest.mark.django_db(transaction=True)
TITLE = Message("Adding")


@job_task("tests.add")
def add(job, a, b):
    return a + b


@job_task("tests.refuse")
def refuse(job):
    raise Refusal(Message("Give a reason."))


@job_task("tests.divide_by_zero")
def divide_by_zero(job):
    return 1 / 0


@job_task("tests.return_a_set")
def return_a_set(job):
    return {1}


@job_task("tests.lose_the_database")
def lose_the_database(job):
    raise OperationalError("server closed the connection")


@job_task("tests.fill_the_disk")
def fill_the_disk(job):
    with transaction.atomic(), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
        (pages,) = cursor.execute("PRAGMA page_count").fetchone()
        cursor.execute(f"PRAGMA max_page_count = {pages + 20}")
        Upload.store("large", bytes(4096 * pages + 1_000_000))


def finished(task, **arguments):
    job = start_job(task, TITLE, None, **arguments)
    run_waiting_jobs()
    job.refresh_from_db()
    return job


@pytest.fixture
def officer():
    return User.objects.create_user("officer", "officer@example.org", is_staff=True)


def test_a_job_runs_once_and_keeps_its_result():
    job = finished(add, a=2, b=3)
    run_waiting_jobs()
    job.refresh_from_db()
    assert (job.state, job.result, job.percent, job.attempts) == ("done", 5, 100, 1)


def test_a_refusal_is_kept_for_the_user_and_mails_nobody(officer, mailoutbox):
    job = finished(refuse)
    assert (job.state, str(Message.from_json(job.problem))) == ("refused", "Give a reason.")
    assert mailoutbox == []


@pytest.mark.parametrize("task", [divide_by_zero, return_a_set])
def test_a_fault_mails_staff_and_the_next_job_still_runs(task, officer, mailoutbox):
    start_job(task, TITLE, None)
    finished(add, a=1, b=1)
    assert [job.state for job in Job.objects.order_by("id")] == ["failed", "done"]
    assert [(m.to, m.subject) for m in mailoutbox] == [([officer.email], "A job failed: Adding")]


def test_a_job_that_keeps_being_cut_short_is_given_up_after_three_tries(officer, mailoutbox):
    job = start_job(lose_the_database, TITLE, None)
    states = []
    for _ in range(4):
        run_waiting_jobs()
        job.refresh_from_db()
        states.append(job.state)
    assert states == ["running", "running", "running", "failed"]
    assert [mail.body for mail in mailoutbox] == ["It was cut short 3 times."]


def test_a_full_disk_is_named_at_once(officer, mailoutbox):
    job = finished(fill_the_disk)
    connection.close()  # which ends the limit
    assert (job.state, job.attempts, Upload.objects.count()) == ("failed", 1, 0)
    assert "disk is full" in str(Message.from_json(job.problem))
    assert ["disk is full" in mail.body for mail in mailoutbox] == [True]


def test_a_job_that_another_process_holds_is_left_alone():
    job = start_job(add, TITLE, None, a=1, b=1)
    with try_lock(f"job-{job.pk % 64}"):
        elsewhere(run_waiting_jobs)
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("waiting", 0)


def test_workers_hear_of_a_job_after_the_commit_and_cannot_break_it():
    calls = []

    def broken_broker(**signal):
        calls.append(signal["sender"])
        raise ConnectionError

    job_waits.connect(broken_broker)
    try:
        with transaction.atomic():
            start_job(add, TITLE, None, a=1, b=1)
            assert calls == []
    finally:
        job_waits.disconnect(broken_broker)
    assert calls == [Job]
    assert Job.objects.get().state == "waiting"


def test_a_worker_imports_every_module_that_registers_a_task(settings):
    files = (
        path for path in (ROOT / "ratings").rglob("*.py") if "\n@job_task(" in path.read_text()
    )
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files}
    assert modules == set(settings.JOB_MODULES)
