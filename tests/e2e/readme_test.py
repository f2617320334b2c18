"""The README's commands do what it says, and the links, flags and paths of the README and of docs/ are real.

A command's comment names what it writes. A new command may need its input added to `inputs`.
"""
import bz2
import os
import re
import shlex
import subprocess
import unittest
from pathlib import Path
from urllib.parse import unquote, urlsplit

from support.bsp import Bsp
from support.converter import TIMEOUT_SECONDS, ConverterTest
from support.editor import solid, world
from support.glb import Glb
from support.places import BINARY, DEMO, ROOT
from support.quake import PALETTE, QuakeMap

README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))

CODE_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
FILE_NAME = r"[\w/.-]+\.(?:glb|png|schem|html|obj|mtl|json|bin)\b"
FLAG = r"(?<![\w-])--[a-z][a-z-]*[a-z]"
CONVERTERS = ("bsp-to-glb", "tools/run")
GAMEINFO = '"GameInfo" { game "Demo" FileSystem { SearchPaths { game |gameinfo_path|. } } }'


def commands(page: Path = README) -> list[str]:
    """The lines of a page's shell blocks, with their comments."""
    blocks = CODE_BLOCK.findall(page.read_text(encoding="utf-8"))
    return [line.strip() for language, code in blocks if language == "sh"
            for line in code.replace("\\\n", "").splitlines() if shlex.split(line, comments=True)]


def prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def links(text: str) -> list[str]:
    """The targets of inline links, of images and of link definitions."""
    text = re.sub(r"`[^`]*`", "", text)
    return re.findall(r"]\(([^)\s]+)", text) + re.findall(r"^\[[^]]+]: +(\S+)", text, re.MULTILINE)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    found = set()
    for heading in re.findall(r"^#+ +(.*)", prose(page), re.MULTILINE):
        plain = re.sub(r"[^\w -]|(?<=])\([^)]*\)", "", heading.strip().lower()).replace(" ", "-")
        anchor, repeats = plain, 0
        while anchor in found:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        found.add(anchor)
    return found


def inputs() -> dict[str, bytes | str]:
    """Our own fixtures, under the names that the README uses."""
    demo = Bsp(DEMO)
    needs_game = demo.with_packed_files({})
    return {
        **dict.fromkeys(["fixtures/demo.bsp", "map.bsp", "maps/a.bsp", "maps/b.bsp"], demo.data),
        "download.bsp.bz2": bz2.compress(needs_game, 1),
        "ctf_2fort.bsp": needs_game,
        "arena.vmf": world(solid((0, 0, 0), (64, 64, 16), "demo/ashlar")),
        "tf2/tf/gameinfo.txt": GAMEINFO,
        **{f"tf2/tf/{name}": content for name, content in demo.packed_files().items()},
        **{f"tf2/tf/models/{Path(name).name}": content for name, content in demo.packed_files().items()
           if name.startswith("models/demo/bell.")},
        "wall.vtf": demo.packed_files()["materials/demo/ashlar.vtf"],
        "quake/id1/maps/start.bsp": QuakeMap().build(),
        "quake/id1/gfx/palette.lmp": PALETTE,
    }


class Commands(ConverterTest):
    def make_home(self, home: str, files: dict[str, bytes | str]) -> Path:
        """A folder in which both names of the converter run the binary under test."""
        for name, content in files.items():
            self.write(f"{home}/{name}", content)
        script = f'#!/bin/sh\nexec {shlex.quote(str(BINARY))} "$@"\n'
        for name in ("bin/bsp-to-glb", "tools/run"):
            self.write(f"{home}/{name}", script).chmod(0o755)
        self.write(f"{home}/bin/xdg-open", "#!/bin/sh\n").chmod(0o755)
        return self.folder / home

    def check_command(self, line: str, home: Path) -> None:
        """Gives the line to a shell as it is printed."""
        command, _, comment = line.partition(" # ")
        promised = re.findall(FILE_NAME, comment)
        self.assertTrue(promised or " info " in command, "the comment names no file that the command writes")
        self.assertEqual([name for name in promised if (home / name).exists()], [])

        path = f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}"
        result = subprocess.run(["sh", "-c", line], cwd=home, capture_output=True, encoding="utf-8",
                                env={**os.environ, "HOME": str(home), "PATH": path},
                                timeout=TIMEOUT_SECONDS, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual([name for name in promised if not (home / name).is_file()], [])
        if "without the game" in comment:
            self.assertIn("--game", result.stdout)
        else:
            self.assertNotIn("warning", result.stderr)
        if "--out-dir" in command:
            self.assertEqual({file.stem for file in home.rglob("*.glb")}, {"a", "b"})
        for file in home.rglob("*.glb"):
            self.assertTrue(Glb(file).json["meshes"], file)

    def test_each_conversion_writes_what_its_comment_promises(self):
        lines = [line for line in commands() if line.split()[0] in CONVERTERS]
        self.assertEqual({line.split()[0] for line in lines}, set(CONVERTERS))
        files = inputs()
        for number, line in enumerate(lines):
            with self.subTest(line):
                self.check_command(line, self.make_home(str(number), files))

    def test_every_other_command_is_one_of_our_scripts(self):
        for program in {line.split()[0] for line in commands()} - {"bsp-to-glb"}:
            with self.subTest(program):
                self.assertTrue((ROOT / program).is_file() and os.access(ROOT / program, os.X_OK))


class Flags(ConverterTest):
    def flags_in_help(self, *arguments: str) -> set[str]:
        return set(re.findall(FLAG, self.succeed(*arguments).stdout))

    def test_the_commands_of_the_docs_use_only_real_flags(self):
        real = self.flags_in_help("--help-all") | self.flags_in_help("studio-package", "--help")
        used = {flag for page in DOCS for line in commands(page) if line.startswith("bsp-to-glb ")
                for flag in re.findall(FLAG, line)}
        self.assertIn("--game", used)
        self.assertEqual(used - real, set())

    def test_the_docs_name_every_flag(self):
        named = {flag for page in DOCS for flag in re.findall(FLAG, page.read_text(encoding="utf-8"))}
        self.assertEqual(self.flags_in_help("--help-all") - named, set())


class Links(unittest.TestCase):
    def test_every_relative_link_and_anchor_resolves(self):
        broken = []
        for page in (README, *DOCS):
            for link in links(prose(page)):
                url = urlsplit(link)
                if url.scheme:
                    continue
                target = (page.parent / unquote(url.path)).resolve() if url.path else page
                if not (target.is_relative_to(ROOT) and target.exists()):
                    broken.append(f"{page.name}: {link}: no such file in the project")
                elif url.fragment and target.suffix == ".md":
                    if unquote(url.fragment) not in anchors(target):
                        broken.append(f"{page.name}: {link}: no such heading")
        if broken:
            self.fail("\n".join(["broken links:", *broken]))

    def test_the_table_of_docs_lists_every_page(self):
        section = prose(README).partition("\n## Docs\n")[2].partition("\n## ")[0]
        table = "\n".join(line for line in section.splitlines() if line.startswith("|"))
        self.assertTrue(DOCS)
        self.assertEqual({f"docs/{page.name}" for page in DOCS} - set(links(table)), set())

    def test_every_picture_is_shown(self):
        shown = {(page.parent / link).resolve() for page in (README, *DOCS) for link in links(prose(page))}
        self.assertEqual(set((ROOT / "docs/images").iterdir()) - shown, set())

    def test_every_path_from_the_root_exists(self):
        named = {path for page in (README, *DOCS)
                 for path in re.findall(r"`((?:src|include|tests|tools|docs|fixtures)/[\w./-]+)`", prose(page))}
        self.assertTrue(named)
        self.assertEqual({path for path in named if not (ROOT / path).exists()}, set())
