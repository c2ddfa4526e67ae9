from typing import Any

from django.core.management.base import CommandError

from ratings.base import commands
from ratings.lists.publish.verifying import verify


class Command(commands.Command):
    help = "Compute every current edition again, and compare it with what is published."

    def handle(self, *args: Any, **options: Any) -> None:
        verdict = verify()
        for fault in verdict.faults:
            self.stdout.write(str(fault))
        agreeing = verdict.checked - len(verdict.faults)
        self.stdout.write(f"{agreeing} of {verdict.checked} editions agree with their digests.")
        for pending in verdict.pending:
            self.stdout.write(
                f"Pending correction: {pending.edition}. "
                f"Players whose figures would change: {len(pending.differences)}."
            )
        if verdict.faults:
            raise CommandError("Some editions differ from what was published.")
