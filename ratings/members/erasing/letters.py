"""Find and remove the disputes that a person opened, and the mail that names them."""

from collections.abc import Iterable, Iterator

from django.db.models import Q

from ratings.base.bulk import batches
from ratings.base.models import Mail
from ratings.members.erasing.identity import Person
from ratings.members.erasing.traces import Kind, Place, Trace
from ratings.names.mentions import BLOT
from ratings.tournaments.models import Dispute


def find_disputes(person: Person) -> Iterator[Trace]:
    disputes = Dispute.objects.order_by("pk").values_list("pk", "name", "email")
    for key, name, email in disputes.iterator():
        sender = f"{name} <{email}>"
        if verdicts := [verdict for _, verdict in person.mentions(sender)]:
            best = max(verdicts, key=lambda verdict: verdict.sure)
            yield Trace(Kind.DISPUTE, sender, best, places=[Place(Dispute._meta.label_lower, key)])


def empty_disputes(traces: Iterable[Trace]) -> None:
    """Empty the disputes, and delete all mail about them and to their senders."""
    for dispute in Dispute.objects.filter(pk__in=[trace.places[0].key for trace in traces]):
        mail = Q(topic=f"dispute:{dispute.pk}")
        Mail.objects.filter(mail | Q(to__iexact=dispute.email) if dispute.email else mail).delete()
        Dispute.objects.filter(pk=dispute.pk).update(name=BLOT, email="", text=BLOT, answer="")


def find_mail(person: Person) -> list[Trace]:
    """Return a trace for each subject and mention, so that a mail to many is one trace."""
    traces: dict[tuple[str, str, bool], Trace] = {}
    rows = Mail.objects.order_by("pk").values_list("pk", "subject", "body", "to", "problem")
    for key, *texts in rows.iterator():
        found = [(text, *each) for text in map(str, texts) for each in person.mentions(text)]
        if found:
            text, mention, verdict = max(found, key=lambda each: each[2].sure)
            new = Trace(Kind.MAIL, text, verdict, mention)
            trace = traces.setdefault((texts[0], new.quote()[1], verdict.sure), new)
            trace.places.append(Place(Mail._meta.label_lower, key))
    return list(traces.values())


def delete_mail(traces: Iterable[Trace]) -> None:
    for keys in batches(place.key for trace in traces for place in trace.places):
        Mail.objects.filter(pk__in=keys).delete()
