"""Running starcage as a user does."""

import os
import subprocess
import sys


def run(*arguments, stdin="", status=0):
    command = [sys.executable, "-m", "starcage", *arguments]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=environment, timeout=120
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done
