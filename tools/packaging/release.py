"""Builds the release archives of this commit, and the files that go beside them."""
from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import assets
import emulation
import notices

ROOT = Path(__file__).resolve().parents[2]
WINDOWS = sys.platform == "win32"
# By system. On Windows itself, MSVC builds the one archive.
PRESETS = {"windows": "windows"} if WINDOWS else {"linux": "release", "windows": "mingw", "arm": "arm"}
# These would change the binary, or the processors that it runs on.
BUILD_VARIABLES = ["CXX", "CXXFLAGS", "LDFLAGS", "CL", "_CL_", "LINK", "_LINK_"]


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8").strip()


def check_tag(tag: str) -> None:
    project = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
    version = re.findall(r"^project\(\S+ VERSION (\d+\.\d+\.\d+)", project, re.MULTILINE)[0]
    if tag != f"v{version}":
        sys.exit(f"error: the tag is {tag}, but CMakeLists.txt has version {version}")


def check_checkout() -> None:
    """An archive names its commit, so it may hold nothing else."""
    # Sources are globbed, so there an untracked file counts too.
    changes = (git("status", "--short", "--untracked-files=no")
               or git("ls-files", "--others", "--", "src", "include"))
    if changes:
        sys.exit(f"error: commit or remove these changes first:\n{changes}")
    for name in assets.DOCUMENTS:
        if not (ROOT / name).is_file():
            sys.exit(f"error: the archive needs {name}")


def build(system: str, commit: str) -> Path:
    # As deep as build/release, so that ccache sees the same relative paths and reuses its objects.
    folder = ROOT / "build" / f"archive-{system}"
    options = ["--preset", PRESETS[system]]
    if not WINDOWS:
        options += ["-DBSP_TO_GLB_WERROR=ON", f"-DCMAKE_EXE_LINKER_FLAGS=-s -Wl,-Map={notices.LINK_MAP}"]
    if not WINDOWS and system != "linux":
        subprocess.run([ROOT / "tools/cross/libraries", system], stdout=sys.stderr, check=True)
    environment = {name: value for name, value in os.environ.items() if name not in BUILD_VARIABLES}
    (folder / "CMakeCache.txt").unlink(missing_ok=True)  # it remembers earlier options
    for arguments in ([*options, "-B", folder, f"-DBSP_TO_GLB_SOURCE_COMMIT={commit}"],
                      ["--build", folder, "--target", "bsp-to-glb"]):
        subprocess.run(["cmake", *arguments], cwd=ROOT, env=environment, stdout=sys.stderr,
                       check=True)
    return folder / ("bsp-to-glb.exe" if system == "windows" else "bsp-to-glb")


def files_for(system: str) -> dict[str, bytes]:
    binary = build(system, git("rev-parse", "HEAD"))
    libraries = notices.from_vcpkg(binary.parent) if WINDOWS else notices.from_debian(binary.parent, ROOT)
    return assets.published_files(assets.Release(
        binary=binary.read_bytes(),
        metadata=subprocess.check_output([*emulation.launcher_of(binary), binary, "--version-json"]),
        documents={name: (ROOT / name).read_bytes() for name in assets.DOCUMENTS},
        notices=notices.document(libraries | notices.of_player(ROOT)),
        time=int(git("log", "-1", "--no-show-signature", "--format=%ct"))))


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/release", description=__doc__)
    parser.add_argument("--out-dir", type=Path, default=ROOT / "dist", metavar="DIR",
                        help="where the files go (default: dist in the checkout)")
    parser.add_argument("--system", action="append", choices=PRESETS, help="may repeat (default: all)")
    parser.add_argument("--check-tag", metavar="TAG",
                        help="only check that TAG names the project's version")
    options = parser.parse_args()
    if options.check_tag is not None:
        check_tag(options.check_tag)
        return

    check_checkout()
    releases = [files_for(system) for system in PRESETS if system in (options.system or PRESETS)]
    files = {name: content for release in releases for name, content in release.items()}
    files["SHA256SUMS"] = b"".join(release["SHA256SUMS"] for release in releases)
    options.out_dir.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (options.out_dir / name).write_bytes(content)
        print(options.out_dir / name)


if __name__ == "__main__":
    try:
        main()
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"error: {error}")
