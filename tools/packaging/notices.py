"""The licence notices of what a build linked or compiled in, by title."""
from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path

LINK_MAP = "bsp-to-glb.map"
COMMON_LICENCES = Path("/usr/share/common-licenses")
INTRODUCTION = """\
bsp-to-glb is linked statically with, or compiled from the headers of, the packages below. Each
notice is the package's own, and may also cover files of the package that are not used.
build-metadata.json names the commit of bsp-to-glb's source, from which the program can be built and
linked again with other versions of these libraries.
"""


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="utf-8", env={**os.environ, "LC_ALL": "C"})


def system_files_used(build: Path, root: Path) -> list[str]:
    """As the compiler and the linker recorded them, so that no new library can be forgotten."""
    headers = re.findall(r"^    (.+)$", output_of("ninja", "-C", build, "-t", "deps"), re.MULTILINE)
    linked = re.findall(r"^LOAD (.+)$", (build / LINK_MAP).read_text("utf-8"), re.MULTILINE)
    files = {Path(os.path.normpath(build / name)) for name in {*headers, *linked}}
    # No package owns the libraries that our scripts compile into this cache. Their headers bring
    # their notices, and for other systems those are links from there.
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "bsp-to-glb")
    files = {file.resolve() if cache in file.parents else file for file in files}
    return sorted(str(file) for file in files if root not in file.parents and cache not in file.parents)


def debian_notices(files: list[str]) -> dict[str, str]:
    """Fails, with dpkg's message, on a file that no package owns."""
    owners = re.findall(r"^(\S+): /", output_of("dpkg-query", "--search", *files), re.MULTILINE)
    packages = output_of("dpkg-query", "--show", "--showformat",
                         "${Package} ${source:Package} ${source:Version}\n", *set(owners))
    notices = {}
    for package, source, version in sorted(line.split() for line in packages.splitlines()):
        notices[f"{source} {version}"] = Path("/usr/share/doc", package, "copyright").read_text("utf-8")
    # Debian's notices refer to the long licences, and do not repeat them.
    cited = re.findall(rf"{COMMON_LICENCES}/([\w.-]*\w)", "".join(notices.values()))
    licences = {f"{COMMON_LICENCES}/{name}": (COMMON_LICENCES / name).read_text("utf-8")
                for name in sorted(set(cited))}
    return dict(sorted(notices.items())) | licences


def from_debian(build: Path, root: Path) -> dict[str, str]:
    return debian_notices(system_files_used(build, root))


def from_vcpkg(build: Path) -> dict[str, str]:
    files = sorted(build.glob("vcpkg_installed/x64-windows-static/share/*/copyright"))
    if not files:
        raise FileNotFoundError(f"vcpkg left no notices under {build}")
    return {file.parent.name: file.read_text("utf-8", errors="replace") for file in files}


def of_player(root: Path) -> dict[str, str]:
    """Fails without the npm packages, so no release can lack the player."""
    return {"three.js, in the player": (root / "tools/node_modules/three/LICENSE").read_text("utf-8")}


def document(notices: dict[str, str]) -> bytes:
    rule = "=" * 78
    sections = (f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in notices.items())
    return "\n".join([INTRODUCTION, *sections]).encode()
