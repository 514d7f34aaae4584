"""Functions for workers to import, and ways to watch processes."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import psutil

from starcage_common.messages import language

ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def gone(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def pid_after(seconds):
    if seconds:
        time.sleep(seconds)
    return os.getpid()


def call_each(channel):
    for function, *arguments in channel:
        channel.send(function(*arguments))


def turn_deaf():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    return os.getpid()


def spoken(_):
    return language.get()


def meet(folder, name):
    """Whether another named item runs at the same time as this one."""
    if name:
        (folder / name).touch()
        return until(lambda: len(list(folder.iterdir())) == 2, 20)
    return None


def die_on(fatal, number, after=0):
    if number == fatal:
        time.sleep(after)
        os._exit(9)
    return number


def die_once(mark, fatal, number, after=0):
    if number == fatal and not mark.exists():
        mark.touch()
        die_on(fatal, number, after)
    return number
