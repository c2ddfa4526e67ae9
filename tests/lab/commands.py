from io import StringIO

from django.core.management import call_command


def compare_rules(*arguments):
    """What it printed, and its remarks."""
    output, remarks = StringIO(), StringIO()
    call_command("compare_rules", "--list", "national", *arguments, stdout=output, stderr=remarks)
    return output.getvalue(), remarks.getvalue()
