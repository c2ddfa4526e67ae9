"""Reading pages as a visitor does."""

import html
import re

from tests.pages import words


def markup_of(client, address, status=200):
    response = client.get(address)
    assert response.status_code == status, address
    return response.content.decode()


def text_at(client, address, status=200):
    return words(markup_of(client, address, status))


def rows_of(client, address, table=0):
    """The cells of a table's body."""
    chosen = re.findall(r"<table.*?</table>", markup_of(client, address), re.S)[table]
    rows = re.findall(r"<tr.*?</tr>", chosen.partition("</thead>")[2], re.S)
    return [[words(cell) for cell in re.findall(r"<t[dh].*?</t[dh]>", row, re.S)] for row in rows]


def names_of(client, address, table=0):
    return [row[1] for row in rows_of(client, address, table)]


def crawl(client, *starts):
    """Every public page that can be reached by links, with its markup. None may be broken."""
    pages, waiting = {}, list(starts)
    while waiting:
        address = waiting.pop()
        if address in pages:
            continue
        response = client.get(address, follow=True)
        assert response.status_code == 200, address
        is_page = response["Content-Type"].startswith("text/html")
        pages[address] = response.content.decode() if is_page else ""
        for link in re.findall(r'<a [^>]*href="([/?][^"#]*)', pages[address]):
            link = html.unescape(link)
            if re.search(r"\.[a-z-]+\?.*(sort|class|sex|age|federation|region|day)=", link):
                continue  # There is a file for every selection.
            if not re.match(r"/(language|upload|api)/|.*&(sort|class|against)=|\?sort=.*&", link):
                waiting.append(address.partition("?")[0] + link if link[0] == "?" else link)
    return pages
