"""What a reader of the database sees."""

from tests.processes.records import DUE, GAMES_A_PERIOD, MEMBERS, OPENING, PUBLISHED
from tests.processes.servers import wait_for


def edition(day, games=GAMES_A_PERIOD, number=1, current=True):
    return (str(day), number, current, MEMBERS, games)


BEFORE = [edition(OPENING, games=0), edition(PUBLISHED)]
AFTER = [*BEFORE, edition(DUE)]


def editions(site):
    """Every edition, drafts too, with its entries and its date's games, in one query."""
    rows = site.query(
        """
        SELECT d.date, e.number, d.current_id = e.id AND e.published_at IS NOT NULL,
            (SELECT count(*) FROM lists_entry WHERE edition_id = e.id),
            (SELECT count(*) FROM lists_ratedgame WHERE rating_date_id = d.id)
        FROM lists_edition e JOIN lists_ratingdate d ON d.id = e.rating_date_id
        ORDER BY d.date, e.number
        """
    )
    return [(str(day), number, bool(current), *counts) for day, number, current, *counts in rows]


def wait_for_the_due_list(site):
    wait_for(lambda: len(editions(site)) > len(BEFORE), "the list that is due")


def wait_for_more_runs(site, runs=2):
    """Until the job has looked again that often."""
    seen = set()

    def enough():
        seen.update(site.query("SELECT at FROM base_lastrun"))
        return len(seen) > runs

    wait_for(enough, "the job to run again")
