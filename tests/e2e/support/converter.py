"""Runs the binary as a user would."""
import hashlib
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from .places import BINARY, DEMO, UNDER_WINE

Argument = str | Path | int
Run = subprocess.CompletedProcess[str]

# Only there to end a hang: a sanitizer build on a busy machine must fit.
TIMEOUT_SECONDS = 600

# Once in some thousand runs, Wine itself prints this of a thread that it stops as a program ends.
WINE_PARTING_WORDS = re.compile(r"wine client error:[0-9a-f]+: .*\n?\Z")

# Writes map.glb, map.entities.json and so on into the current folder.
EVERY_OUTPUT = ["--out", "map.glb", "--sidecars", "--decal-overlays-out", "map.decals.json",
                "--texture-output", "textures", "--texture-manifest", "map.textures.json",
                "--pak-output", "pak", "--pak-manifest", "map.pak.json"]


def run(*arguments: Argument, program: Path = BINARY, **options: Any) -> Run:
    """`options` are those of subprocess.run."""
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("timeout", TIMEOUT_SECONDS)
    result = subprocess.run([program, *map(str, arguments)], stderr=subprocess.PIPE, encoding="utf-8",
                            check=False, **options)
    if UNDER_WINE:
        result.stderr = WINE_PARTING_WORDS.sub("", result.stderr)
    return result


def succeed(*arguments: Argument, **options: Any) -> Run:
    result = run(*arguments, **options)
    if result.returncode != 0:
        raise AssertionError(f"status {result.returncode} from {result.args}:\n{result.stderr}")
    return result


def parse_json(text: str | bytes) -> Any:
    """Unlike json.loads, refuses NaN and Infinity."""
    def refuse(word: str) -> None:
        raise AssertionError(f"{word} is not JSON")
    return json.loads(text, parse_constant=refuse)


def read_json(path: Path) -> Any:
    return parse_json(path.read_text(encoding="utf-8"))


def snapshot(folder: Path) -> dict[str, str]:
    """Everything under a folder, hidden or not, with the hash of each file."""
    return {path.relative_to(folder).as_posix():
            hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else "not a file"
            for path in folder.rglob("*")}


class ConverterTest(unittest.TestCase):
    """Each test runs the binary in an empty folder of its own."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="bsp-to-glb-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name: str, content: bytes | str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def json(self, name: str) -> Any:
        return read_json(self.folder / name)

    def names(self) -> set[str]:
        return set(snapshot(self.folder))

    def succeed(self, *arguments: Argument, **options: Any) -> Run:
        return succeed(*arguments, cwd=self.folder, **options)

    def convert(self, *arguments: Argument, bsp: Argument = DEMO) -> Any:
        """Runs the data preset, and returns its one line of statistics."""
        stdout = self.succeed("--bsp", bsp, *arguments).stdout
        self.assertEqual(stdout.count("\n"), 1)
        return parse_json(stdout)

    def refuse(self, *arguments: Argument, saying: str, **options: Any) -> None:
        """The run must fail with one message that matches `saying`, and change no file."""
        before = snapshot(self.folder)
        self.assert_failed(run(*arguments, cwd=self.folder, **options), saying)
        self.assertEqual(snapshot(self.folder), before)

    def assert_failed(self, result: Run, saying: str) -> None:
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertFalse(result.stdout)
        self.assertRegex(result.stderr, r"\Aerror: .+\n\Z")
        self.assertRegex(result.stderr, saying)
