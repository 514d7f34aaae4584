"""Running a command whose exit code is known."""

from support import cli


def run(*arguments, status=0, **how):
    done = cli.run(*arguments, **how)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done
