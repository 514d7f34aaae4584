"""Running a command whose exit code is known."""

from support import cli


def run(*arguments, stdin="", status=0):
    done = cli.run(*arguments, stdin=stdin)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done
