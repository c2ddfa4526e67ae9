"""Find and remove the disputes that a person opened, and the mail that names them."""

from collections.abc import Iterable, Iterator

from django.db.models import Q

from ratings.base.bulk import batches
from ratings.base.models import Mail
from ratings.following.models import Follow
from ratings.members.erasing.identity import OF_A_NAMESAKE, Person
from ratings.members.erasing.traces import Kind, Place, Trace
from ratings.names.mentions import BLOT
from ratings.tournaments.models import Dispute, Game

DISPUTE, MAIL = Dispute._meta.label_lower, Mail._meta.label_lower


def find_disputes(person: Person) -> Iterator[Trace]:
    """Yield a trace for each dispute, with all mail about it and to its sender."""
    namesakes = _disputes_of_namesakes(person)
    for key, name, email in Dispute.objects.order_by("pk").values_list("pk", "name", "email"):
        sender = f"{name} <{email}>"
        if verdicts := [verdict for _, verdict in person.mentions(sender)]:
            about = Q(topic=f"dispute:{key}") | (Q(to__iexact=email) if email else Q())
            mails = Mail.objects.filter(about).order_by("pk").values_list("pk", flat=True)
            places = [Place(DISPUTE, key), *(Place(MAIL, each) for each in mails)]
            verdict = OF_A_NAMESAKE if key in namesakes else max(verdicts, key=lambda v: v.sure)
            yield Trace(Kind.DISPUTE, sender, verdict, places=places)


def _disputes_of_namesakes(person: Person) -> set[int]:
    """Return the disputes of games that a namesake played, and the person did not."""
    if not person.namesake_keys:
        return set()
    disputes = Dispute.objects.filter(game__in=Game.objects.of_players(*person.namesake_keys))
    if person.keys:
        disputes = disputes.exclude(game__in=Game.objects.of_players(*person.keys))
    return set(disputes.values_list("pk", flat=True))


def _topics_of_namesakes(person: Person) -> set[str]:
    follows = Follow.objects.filter(player__in=person.namesake_keys).only("pk")
    disputes = (f"dispute:{key}" for key in _disputes_of_namesakes(person))
    return {*(each.topic for each in follows), *disputes}


def empty_disputes(traces: Iterable[Trace]) -> None:
    keys = [trace.places[0].key for trace in traces]
    Dispute.objects.filter(pk__in=keys).update(name=BLOT, email="", text=BLOT, answer="")


def find_mail(person: Person) -> list[Trace]:
    """Return a trace for each subject and mention, so that a mail to many is one trace."""
    traces: dict[tuple[str, str, bool], Trace] = {}
    namesakes = _topics_of_namesakes(person)
    rows = Mail.objects.order_by("pk").values_list(
        "pk", "topic", "subject", "body", "to", "problem"
    )
    for key, topic, subject, *others in rows.iterator():
        texts = [subject, *map(str, filter(None, others))]
        found = [(text, *each) for text in texts for each in person.mentions(text)]
        if found:
            text, mention, verdict = max(found, key=lambda each: each[2].sure)
            verdict = OF_A_NAMESAKE if topic in namesakes else verdict
            new = Trace(Kind.MAIL, text, verdict, mention)
            trace = traces.setdefault((subject, new.quote()[1], verdict.sure), new)
            trace.places.append(Place(MAIL, key))
    return list(traces.values())


def mail_of(traces: Iterable[Trace]) -> set[int]:
    return {place.key for trace in traces for place in trace.places if place.model == MAIL}


def delete_mail(traces: Iterable[Trace]) -> None:
    for keys in batches(mail_of(traces)):
        Mail.objects.filter(pk__in=keys).delete()
