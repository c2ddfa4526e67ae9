from datetime import date

import pytest

from benchmarks.matching import Trial
from benchmarks.namesakes import open_national
from ratings.formats.event import Entrant, Event, Pairing
from ratings.players.models import Player
from ratings.reports.accepting import accept_report
from ratings.reports.details import set_details
from ratings.reports.doubts import answer_doubts
from ratings.reports.previewing import preview
from ratings.tournaments.models import Participant
from ratings.words import Refusal
from tests.builders import member, open_with
from tests.reports.sending import DAY, accepted, draft, draft_of, standing, texts

pytestmark = pytest.mark.usefixtures("national")


def report_of(*entrants, day=DAY, rounds=None):
    """Each entrant beats one guest, in a round of their own unless `rounds` says otherwise."""
    last = len(entrants)
    rounds = rounds or range(1, last + 1)
    pairings = [Pairing(at, last, 2, 0, round=number) for at, number in enumerate(rounds)]
    everyone = [*entrants, Entrant("Zwijsen, Visitor")]
    event = Event("trf", "Open", start=day, end=day, entrants=everyone, pairings=pairings)
    return draft_of(event, None)


def matched(name="", **details):
    return preview(report_of(Entrant(name, **details))).matches[0]


def suggested(match):
    assert match.decision == "doubt"
    return [candidate.player.key for candidate in match.candidates]


@pytest.mark.parametrize("name", ["Van Aerden, Zoë", "zoe van aerden", "VANAERDEN Zoe"])
def test_a_unique_name_links_however_it_is_typed(name):
    zoe = member("Van Aerden, Zoë")
    assert matched(name).key == zoe.pk


@pytest.mark.parametrize("name", ["Zoë Van Aerden (1700)", "Van Aerden, Zoë 1700"])
def test_a_member_with_a_number_after_the_name_is_a_doubt_and_no_guest(name):
    zoe = member("Van Aerden, Zoë")
    assert suggested(matched(name)) == [zoe.pk]


def test_an_id_alone_decides_and_an_unknown_one_is_an_error_with_its_line(members):
    found = preview(draft("2024-02-10,1,1,2,1-0", "2024-02-10,1,3,77,1-0"))
    assert [match.key for match in found.matches] == [*(p.pk for p in members[:3]), None]
    assert texts(found.errors).startswith("Line 3: Nobody has the id 77.")


def test_a_name_cell_that_is_an_id_is_that_member():
    lotte = member("Aerden, Lotte", "B123")
    assert matched("B123").key == lotte.pk


def test_an_id_is_checked_against_name_and_birth_year():
    lotte = member("Aerden, Lotte", "10", birth_year=1990)
    karel = member("Brouwels, Karel", "11")
    assert matched("Aerden, Lote", member_id="10").key == lotte.pk
    assert suggested(matched("Aerden, Lotte", member_id="10", birth_year=2015)) == [lotte.pk]
    assert suggested(matched("Corbeel, Nadia", member_id="10")) == [lotte.pk]
    crossed = matched("Brouwels, Karel", member_id="10")
    assert set(suggested(crossed)) == {karel.pk, lotte.pk}
    assert str(crossed.reason) == "The id belongs to Aerden, Lotte."


def test_swapped_digits_link_only_with_a_warning_and_with_enough_to_go_by():
    lotte = member("Aerden, Lotte", "12345", birth_year=1990)
    member("Brouwels, Karel", "12354")
    found = preview(report_of(Entrant("Aerden, Lotte", "12354", birth_year=1990)))
    assert found.matches[0].key == lotte.pk
    assert "Two digits of the id are swapped" in texts(found.warnings)
    assert matched("Aerden, Lotte", member_id="12354").key == lotte.pk
    assert suggested(matched("Aerdem, Lotte", member_id="12354"))[0] == lotte.pk
    assert matched("Aerden, Lotte", member_id="13245").key == lotte.pk
    assert suggested(matched("Aerden, Lotte", member_id="99999")) == [lotte.pk]


@pytest.mark.parametrize(("ids", "kind"), [(("7", "8"), "member"), (("8", "900"), "fide")])
def test_the_kind_of_id_is_found_from_the_whole_file(ids, kind):
    lotte = member("Aerden, Lotte", "7", fide_id="8")
    karel = member("Brouwels, Karel", "8", fide_id="900")
    found = preview(
        report_of(*(Entrant(p.name, unsure_id=i) for p, i in zip((lotte, karel), ids, strict=True)))
    )
    assert found.id_kind == kind
    assert [match.key for match in found.matches] == [lotte.pk, karel.pk, None]


def test_ids_can_be_set_aside():
    lotte = member("Aerden, Lotte", "7")
    member("Brouwels, Karel", "8")
    report = report_of(Entrant("Aerden, Lotte", unsure_id="8"))
    assert preview(report).doubts
    set_details(report, id_kind="other")
    assert preview(report).matches[0].key == lotte.pk


@pytest.mark.parametrize("name", ["Aerdem, Lotte", "Aerden, Lotte Maria", "Lotte Aerdne"])
def test_a_slip_with_the_same_birth_year_suggests_the_record_first(name):
    member("Aerden, Lotte Marie")
    lotte = member("Aerden, Lotte", birth_year=1990)
    assert suggested(matched(name, birth_year=1990))[0] == lotte.pk


def test_a_slip_links_when_birth_year_and_rating_agree(national):
    lotte = member("Aerden, Lotte", birth_year=1990)
    open_with(national, {lotte: 1800})
    assert matched("Aerdem, Lotte", birth_year=1990, rating=1810).key == lotte.pk
    assert suggested(matched("Aerdem, Lotte", rating=1810)) == [lotte.pk]
    assert suggested(matched("Aerdem, Lotte", rating=1800)) == [lotte.pk]
    assert matched("Aerdem, Lotte", birth_year=1960, rating=1810).decision == "guest"


def test_the_very_rating_of_the_list_proves_a_slip_and_tells_namesakes_apart(national):
    lotte, father, son = member("Aerden, Lotte"), member("Boon, Jan"), member("Boon, Jan")
    open_with(national, {lotte: 1817, father: 1512, son: 1753})
    assert matched("Aerdem, Lotte", rating=1817).key == lotte.pk
    assert matched("Boon, Jan", rating=1753).key == son.pk
    assert suggested(matched("Boon, Jan", rating=1750)) == [son.pk, father.pk]


@pytest.mark.parametrize(("drift", "decision"), [(0, "doubt"), (90, "member")])
def test_another_rating_counts_where_a_large_field_has_the_lists(national, drift, decision):
    field = [member(f"Member {n}") for n in range(60)]
    open_with(national, dict.fromkeys([*field, member("Aerden, Lotte")], 1600))
    others = [Entrant(each.name, rating=1600 + drift) for each in field]
    found = preview(report_of(Entrant("Aerden, Lotte", rating=1700), *others))
    assert [match.decision for match in found.matches[:61]] == [decision, *["member"] * 60]


def test_a_particle_is_not_a_surname_that_was_cut_off(national):
    wolk, dekkerman = member("De Wolk, Teun"), member("Dekkerman, Teun")
    open_with(national, {wolk: 1500, dekkerman: 1480, member("Vanille, Guus"): 1700})
    assert matched("De Wolk, Teun", rating=1500).key == wolk.pk
    assert matched("Van Kersen, Guus", rating=1710).decision == "guest"


@pytest.mark.parametrize(
    ("on_record", "in_file"),
    [
        ("Kuznetzov, Evgeni", "Kuznetsov, Yevgeny"),
        ("Aerden, Charlotte", "Lotte Aerden"),
        ("Van den Berg, Jan", "Jan vd Berg"),
        ("Vandenbroecke, Filip", "Van den Broeke, Philippe"),
        ("Müller, Jürgen", "Mueller, Juergen"),
        ("Claes, Matthias", "Klaas, Mathias"),
    ],
)
def test_a_name_close_to_a_members_is_a_question_unless_a_fact_rules_it_out(on_record, in_file):
    player = member(on_record, birth_year=1990)
    assert suggested(matched(in_file)) == [player.pk]
    assert matched(in_file, birth_year=1960).decision == "guest"


def test_a_relative_is_a_guest():
    member("Aerden, Lotte")
    assert matched("Aerden, Karel").decision == "guest"


def test_namesakes_need_more_than_a_name(national):
    father = member("Aerden, Jan", birth_year=1960, club="101")
    son = member("Aerden, Jan", birth_year=1992, club="202")
    open_with(national, {father: 1500, son: 1750})
    assert suggested(matched("Aerden, Jan")) == [father.pk, son.pk]
    assert suggested(matched("Aerden, Jan", club="202")) == [son.pk, father.pk]
    assert matched("Aerden, Jan", club="202", rating=1740).key == son.pk
    assert matched("Aerden, Jan", birth_year=1960).key == father.pk


@pytest.mark.parametrize("child", [{}, {"birth_year": 2016}, {"rating": 1150}])
def test_a_child_is_not_linked_to_an_inactive_master(national, child):
    master = member("Aerden, Jan")
    open_with(national, {master: {"rating": 2400, "games": 900, "last_played": date(2003, 5, 1)}})
    match = matched("Aerden, Jan", **child)
    assert suggested(match) == [master.pk]
    assert "2400" in str(match.reason)


def test_an_active_master_links_by_name_except_among_beginners(national):
    master = member("Aerden, Jan")
    open_with(national, {master: 2400})
    assert matched("Aerden, Jan").key == master.pk
    field = [Entrant(name, rating=1150) for name in ("Kinds, Mia", "Kleins, Bo")]
    assert suggested(preview(report_of(Entrant("Aerden, Jan"), *field)).matches[0]) == [master.pk]


def test_one_name_without_an_id_in_a_field_with_ids_is_a_doubt():
    lotte = member("Aerden, Lotte", "100")
    field = [Entrant(member(f"Member {n}", str(n)).name, str(n)) for n in range(1, 21)]
    assert suggested(preview(report_of(Entrant(lotte.name), *field)).matches[0]) == [lotte.pk]


def test_names_one_initial_apart_are_never_linked():
    orlov = member("Орлов А.", birth_year=1990)
    assert suggested(matched("Орлов Б.", birth_year=1990)) == [orlov.pk]
    assert matched("Орлов А.").key == orlov.pk


def test_a_merged_record_leads_on_and_an_erased_one_is_never_found():
    kept = member("Corbeel, Nadia", "1")
    member("Dumoulin, Nadia", "2", merged_into=kept)
    member("Aerden, Lotte", "3", erased=True)
    assert matched(member_id="2").key == matched("Dumoulin, Nadia").key == kept.pk
    assert matched("Dumoulin, Nadia", member_id="2").key == kept.pk
    assert matched("Aerden, Lotte").decision == "guest"
    assert matched(member_id="3").decision == "unknown"


def test_a_settled_spelling_is_remembered_once_its_report_is_accepted():
    lotte = member("Aerden, Lotte")
    report = report_of(Entrant("Aarden, Lotte"))
    answer_doubts(report, {0: lotte.pk})
    assert matched("Lotte Aarden").decision == "doubt"
    accept_report(report, None)
    assert matched("Lotte Aarden").key == lotte.pk


def test_settling_namesakes_holds_for_that_tournament_only():
    member("Aerden, Jan", "1")
    son = member("Aerden, Jan", "2")
    first = draft("2024-02-10,1,Jan Aerden,Ann Visitor,1-0")
    answer_doubts(first, {0: son.pk})
    accept_report(first, None)
    later = "2024-02-17,2,Jan Aerden,Bob Stranger,1-0"
    assert preview(draft(later, tournament=first.tournament, partial=True)).matches[0].key == son.pk
    assert preview(draft(later, file="Other.csv")).doubts


def test_a_choice_against_the_file_is_a_warning(members):
    report = draft("2024-02-10,1,1,2,1-0")
    answer_doubts(report, {0: members[4].pk})
    assert "whom the file does not suggest" in texts(preview(report).warnings)
    answer_doubts(report, {0: None})
    assert preview(report).is_clean


@pytest.mark.parametrize("choices", [{9: "guest"}, {0: "doubt"}, {0: 10**30}, {0: 999}, {0: "new"}])
def test_a_choice_that_cannot_be_is_refused(members, choices):
    with pytest.raises(Refusal):
        answer_doubts(draft("2024-02-10,1,1,2,1-0"), choices)


def test_two_spellings_of_one_person_become_one_participant():
    member("Aerden, Zoë")
    report = report_of(Entrant("Aerden, Zoë"), Entrant("Aerden, Zoe"))
    assert "count as one person" in texts(preview(report).warnings)
    accept_report(report, None)
    assert Participant.objects.count() == 2
    assert standing() == [("1", "Zwijsen, Visitor", 2)] * 2


def test_two_entrants_in_one_round_are_not_one_member_by_name():
    member("Aerden, Zoë")
    report = report_of(Entrant("Aerden, Zoë"), Entrant("Aerden, Zoe"), rounds=(1, 1))
    assert len(preview(report).doubts) == 2


def test_a_player_cannot_meet_their_merged_self(members):
    member("Aerden, L.", "9", merged_into=members[0])
    assert "Line 2" in texts(preview(draft("2024-02-10,1,1,9,1-0")).errors)


def test_a_new_player_is_made_once_though_two_reports_ask(members):
    reports = [draft(f"2024-02-{day},1,1,Nora Nieuwland,1-0") for day in (10, 17)]
    for report in reports:
        answer_doubts(report, {1: "new"})
    assert not preview(reports[0]).is_clean
    for report in reports:
        accept_report(report, None, member_from=date(2024, 3, 1))
    nora = Player.objects.get(name="Nora Nieuwland")
    assert (nora.member_id, nora.memberships.get().start) == ("6", date(2024, 3, 1))
    assert standing() == [("1", "6", 2)] * 2


def test_matching_takes_no_query_for_each_entrant(members, django_assert_max_num_queries):
    accepted("2024-02-10,1,1,2,1-0")
    report = draft(*(f"2024-02-10,{n},1,Guest {n},1-0" for n in range(1, 200)), file="Big.csv")
    with django_assert_max_num_queries(60):
        assert len(preview(report).matches) == 200


def test_careless_reports_are_mostly_linked_and_never_wrongly():
    trial = Trial(scale=0.05)
    open_national(trial.members)
    for line in trial.run():
        assert line["linked_percent"] >= (80 if "40 off" in line["work"] else 95)
        assert line["wrong_links"] == 0


def test_a_typo_that_is_another_family_s_name_is_a_question(national):
    jan = member("Peeters, Jan", birth_year=1980)
    open_with(national, {jan: 1712})
    assert matched("Peters, Jan", birth_year=1980, rating=1698).key == jan.pk
    member("Peters, Mieke")
    assert suggested(matched("Peters, Jan", birth_year=1980, rating=1698)) == [jan.pk]
    assert matched("Peters, Jan", birth_year=1980, rating=1712).key == jan.pk
    assert matched("Peetesr, Jan", birth_year=1980, rating=1698).key == jan.pk


def test_a_full_name_is_a_question_about_a_first_name_unless_members_come_by_id(members):
    jan = member("Jan", "9")
    assert suggested(matched("Verbeek, Jan")) == [jan.pk]
    found = preview(draft("2024-02-10,1,1,2,1-0", "2024-02-10,1,3,Jan Verbeek,1-0"))
    assert found.matches[-1].decision == "guest"
