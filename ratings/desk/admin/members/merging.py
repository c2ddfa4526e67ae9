"""The pages for likely duplicates, merging and undoing a merge."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.members.comparing import described, side_by_side
from ratings.desk.admin.members.moves import in_use
from ratings.desk.jobs.members import find_duplicates
from ratings.desk.kit.desk_admin import ButtonPage, DeskAdmin, FormPage, Page
from ratings.desk.kit.forms import ReasonForm, autocomplete
from ratings.desk.kit.pages import result_of, run_as_job, tell, url_of, user_of
from ratings.members.duplicates import DuplicateSign, mark_namesakes
from ratings.members.merging import merge_players, undo_merge
from ratings.players.models import Membership, Namesakes, Player
from ratings.web.paging import counted_page
from ratings.words import say

PERMISSION = "players.merge_players"
PAIRS_A_PAGE = 20
WHY = {
    DuplicateSign.FIDE_ID: _("The same FIDE id"),
    DuplicateSign.NAME_AND_YEAR: _("The same name and birth year"),
    DuplicateSign.NEAR_NAME_AND_YEAR: _("The same birth year, and nearly the same name"),
    DuplicateSign.NAME: _("The same name, and a birth year is missing"),
}


class OtherRecordForm(forms.Form):
    other = autocomplete(Membership, "player", label=_("The other record of this person"))


class MergeForm(ReasonForm):
    survivor = forms.ModelChoiceField(
        Player.objects.none(),
        label=_("Which id and name go on?"),
        widget=forms.RadioSelect,
        help_text=_("If both have a rating, the chosen record keeps its own."),
    )
    field_order = ["survivor", "reason"]

    def __init__(self, *args: Any, keys: list[int], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["survivor"].queryset = Player.objects.filter(pk__in=keys).order_by("pk")  # type: ignore[attr-defined]


class MergePages(DeskAdmin):
    @Page("duplicates/", PERMISSION, _("Find duplicates"))
    def find_duplicates(self, request: HttpRequest) -> FormPage:
        return ButtonPage(
            lambda: run_as_job(request, find_duplicates, say("Looking for duplicates")),
            button=_("Look for them"),
            intro=_("This compares names, birth years and FIDE ids, and changes nothing."),
        )

    @Page("duplicates/<int:job>/", PERMISSION, readers="base.view_job")
    def duplicates(self, request: HttpRequest, job: int) -> HttpResponse:
        result = result_of(find_duplicates, job).result
        if request.method == "POST":
            sent = (request.POST.get(name, "") for name in ("one", "other"))
            first, second = (self.record_or_404(request, key) for key in sent)
            tell(request, mark_namesakes(first, second, user_of(request)))
            return HttpResponseRedirect(request.get_full_path())
        shown = counted_page(request, _still_open(result["pairs"]), PAIRS_A_PAGE)
        players = described([key for _, *keys in shown for key in keys])
        pairs = [
            {
                "why": WHY[DuplicateSign(sign)],
                "players": (players[one], players[other]),
                "rows": side_by_side(players[one], players[other]),
            }
            for sign, one, other in shown
        ]
        return self.show(
            request,
            "admin/desk/duplicates.html",
            _("Likely duplicates"),
            pairs=pairs,
            page=shown,
            left_out=result["count"] - len(result["pairs"]),
        )

    @Page("<pk>/merge/", PERMISSION, _("Merge"), in_use)
    def merge(self, request: HttpRequest, player: Player) -> FormPage:
        return FormPage(
            OtherRecordForm,
            lambda data: HttpResponseRedirect(f"{request.path}{data['other'].pk}/"),
            button=_("Compare the two"),
        )

    @Page("<pk>/merge/<other>/", PERMISSION)
    def merge_with(self, request: HttpRequest, player: Player, other: str) -> FormPage:
        twin = self.record_or_404(request, other)
        keys = [player.pk, twin.pk]

        def act(data: dict[str, Any]) -> HttpResponse:
            survivor, record = (player, twin) if data["survivor"] == player else (twin, player)
            tell(request, merge_players(survivor, record, data["reason"], user_of(request)))
            return HttpResponseRedirect(url_of(survivor))

        players = described(keys)
        both = [players[key] for key in keys]
        return FormPage(
            partial(MergeForm, keys=keys),
            act,
            title=_("Merge"),
            initial={"survivor": min(keys)},
            template="admin/desk/merge.html",
            pair={"players": both, "rows": side_by_side(*both)},
        )

    @Page(
        "<pk>/unmerge/",
        PERMISSION,
        _("Undo the merge"),
        lambda p: p.merged_into_id and not p.erased,
    )
    def unmerge(self, request: HttpRequest, record: Player) -> FormPage:
        return FormPage(
            ReasonForm,
            lambda data: undo_merge(record, data["reason"], user_of(request)),
            intro=_(
                "This record gets back all that it brought, with any transfer, renewal or lapse "
                "of its membership since. Tournaments that came in after the merge stay where "
                "they are."
            ),
        )


def _still_open(pairs: list[list[int]]) -> list[list[int]]:
    keys = {key for _, *pair in pairs for key in pair}
    live = set(
        Player.objects.filter(pk__in=keys, erased=False, merged_into=None).values_list(
            "pk", flat=True
        )
    )
    namesakes = set(Namesakes.objects.filter(first__in=keys).values_list("first", "second"))
    return [
        each for each in pairs if live.issuperset(each[1:]) and tuple(each[1:]) not in namesakes
    ]
