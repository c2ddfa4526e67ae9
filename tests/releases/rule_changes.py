"""The records of `1.0.0-rule-changes.backup`. It runs only in a checkout of release 1.0.0:

python manage.py migrate && python manage.py shell -c "exec(open('FILE').read(), {})"
python manage.py backup 1.0.0-rule-changes.backup
"""

from datetime import UTC, date, datetime

from django.contrib.auth.models import Group, User
from ratings.lists.adjusting import withdraw_adjustment
from ratings.lists.drafts import compute_draft
from ratings.lists.publishing import publish
from ratings.lists.rule_change import Conversion, cancel_rules, change_rules
from ratings.lists.setup import set_list

from ratings.base.jobs import run_waiting_jobs, start_job
from ratings.base.models import Upload
from ratings.desk import correction_jobs, list_jobs
from ratings.engine.registry import make_rules
from ratings.tournaments.amending import correct_result
from ratings.words import say
from tests.builders import APRIL, JULY, member, open_with, play, tournament

officer = User.objects.create_user("officer", is_staff=True)
officer.groups.add(Group.objects.get(name="Rating officer"))
ann, bo, cas = member("Aerts, Ann"), member("Baert, Bo"), member("Cool, Cas")


def opened(slug):
    rating_list = set_list(slug, category=None if slug == "national" else slug)
    open_with(rating_list, {ann: 1200, bo: 1500, cas: 2100})
    return rating_list


def convert(rating_list, old=1000):
    line = Conversion(old, 1400, 2000)
    change_rules(rating_list, make_rules("fide"), APRIL, officer, line, "New scale")
    return rating_list


# Published, with a guest and a late event on the old scale.
national = convert(opened("national"))
play(bo, 1500, 1)
play(ann, bo, 1, date(2024, 3, 10), received_at=datetime(2024, 5, 1, tzinfo=UTC))
publish(national, JULY)

convert(convert(opened("again")), old=1200)
withdraw_adjustment(convert(opened("exempt")).adjustments.get(player=ann), officer)

back = convert(opened("back"))
withdraw_adjustment(back.adjustments.get(player=ann), officer)
compute_draft(back)

cancel_rules(convert(opened("off")).rules.get(valid_from=APRIL), officer)

chess = opened("chess")
game = play(ann, bo, event=tournament(category="chess"))
publish(chess, APRIL)
change_rules(chess, make_rules("kndb-v3"), JULY, officer)
cancel_rules(chess.rules.get(valid_from=JULY), officer)

opened("waiting")
asked = {"slug": "waiting", "day": str(APRIL), "rules": "fide", "options": {}}
start_job(list_jobs.preview_rules, say("Trying the rules"), officer, line=None, **asked)
correction_jobs.start_check(officer)
run_waiting_jobs()

# After the last check, and undone again: a correction may be pending, and is not.
compute_draft(chess)
correct_result(game, 0, 2, officer)
correct_result(game, 2, 0, officer)

line = {"line": [1000, 1400, 2000], "reason": "New scale"}
start_job(list_jobs.store_rules, say("Changing the rules"), officer, **asked, **line)
upload = Upload.store("adjustments.csv", b"id,rating,reason\n3,2150,Why", officer)
period = {"slug": "waiting", "day": str(APRIL)}
start_job(list_jobs.adjust_from_file, say("Reading"), officer, upload=upload.pk, **period)
