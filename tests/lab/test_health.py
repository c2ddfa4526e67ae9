from ratings.lab.past import Past
from ratings.lab.studies.health import study_health
from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, member, open_with, play
from tests.lab.simulation import rows_of, said


def test_points_added_by_the_floor_the_recalculation_and_the_officer(national):
    sinking, rising, near, lucky = (member(name) for name in ("Sink", "Rise", "Near", "Luck"))
    open_with(national, {sinking: 1155, rising: 1500, near: 1200, lucky: 1700})
    play(sinking, 1155, 0)  # 1155 − 24 × 0.5 = 1143, which the floor raises by 7.
    for _ in range(26):  # 1500 + 26 × 12 = 1812, rated again as 92 %: 1500 + 401, so 89 more.
        play(rising, 1500, 2)
    national.adjustments.create(player=lucky, date=APRIL, rating=1730, reason="Appeal")
    publish(national, APRIL)

    document = study_health(Past.of(national))
    assert rows_of(document, "points_by_year") == [
        {"year": "2024", "floor": 7, "recalculation": 89, "adjustments": 30, "all_changes": 426}
    ]
    assert rows_of(document, "drift")[-1]["mean"] == (1150 + 1901 + 1200 + 1730) / 4
    findings = said(document)
    assert "Ranked players on the floor of 1150: 1 of 4. Within 50 points above it: 1." in findings
    assert "It takes 5 lists to tell drift from chance." in findings
    assert findings.count("There are too few games between the groups to tell.") == 2
