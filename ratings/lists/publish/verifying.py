"""Check that each published edition follows from its stored inputs."""

import zipfile
import zlib
from dataclasses import dataclass, field

from ratings.lists.compute.computing import compute
from ratings.lists.compute.entries import Entries
from ratings.lists.compute.inputs import Inputs
from ratings.lists.models import Edition, RatingList
from ratings.lists.openings import opening_edition
from ratings.lists.publish.corrections import PendingCorrection, pending_corrections
from ratings.words import Message, Refusal, say


@dataclass
class Verification:
    checked: int = 0
    faults: list[Message] = field(default_factory=list)
    pending: list[PendingCorrection] = field(default_factory=list)


def verify() -> Verification:
    verdict = Verification()
    for rating_list in RatingList.objects.all():
        editions = list(Edition.objects.of(rating_list).current())
        if (opening := opening_edition(rating_list)) and opening not in editions:
            editions.append(opening)
        faults = [
            say("{edition} differs: {fault}", edition=str(edition), fault=fault)
            for edition in editions
            if (fault := _fault_of(edition))
        ]
        verdict.checked += len(editions)
        verdict.faults += faults
        if not faults:
            verdict.pending += pending_corrections(rating_list)
    return verdict


def _fault_of(edition: Edition) -> Message | None:
    if Entries.read(edition).digest() != edition.digest:
        return say("Its stored entries do not give its digest.")
    try:
        stored = Edition.objects.values_list("record__inputs", flat=True).get(pk=edition.pk)
        inputs = Inputs.from_bytes(bytes(stored or b""))
    except (zipfile.BadZipFile, zlib.error):
        return say("Its stored inputs are damaged.")
    except Refusal as refusal:
        return refusal.message
    if compute(inputs).digest != edition.digest:
        return say("Computing it again from its inputs gives other figures.")
    return None
