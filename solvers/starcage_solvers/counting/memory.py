"""How much memory this process can really have."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path

from starcage_solvers.parallel import FREE_IN_WORKER

SAFE_SHARE = 0.8
"""Of what is free. The rest is for Python, for threads and for other programs."""

_CGROUP_FILES = {  # By controller: version 2 names none.
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


def usable_memory(wanted: int, root: Path = Path("/")) -> int:
    """`wanted` bytes, or fewer if the machine, a control group, `ulimit` or Dask leaves fewer."""
    free = [2**62, FREE_IN_WORKER.get(lambda: inf)()]
    for source in _free_in_machine, _free_in_groups, _free_under_ulimit:
        with suppress(OSError, ValueError, LookupError, AttributeError):  # Not on this system.
            free.extend(source(root))
    return max(0, int(min(wanted, SAFE_SHARE * min(free))))


def _free_in_machine(root: Path) -> Iterator[int]:
    yield os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    yield 1024 * int(_words_after("MemAvailable:", root / "proc/meminfo")[0])


def _free_in_groups(root: Path) -> Iterator[int]:
    for line in (root / "proc/self/cgroup").read_text().splitlines():
        _, controller, name = line.split(":", 2)
        if controller not in _CGROUP_FILES:
            continue
        limit, usage, cache = _CGROUP_FILES[controller]
        group = Path(name.lstrip("/"))
        for level in group, *group.parents:
            folder = root / "sys/fs/cgroup" / controller / level
            with suppress(OSError, ValueError, LookupError):  # No limit at this level.
                free = int((folder / limit).read_text()) - int((folder / usage).read_text())
                yield free + int(_words_after(cache, folder / "memory.stat")[0])


def _free_under_ulimit(root: Path) -> Iterator[int]:
    for name, usage in ("Max address space", "VmSize:"), ("Max data size", "VmData:"):
        limit = _words_after(name, root / "proc/self/limits")[0]
        if limit != "unlimited":
            yield int(limit) - 1024 * int(_words_after(usage, root / "proc/self/status")[0])


def _words_after(label: str, file: Path) -> list[str]:
    return f"\n{file.read_text()}".partition(f"\n{label}")[2].split()
