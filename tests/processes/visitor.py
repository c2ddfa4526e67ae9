"""A small browser without JavaScript, which keeps its cookies."""

import re
from dataclasses import dataclass
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.processes.servers import PATIENCE, wait_for

BOUNDARY = "a-line-that-no-test-file-has"


@dataclass
class Page:
    status: int
    url: str
    text: str

    def __str__(self):
        words = " ".join(re.sub(r"<[^>]*>", " ", self.text).split())
        return f"{self.status} {self.url}: {words[:2000]}"


class Visitor:
    def __init__(self, address):
        self.address, self.cookies = address, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path):
        return self._open(Request(urljoin(self.address, path)))

    def post(self, path, **fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        headers = {
            "Content-Type": f"multipart/form-data; boundary={BOUNDARY}",
            "X-CSRFToken": token,
        }
        body = b"".join(_form_parts(fields))
        return self._open(Request(urljoin(self.address, path), body, headers))

    def sign_in(self, username, password):
        self.get("/sign-in/")
        page = self.post("/sign-in/", username=username, password=password)
        assert "/sign-in/" not in page.url, str(page)
        return self

    def copy(self):
        """Signed in alike. Sharing cookies, one would be shown the message meant for the other."""
        other = Visitor(self.address)
        for cookie in self.cookies:
            other.cookies.set_cookie(cookie)
        return other

    def upload(self, name, content):
        """The page that a file leads to, after any wait for the job that reads it."""
        page = self.post("/upload/", file=(name, content))

        def read():
            later = self.get(page.url)
            return None if "<progress" in later.text else later

        return wait_for(read, "the file to be read") if "<progress" in page.text else page

    def send(self, preview):
        """Tick the warnings and press the button. Returns the key of an acknowledged report."""
        form = re.search(r'action="(/reports/(\d+)/send/)"', preview.text)
        assert form, f"This is no preview: {preview}"
        ticks = re.findall(r'name="tick" value="([^"]*)"', preview.text)
        seen = re.findall(r'name="seen" value="([^"]*)"', preview.text)
        answer = self.post(form.group(1), tick=ticks, seen=seen)
        assert re.search(r"Sent(\.|,) ", answer.text), str(answer)
        return int(form.group(2))

    def _open(self, request):
        try:
            response = self.opener.open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            return Page(response.status, response.url, response.read().decode(errors="replace"))


def _form_parts(fields):
    """A value is a text, a list of texts, or a file as its name and bytes."""
    for name, given in fields.items():
        for value in given if isinstance(given, list) else [given]:
            is_file = isinstance(value, tuple)
            about = f'name="{name}"' + (f'; filename="{value[0]}"' if is_file else "")
            yield f"--{BOUNDARY}\r\nContent-Disposition: form-data; {about}\r\n\r\n".encode()
            yield (value[1] if is_file else value.encode()) + b"\r\n"
    yield f"--{BOUNDARY}--\r\n".encode()
