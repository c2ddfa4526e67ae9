"""What `1.0.0-rule-changes.backup` holds after the upgrade. It runs inside an installation."""

import json
from datetime import date

from django.contrib.auth.models import User
from django.test import Client

from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Change, Job
from ratings.desk.pending_corrections import correction_status
from ratings.lists.marks import marks_on_draft, marks_on_published
from ratings.lists.models import Adjustment, Conversion, RatingList
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.conversions import outdated_conversions
from ratings.players.models import Player
from tests.builders import APRIL, OCTOBER, play


def print_facts():
    lists = {each.slug: each for each in RatingList.objects.all()}
    facts = {"causes": [str(change).strip() for change in correction_status().causes()]}
    Change.objects.all().delete()
    conversions = Conversion.objects.values_list("rating_list__slug", "old", "withdrawn")
    verdict = verify()
    facts |= {
        "conversions": sorted(conversions),
        "unlinked": Adjustment.objects.filter(conversion=None).count(),
        "exempt": list(Adjustment.objects.filter(exempts=True).values_list("rating_list__slug")),
        "faults": len(verdict.faults) + len(verdict.pending),
        "outdated": len(outdated_conversions(lists["national"])),
        "marked": sorted({mark.rating_list.slug for mark in marks_on_published()}),
        "draft is old": marks_on_draft(lists["chess"]).exists(),
        "rules chosen": lists["national"].rules.filter(chosen=True).exists(),
        "scoring": lists["chess"].category.scoring,
    }
    run_waiting_jobs()
    officer = Client(SERVER_NAME="localhost")
    officer.force_login(User.objects.get())
    facts["jobs"] = [
        (job.state, officer.get(f"/admin/base/job/{job.pk}/change/", follow=True).status_code)
        for job in Job.objects.all()
    ]
    ann, bo, _ = Player.objects.order_by("pk")
    play(ann, bo, 1, date(2024, 3, 11))
    for slug in ("national", "again", "exempt", "back", "off", "waiting"):
        (edition,) = publish(lists[slug], OCTOBER if slug == "national" else APRIL)
        facts[f"list {slug}"] = [entry.rating for entry in edition.entries.order_by("player")]
    facts["pending afterwards"] = len(verify().pending)
    print(json.dumps(facts))
