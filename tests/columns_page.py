"""Filling in “Name the columns” as a browser would."""

import html
import re


def choices_on(page, **changes):
    """What the form sends as it stands, with these changes: `role_2="white"` sets `role-2`."""
    hidden = re.findall(r'type="hidden" name="([\w-]+)" value="([^"]*)"', page.text)
    sent = {name: html.unescape(value) for name, value in hidden}
    sent |= {field.name: field.value() for field in page.context["form"]}
    return sent | {name.replace("_", "-"): value for name, value in changes.items()}


def address_of(page):
    return page.wsgi_request.get_full_path()


def is_asked(page):
    return "web/columns.html" in [template.name for template in page.templates]


def show(client, page, **changes):
    return client.post(address_of(page), choices_on(page, **changes), follow=True)


def go_on(client, page, **changes):
    return show(client, page, go="", **changes)
