"""All of a report's doubts, side by side."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from ratings.accounts.roles import signed_in
from ratings.organisers.access import with_changeable_report
from ratings.organisers.questions import (
    A_PAGE,
    Answers,
    kinds_of_question,
    questions_on,
    read_answers,
)
from ratings.reports.doubts import answer_doubts, questions_fingerprint, settle_the_rest
from ratings.reports.matching.match import Decision
from ratings.reports.name_mask import NameMask
from ratings.reports.reviewing import review_report
from ratings.tournaments.models import Report
from ratings.web.forms import refusals_shown
from ratings.web.parameters import number_in, text_in


@with_changeable_report
def doubts(request: HttpRequest, report: Report) -> HttpResponse:
    """Show and save the questions. Pages start at a file row, so answering some skips none."""
    if not report.is_open:
        return redirect("report", report.pk)
    user = signed_in(request)
    answers = read_answers(request.POST.dict(), user)
    if request.POST.get("rest") in (Decision.GUEST, Decision.NEW) and not answers.searches:
        return _settle_the_rest(request, report, answers)
    if request.method == "POST":
        with refusals_shown(request):
            answer_doubts(report, answers.choices, user)
            if not answers.searches:
                return _onward(request, report)
    found = review_report(report)
    kinds = kinds_of_question(found)
    kind = _kind(request)
    first = number_in(request, "from") or 1
    ahead = [match for match in kinds[kind] if match.entrant >= first - 1]
    number = number_in(request, "player")
    alone = found.matches[number - 1 : number] if number else []
    shown = alone or ahead[:A_PAGE]
    questions = questions_on(found, shown, answers.searches, user)
    mask = NameMask.of_review(user, found, (c.player.key for q in questions for c in q.found))
    for question in questions:
        question.reason = mask.in_message(question.reason)
    starts = [match.entrant + 1 for match in kinds[kind][::A_PAGE]]
    context = {
        "report": report,
        "questions": questions,
        "hidden": mask.hidden_ids,
        "counts": {name: len(matches) for name, matches in kinds.items()},
        "kind": "" if alone else kind,
        "next": ahead[A_PAGE].entrant + 1 if ahead[A_PAGE:] and not alone else "",
        "starts": starts if len(starts) > 1 and not alone else [],
        "current": max((start for start in starts if start <= first), default=min(starts or [0])),
        "left": len(kinds[kind]) if kind != "settled" and not alone else 0,
        "seen": questions_fingerprint(kinds[kind]),
        "searching": min(answers.searches, default=None),
    }
    return render(request, "organisers/doubts.html", context)


def _settle_the_rest(request: HttpRequest, report: Report, answers: Answers) -> HttpResponse:
    choice, guests = Decision(request.POST["rest"]), _kind(request) == "guests"
    with refusals_shown(request):
        seen, user = request.POST.get("seen", ""), signed_in(request)
        count = settle_the_rest(report, choice, seen, user, answers=answers.choices, guests=guests)
        if not count:
            messages.info(request, _("Nobody was left who could be settled in that way."))
        elif choice is Decision.GUEST:
            messages.success(request, _("Settled as guests: %(count)s.") % {"count": count})
        else:
            said = _("New players, who become members when the report is accepted: %(count)s.")
            messages.success(request, said % {"count": count})
        return redirect("report", report.pk)
    return redirect(request.get_full_path())


def _kind(request: HttpRequest) -> str:
    asked = text_in(request, "show")
    return asked if asked in ("guests", "settled") else "doubts"


def _onward(request: HttpRequest, report: Report) -> HttpResponse:
    if "stay" in request.POST:
        return redirect(request.get_full_path())
    if following := request.POST.get("next"):
        return redirect(f"{request.path}?{urlencode({'show': _kind(request), 'from': following})}")
    return redirect("report", report.pk)
