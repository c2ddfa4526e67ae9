"""Fetching downloads, and reading the text in them."""

import io
import shutil
import subprocess
import zipfile

import pytest


def download(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue()


def readable(content):
    if content.startswith(b"%PDF"):
        if not shutil.which("pdftotext"):
            pytest.skip("pdftotext is not installed")
        return subprocess.check_output(["pdftotext", "-", "-"], input=content).decode()
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b" ".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace")
