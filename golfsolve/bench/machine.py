"""The hardware and software that a benchmark ran on."""

import platform
import re
from pathlib import Path

import llvmlite.binding
import numba

from golfsolve.machine import usable_cores
from golfsolve.version import __version__


def describe_machine() -> dict[str, object]:
    """The processor, its usable cores, the system and the versions."""
    listing = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    return {
        "processor": model[1] if model else platform.processor() or platform.machine(),
        "compiled_for": numba.config.CPU_NAME or llvmlite.binding.get_host_cpu_name(),
        "cores": usable_cores(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "numba": numba.__version__,
        "golfsolve": __version__,
    }
