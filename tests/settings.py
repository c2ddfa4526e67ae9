import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="klassement-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ["KLASSEMENT_HOME"] = _home
os.environ["DAILY_BACKUP"] = "false"
os.environ.pop("REDIS_URL", None)

from federation.settings import *  # noqa: E402, F403
from federation.settings import DATABASES  # noqa: E402

# Or a live server's threads would keep the test database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in use, so that threads and locks behave as they do there.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_home, "test.sqlite3")}  # noqa: PTH118
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Look a static file up when it is asked for. Otherwise every test client first lists them all.
WHITENOISE_AUTOREFRESH = True
