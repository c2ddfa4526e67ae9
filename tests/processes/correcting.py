"""A job that publishes corrections, for the tests that kill its worker."""

import threading

from ratings.base.jobs import job_task, start_job
from ratings.lists.models import RatingList
from ratings.lists.publish.corrections import publish_corrections
from ratings.words import Message


@job_task("tests.correct")
def correct(job):

    return len(publish_corrections(RatingList.objects.get(), "A result was reversed.", None))


def start_correction():

    start_job(correct, Message("Correcting"), None)
    for thread in threading.enumerate():  # A web process would live on while it calls a worker.
        if thread.daemon and thread.name == "wake a worker":
            thread.join()
