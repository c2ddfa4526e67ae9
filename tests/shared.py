"""Other people's public data, which tests read in place and the project does not hold."""

import os
from pathlib import Path

import pytest


def shared_path(*parts):
    folder = os.environ.get("KLASSEMENT_SHARED")
    if not folder:
        pytest.skip("KLASSEMENT_SHARED does not name the folder of real samples")
    return Path(folder, *parts)
