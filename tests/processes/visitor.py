"""A small browser without JavaScript, which keeps its cookies."""

from dataclasses import dataclass
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.processes.servers import PATIENCE


@dataclass
class Page:
    status: int
    url: str
    text: str


class Visitor:
    def __init__(self, address):
        self.address, self.cookies = address, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path):
        return self._open(Request(urljoin(self.address, path)))

    def post(self, path, **fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": token}
        body = encode_multipart(BOUNDARY, fields)
        return self._open(Request(urljoin(self.address, path), body, headers))

    def sign_in(self, username, password):
        self.get("/sign-in/")
        page = self.post("/sign-in/", username=username, password=password)
        assert "/sign-in/" not in page.url, page.text
        return self

    def _open(self, request):
        try:
            response = self.opener.open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            return Page(response.status, response.url, response.read().decode(errors="replace"))
