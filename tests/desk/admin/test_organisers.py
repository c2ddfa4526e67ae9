from django.apps import apps
from django.contrib.auth.models import Group, User
from django.db.migrations.loader import MigrationLoader

from ratings.accounts.groups import OFFICER
from ratings.accounts.models import Token
from ratings.accounts.organisers import ask_for_account
from ratings.accounts.tokens import make_token, organiser_for_token
from ratings.base.changes import record_change
from ratings.base.models import Change
from ratings.tournaments.models import Organiser
from ratings.words import say
from tests.clients import staff_client
from tests.organisers.pages import path_in, text_of

DESK = "/admin/tournaments/organiser/"
NINA = {"name": "Nina Vos", "email": "nina@example.org", "language": "en"}


def test_an_invitation_is_mailed_and_its_link_shown(superuser, visitor, mailoutbox, committed):
    with committed():
        page = text_of(superuser.post(f"{DESK}invite/", NINA))
    assert mailoutbox[0].to == ["nina@example.org"]
    assert "You will sign in as nina@" in text_of(visitor.get(path_in(page), follow=True))
    assert "already" in text_of(superuser.post(f"{DESK}invite/", NINA))


def test_approving_and_suspending(superuser):
    ask_for_account(**NINA, club=None, note="The Easter open")
    record = f"{DESK}{Organiser.objects.get().pk}/"
    Change.objects.all().delete()
    assert "Nina Vos" in text_of(superuser.get(DESK))
    assert "The Easter open" in text_of(superuser.get(f"{record}change/"))
    superuser.post(f"{record}approve/")
    assert Organiser.objects.get().approved
    superuser.post(f"{record}suspend/")
    assert not Organiser.objects.get().approved


def test_an_officer_gets_no_link_into_another_staff_account(owner, clubmate):
    User.objects.update(is_staff=True)
    clubmate.user.groups.add(Group.objects.get(name=OFFICER))
    page = text_of(clubmate.post(f"{DESK}{owner.user.organiser.pk}/link/"))
    assert "Only an administrator" in page
    assert "/account/password/" not in page


def test_staff_revoke_a_token(owner, superuser):
    token = make_token(owner.user.organiser, "Club site")
    assert "Club site" in text_of(superuser.get("/admin/organisers/token/"))
    superuser.post(f"/admin/organisers/token/{Token.objects.get().pk}/revoke/")
    assert organiser_for_token(token) is None


def test_the_desk_never_shows_the_key_of_a_second_factor(superuser):
    assert superuser.get("/admin/otp_totp/totpdevice/").status_code == 404


def press(client, action):
    return text_of(client.post(f"{DESK}{Organiser.objects.get().pk}/{action}/", follow=True))


def test_approving_and_suspending_twice_and_out_of_order(superuser, mailoutbox, committed):
    ask_for_account(**NINA, club=None, note="The Easter open")
    assert "Approve it instead" in text_of(superuser.post(f"{DESK}invite/", NINA))
    assert "was not approved" in press(superuser, "suspend")
    assert "no link was made" in press(superuser, "link")
    with committed():
        first, second = press(superuser, "approve"), press(superuser, "approve")
    assert "is in the outbox for nina@" in first
    assert [sent.to for sent in mailoutbox] == [["rita@example.org"], ["nina@example.org"]]
    assert "was approved already" in second and "/account/password/" not in second
    assert "can no longer send" in press(superuser, "suspend")
    assert "nothing has changed" in press(superuser, "suspend")


def test_whoever_is_approved_again_keeps_their_password(owner, superuser, mailoutbox, committed):
    press(superuser, "suspend")
    with committed():
        page = press(superuser, "approve")
    assert "Olga can now send results" in page
    assert "/account/password/" not in page + mailoutbox[0].body


def test_an_account_that_is_switched_off_is_not_approved(owner, superuser):
    press(superuser, "suspend")
    User.objects.filter(pk=owner.user.pk).update(is_active=False)
    assert "is not active" in press(superuser, "approve")
    assert not Organiser.objects.get().approved


def test_an_officer_suspends_and_approves_a_colleague_who_organises(owner):
    colleague = staff_client(OFFICER)
    User.objects.update(is_staff=True)
    owner.user.groups.add(Group.objects.get(name=OFFICER))
    assert "can still send results as staff" in press(colleague, "suspend")
    assert "can now send results" in press(colleague, "approve")
    assert Organiser.objects.get().approved


def test_a_site_without_mail_does_not_claim_to_have_mailed(superuser, settings):
    settings.EMAIL_BACKEND = "federation.mail_log.EmailBackend"
    page = text_of(superuser.post(f"{DESK}invite/", NINA))
    assert "This site sends no mail." in page and "in the outbox" not in page


def test_the_upgrade_copies_an_applicants_note_from_the_log(owner, clubmate):
    record_change(None, owner.user.organiser, say("Asked for an account."), note="The Easter open")
    record_change(None, clubmate.user.organiser, say("Approved as an organiser."))
    on_disk = MigrationLoader(None).disk_migrations
    (migration,) = (each for (_, name), each in on_disk.items() if "queue_the" in name)
    migration.operations[-1].code(apps, None)
    notes = Organiser.objects.order_by("pk").values_list("note", flat=True)
    assert list(notes) == ["The Easter open", ""]
