"""An address for every route, which names a real record of the right kind and state."""

from datetime import date
from hashlib import sha256
from urllib.parse import urlsplit

from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.urls import get_resolver, resolve, reverse

from ratings.accounts.first_account import first_account_link
from ratings.accounts.models import Token
from ratings.accounts.organisers import mail_password_link
from ratings.accounts.tokens import make_token
from ratings.base.jobs import run_waiting_jobs, start_job
from ratings.base.mail.password_links import password_link
from ratings.base.models import Federation, Mail, Upload, UploadLayout
from ratings.desk.edition_summary import EditionSummary
from ratings.desk.jobs.corrections import verify_editions
from ratings.desk.jobs.erasing import preview_erasure
from ratings.desk.jobs.fees import count_for_fees
from ratings.desk.jobs.history import preview_history
from ratings.desk.jobs.imports import preview_import
from ratings.desk.jobs.lab import run_fit, run_replay
from ratings.desk.jobs.lists import adjust_from_file, preview_rules
from ratings.desk.jobs.members import find_duplicates
from ratings.following.models import Follow
from ratings.history.importing import import_history
from ratings.lab.models import Study
from ratings.lists.in_force import edition_on
from ratings.lists.models import Adjustment, ListRules
from ratings.lists.publish.drafts import compute_draft
from ratings.lists.publish.due import run_due
from ratings.lists.settings.setup import set_list
from ratings.members.merging import merge_players
from ratings.organisers.uploads import read_upload
from ratings.players.models import Club, OutsideRating
from ratings.reports.receiving import receive_upload
from ratings.reports.sending import send_report
from ratings.tournaments.disputes import answer_dispute
from ratings.tournaments.models import Bye, Category, Dispute, Organiser, Spelling
from ratings.tournaments.models.report import TYPED_FILE
from ratings.tournaments.voiding import void_games, void_tournament
from ratings.words import say
from tests.builders import APRIL, JULY, OCTOBER, member, play, tournament

MAY = date(2024, 5, 2)
RESULTS = b"date,white,black,result\n2024-05-01,2,3,1-0\n"
OLD_LIST = b"id,name,rating\n98,Old Olga,1500\n"
QUERIES = {
    "admin:autocomplete": {
        "app_label": "players",
        "model_name": "membership",
        "field_name": "player",
    }
}


def named_routes(patterns=None, prefix=""):
    """Yield each route's name and parameters. The admin's nameless routes only redirect."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from named_routes(pattern.url_patterns, inner)
        elif pattern.name or prefix != "admin:":
            yield f"{prefix}{pattern.name}", list(pattern.pattern.regex.groupindex)


def make_addresses(cast, owner):
    """Store what the routes need, and return each route's address. `owner` is an organiser."""
    usual = {"slug": "national", "day": APRIL, "date": APRIL, "member_id": "1", "kind": "txt"}
    special = _for_the_public(cast) | _for_accounts(owner) | _for_jobs(cast)
    special["api_unknown"] = {"route": "nothing"}
    special |= _for_the_desk(cast) | _for_organisers(owner)
    addresses = {}
    for name, parameters in named_routes():
        values = usual | special.get(name, {})
        if record_parameters := {"pk", "object_id"}.intersection(parameters) - set(values):
            values |= dict.fromkeys(record_parameters, model_of(name).objects.earliest("pk").pk)
        arguments = {each: values[each] for each in parameters}
        addresses[name] = reverse(name, kwargs=arguments, query=QUERIES.get(name))
    return addresses


def model_of(desk_route):
    app, model, *_ = desk_route.removeprefix("admin:").split("_")
    return apps.get_model(app, model)


def _each(names, prefix="", **arguments):
    return {f"{prefix}{name}": arguments for name in names.split()}


def _for_the_public(cast):
    follow = Follow.objects.create(player=cast.an, email="fan@example.org", key="secret")
    Federation.objects.update_or_create(
        id=1, defaults={"logo": b"<svg/>", "logo_type": "image/svg"}
    )
    dispute = Dispute.objects.create(
        game=cast.won, name="Bert", email="bert@example.org", text="I won."
    )
    answered = Dispute.objects.create(game=cast.won, name="An", email="an@example.org", text="?")
    answer_dispute(answered, "It stands.", None)
    return {
        "dispute_answer": {"key": dispute.key},
        "admin:tournaments_dispute_mail_again": {"pk": answered.pk},
        **_each("tournament download_trf", pk=cast.winter.pk),
        **_each("tournament games", "api:", id=cast.winter.pk),
        **_each("player history sheet live_sheet", "api:", id="1"),
        **_each("club members", "api:", id="101"),
        "download_club": {"code": "101", "kind": "csv"},
        **_each("club club_feed club_frame", code="101"),
        **_each("following stop_following", key=follow.key),
        "dispute": {"pk": cast.won.pk},
        "language": {"code": "nl"},
    }


def _for_accounts(owner):
    make_token(owner, "Laptop")
    mail_password_link(owner.user.email, "en")
    applicant = Organiser.objects.create(user=User.objects.create_user("applicant"))
    return {
        "first_account": resolve(first_account_link()).kwargs,
        "choose_password": resolve(urlsplit(password_link(applicant.user)).path).kwargs,
        "admin:base_mail_link": {"pk": Mail.objects.get(link_for=owner.user).pk},
        "revoke_token": {"pk": Token.objects.get().pk},
        "admin:auth_user_password_change": {"id": owner.user.pk},
        "admin:tournaments_organiser_approve": {"pk": applicant.pk},
    }


def _for_organisers(owner):
    user = owner.user
    upload = Upload.store("Evening.csv", RESULTS, user)
    (sent,) = receive_upload(upload, user)
    send_report(sent, user, ticked=True)
    (typed,) = receive_upload(Upload.store(TYPED_FILE, RESULTS, user), user)
    reading = start_job(read_upload, say("Reading"), user, upload=upload.pk)
    announced = tournament(
        "Summer", date(2024, 8, 1), organiser=owner, club=owner.club, announced=True
    )
    clubs = Upload.store("Clubs.csv", b"A,B\n101,De Pion\n", None)
    UploadLayout.objects.create(upload=clubs, purpose="clubs")
    return {
        "admin:players_club_import_columns": {"upload": clubs.pk},
        **_each("report report_findings report_file report_withdraw", pk=sent.pk),
        **_each("start details doubts send extent columns", "report_", pk=sent.pk),
        **_each("report send", "api:", id=sent.pk),
        **_each("change_announcement call_off", pk=announced.pk),
        "retype": {"pk": typed.pk},
        "evening_undo": {"pk": sent.pk},
        **_each("club_names club_columns club_member_columns", pk=upload.pk),
        "upload_progress": {"pk": reading.pk},
        "upload_columns": {"pk": upload.pk},
        "upload_events": {"pk": upload.pk},
        "blank_results": {"kind": "games", "ending": "csv"},
    }


def _finished(task, **arguments):
    job = start_job(task, say("Working"), None, **arguments)
    run_waiting_jobs()
    job.refresh_from_db()
    assert job.state == "done", job.problem
    return job.pk


def _for_jobs(cast):
    def file(content):
        return Upload.store("file.csv", content, None).pk

    july = {"slug": "national", "day": str(JULY)}
    choices = {"day": "", "opens": "", "lapse_absent": False, "reason": ""}
    jobs = {
        "lists_edition_verified": _finished(verify_editions),
        "lists_ratinglist_rules_effect": _finished(
            preview_rules, **july, rules="fide", options={}, line=None
        ),
        "lists_adjustment_unlikely": _finished(
            adjust_from_file, **july, upload=file(b"id,rating,reason\n4,17,Why")
        ),
        "lists_pastlist_import_preview": _finished(
            preview_history,
            upload=file(OLD_LIST),
            sha256=sha256(OLD_LIST).hexdigest(),
            slug="national",
            day="2020-01-01",
        ),
        "players_player_duplicates": _finished(find_duplicates),
        "players_player_erase_preview": _finished(preview_erasure, player=cast.an.pk),
        "players_player_import_preview": _finished(
            preview_import, upload=file(b"id,name\n99,New"), **choices
        ),
        "tournaments_tournament_fees_counted": _finished(
            count_for_fees, dates=[edition_on(cast.national, APRIL).rating_date_id]
        ),
    }
    jobs["lists_adjustment_columns"] = jobs["lists_adjustment_unlikely"]
    jobs["players_player_import_columns"] = jobs["players_player_import_preview"]
    return {f"admin:{name}": {"job": job} for name, job in jobs.items()} | _for_the_lab(cast)


def _for_the_lab(cast):
    _finished(run_replay, slug="national", start="", rules="fide", options={}, beside=[])
    set_list("unopened", rules="kbsb", category="standard")
    for _ in range(20):  # the fewest that a fit takes
        play(cast.cas, cast.dirk, 1, day=MAY)
    choices = {"mean": 1600, "fewest_games": 1, "established": False}
    _finished(run_fit, slug="unopened", day=str(JULY), known={}, **choices)
    replayed, fitted = Study.objects.order_by("pk")
    table = next(table for section in replayed.sections for table in section["tables"])
    return {
        "admin:lab_study_csv": {"name": table["name"]},
        "admin:lab_study_curve": {"key": cast.an.pk},
        "admin:lab_study_adopt": {"pk": fitted.pk},
        "admin:lab_study_replay_options": {"name": "kbsb"},
        "admin:lab_study_search_options": {"name": "kbsb"},
    }


def _for_the_desk(cast):
    national, an = cast.national, cast.an
    left = member("Gone, Gust", end=APRIL)
    merged = member("Gone, G.")
    merge_players(member("Gone, Gerda"), merged, "One person")
    void = play(cast.bert, 1500, day=date(2024, 5, 3))
    void_games([void], "Never played", None)
    void_tournament(void.tournament, "Never held", None)
    adjust = {"rating_list": national, "date": JULY, "reason": "Decision"}
    Adjustment.objects.create(player=an, rating=1800, **adjust)
    exempted = Adjustment.objects.create(
        player=cast.bert, rating=1900, withdrawn=True, exempts=True, **adjust
    )
    planned = ListRules.objects.create(rating_list=national, valid_from=OCTOBER, rule_set="fide")
    OutsideRating.objects.create(player=an, source="fide", rating=1750, known_from=JULY)
    Spelling.objects.create(player=an, name_key="an lefevre")
    Bye.objects.create(participant=cast.pending.white, round=2, score=2)
    import_history(national, [("2019-01-01.csv", OLD_LIST)])
    run_due()
    draft = compute_draft(national)
    unused = {
        "players_club": Club.objects.create(code="303", name="Empty"),
        "players_player": member("Mistake, A."),
        "tournaments_category": Category.objects.create(slug="unused", name="Unused"),
        "tournaments_tournament": tournament("No games"),
    }
    pages = {
        **{f"{name}_delete": {"object_id": record.pk} for name, record in unused.items()},
        **_each("edit cancel", "lists_listrules_", pk=planned.pk),
        "lists_adjustment_convert": {"pk": exempted.pk},
        "app_list": {"app_label": "players"},
        "lists_edition_group": {"pk": draft.pk, "code": EditionSummary(draft).groups()[0].code},
        "lists_ratingdate_move": {"pk": draft.rating_date_id},
        "lists_ratinglist_remove": {"pk": set_list("unused", rules="kbsb").pk},
        "players_player_merge_with": {"other": cast.els.pk},
        "players_player_rejoin": {"pk": left.pk},
        "players_player_unmerge": {"pk": merged.pk},
        "tournaments_game_restore": {"pk": void.pk},
        "tournaments_participant_link": {"pk": void.black_id},
        "tournaments_tournament_restore": {"pk": void.tournament_id},
        "view_on_site": {
            "content_type_id": ContentType.objects.get_for_model(an).pk,
            "object_id": an.pk,
        },
    }
    return {f"admin:{name}": arguments for name, arguments in pages.items()}
