from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also finds the sentences that are marked through ratings.words."""

    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=say", "--keyword=N_"]
