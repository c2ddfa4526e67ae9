"""`sendtestemail` succeeds only if a server took the mail."""

import pytest
from django.core.management import CommandError, call_command


def test_the_mail_arrives(mail_server):
    call_command("sendtestemail", "ann@example.org")
    assert len(mail_server.received) == 1


def test_no_server_is_a_refusal(no_mail_server):
    with pytest.raises(CommandError, match="EMAIL_URL is not set"):
        call_command("sendtestemail", "ann@example.org")


def test_a_server_that_is_down_is_named_without_a_traceback(mail_server):
    mail_server.stop()
    with pytest.raises(CommandError, match=r"did not take it: .*refused"):
        call_command("sendtestemail", "ann@example.org")
