"""The real settings, kept away from the user's own data and from any host that the environment names."""

import atexit
import os
import shutil
import tempfile

from tests.postgres import SUITE_URL

for _name in [name for name in os.environ if name.startswith("WOUNDBOOK_") and "_TEST_" not in name]:
    del os.environ[_name]
os.environ["DATABASE_URL"] = SUITE_URL
os.environ["WOUNDBOOK_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="woundbook-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from tracker.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow on purpose
