import os
import tempfile

os.environ["WICKED_DATA_DIR"] = (_data := tempfile.TemporaryDirectory(prefix="wicked-tests-")).name

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
