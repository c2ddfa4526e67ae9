"""Following links and filling in forms with Django's test client, as a browser would."""

from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


class Forms(HTMLParser):
    """Collects each POST form's address, and the values that it would send untouched."""

    def __init__(self, page):
        super().__init__()
        self.found, self.fields, self.select = [], {}, None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self.fields = {}
            if given.get("method") == "post" and "out/" not in given.get("action", ""):
                self.found.append((given.get("action", ""), self.fields))
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = [value]
        elif tag == "input" and given.get("type") in ("checkbox", "radio"):
            if "checked" in given or name == "tick":
                self.fields.setdefault(name, []).append(value or "on")
        elif tag == "input" and name and given.get("type") not in ("submit", "file"):
            self.fields[name] = [value]


def submit(client, page, action="", **typed):
    """Send the page's form whose address ends in `action`, with every warning ticked."""
    here = page.wsgi_request.get_full_path()
    forms = [
        (address or here, fields)
        for address, fields in Forms(page).found
        if (address.endswith(action) if action else address in ("", here))
    ]
    assert forms, f"{here} has no form for {action!r}: {text_of(page)}"
    address, fields = forms[0]
    return client.post(address, fields | typed, follow=True)


def text_of(page):
    return " ".join(unescape(strip_tags(page.text.replace("<", " <"))).split())
