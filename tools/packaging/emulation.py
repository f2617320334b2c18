"""Runs a program that was built for another system."""
from __future__ import annotations

import platform
import shutil
import sys
from pathlib import Path

ELF_MACHINE_OF_ARM = b"\xb7\0"
WINE_PREFIX = Path(__file__).resolve().parents[2] / "build" / "wine"
# Wine decodes file names and arguments by the locale.
WINE_SETTINGS = {"WINEDEBUG": "-all", "WINEPREFIX": str(WINE_PREFIX), "LC_ALL": "C.UTF-8"}


def launcher_of(program: Path) -> list[str]:
    """The words that go before its path. They need no environment."""
    if program.suffix == ".exe" and sys.platform != "win32":
        WINE_PREFIX.mkdir(parents=True, exist_ok=True)
        return ["/usr/bin/env", *(f"{name}={value}" for name, value in WINE_SETTINGS.items()), "/usr/bin/wine"]
    if program.read_bytes()[18:20] == ELF_MACHINE_OF_ARM and platform.machine() != "aarch64":
        return [shutil.which("qemu-aarch64-static") or "qemu-aarch64-static"]
    return []
