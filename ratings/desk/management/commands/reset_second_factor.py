from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from ratings.accounts.second_factor import reset_second_factor
from ratings.base import commands
from ratings.words import Refusal, say


class Command(commands.Command):
    help = "Remove the second factor of someone who has lost their device and recovery codes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username=username).first()
        if user is None:
            raise Refusal(say("No account has the user name “{name}”.", name=username))
        reset_second_factor(user, by=None)
        self.stdout.write(f"{username} can sign in with their password, and set up a new device.")
