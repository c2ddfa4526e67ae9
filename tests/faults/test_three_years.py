import json

import pytest

from tests.faults import three_years

PUBLISHED = """
    SELECT date, substr(published_at, 1, 10) FROM lists_ratingdate
    JOIN lists_edition ON lists_edition.id = current_id WHERE NOT is_opening ORDER BY date
"""


@pytest.mark.slow
def test_three_years_with_nobody_signing_in(install):
    site = install("tables", "sqlite")
    site.environment["DAILY_BACKUP"] = ""
    site.patience *= 5
    seen = json.loads(site.call(three_years.live))

    def told(words):
        return [day for day, subject, body in seen["mails"] if words in f"{subject} {body}"]

    quarters = [f"{year}-{month:02}-01" for year in (2021, 2022, 2023) for month in (1, 4, 7, 10)]
    # One list waits for room. An unreviewed report holds April, and then July, to which it moves.
    late = {"2022-01-01": "2022-01-15", "2023-04-01": "2023-04-05", "2023-07-01": "2023-07-05"}
    published = [(str(day), on) for day, on in site.query(PUBLISHED)]
    assert published == [(day, late.get(day, day)) for day in quarters[1:-1]]
    assert (seen["failed"], told("disk is full")) == (["2022-01-01", "2022-01-05"], ["2022-01-01"])
    # April's mail waits for the mail server.
    assert told("came out without some reports") == ["2023-04-15", "2023-07-05"]
    assert told("The period has no games")[0] == "2023-10-01"
    assert told("The period has no games")[-1] == "2023-12-15"

    # The third year brought twelve refused files, and takes less room than four of them.
    assert seen["bytes"]["2023"] - seen["bytes"]["2022"] < 4 * three_years.REFUSED_BYTES
    assert site.count("tournaments_report WHERE state = 'draft'") == 3
    backups = sorted((site.home / "backups").iterdir())
    assert len(backups) <= 19
    assert backups[0].name.startswith("db-2022-11-15")  # a year before the last run but one

    target = install("tables")
    target.run("restore", backups[-1])
    assert target.count("tournaments_game") == 30 * 2
    assert target.run("verify").startswith("11 of 11 editions agree")
