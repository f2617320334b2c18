"""What the tests of campaigns share."""
import re
import struct
import zlib

from .bsp import ENTITIES, Bsp
from .converter import Argument, ConverterTest, Run, run, snapshot
from .places import DEMO, SEPARATOR

DATA = ["--preset", "data"]
# The scene preset, at a fraction of its usual work.
QUICK = ["--lighting", "none", "--max-texture-size", "32"]


def statuses(result: Run) -> dict[str, str]:
    """From the log: "converted", "up to date" or "failed", by map."""
    lines = re.findall(r"^\[\d+/\d+] (.*?): (up to date|failed|)", result.stderr, re.MULTILINE)
    return {name: status or "converted" for name, status in lines}


def vpk(files: dict[str, bytes]) -> bytes:
    """Version 1, in one file."""
    tree = data = b""
    for path, content in files.items():
        folder, _, file = path.rpartition("/")
        name, _, extension = file.rpartition(".")
        tree += f"{extension}\0{folder or ' '}\0{name}\0".encode()
        tree += struct.pack("<IHHIIH", zlib.crc32(content), 0, 0x7FFF, len(data), len(content), 0xFFFF) + b"\0\0"
        data += content
    return struct.pack("<3I", 0x55AA1234, 1, len(tree) + 1) + tree + b"\0" + data


def gma(files: dict[str, bytes]) -> bytes:
    index = b"".join(struct.pack("<I", number) + path.encode() + struct.pack("<xqI", len(content), zlib.crc32(content))
                     for number, (path, content) in enumerate(files.items(), 1))
    return b"GMAD\3" + bytes(17) + b"name\0{}\0author\0\1\0\0\0" + index + bytes(4) + b"".join(files.values())


class CampaignTest(ConverterTest):
    def setUp(self) -> None:
        super().setUp()
        self.demo = Bsp(DEMO)
        self.packed = self.demo.packed_files()

    def copies(self, *names: str) -> None:
        for name in names:
            self.write(f"maps/{name}.bsp", self.demo.data)

    def without(self, *names: str) -> bytes:
        """The demo map, with these files left to a game."""
        return self.demo.with_packed_files({name: file for name, file in self.packed.items() if name not in names})

    def with_entities(self, text: str) -> bytes:
        return self.demo.with_lumps({ENTITIES: self.demo.lump(ENTITIES).rstrip(b"\0") + text.encode() + b"\0"})

    def export(self, *arguments: Argument, to: str = "out") -> Run:
        return run(*arguments, "--out-dir", to, cwd=self.folder)

    def listed(self, *arguments):
        """With forward slashes, on Windows too."""
        return self.succeed(*arguments, "--list").stdout.replace(SEPARATOR, "/").splitlines()

    def converted(self, *arguments: Argument, to: str = "out") -> set[str]:
        """The maps that a successful run did not skip."""
        found = statuses(self.succeed(*arguments, "--out-dir", to))
        self.assertTrue(found)
        return {name for name, status in found.items() if status == "converted"}

    def entries(self, folder: str = "out") -> dict[str, dict]:
        return {entry["name"]: entry for entry in self.json(f"{folder}/campaign.json")["maps"]}

    def assert_same_folders(self, first: str, second: str) -> None:
        self.assertEqual(snapshot(self.folder / first), snapshot(self.folder / second))

    def assert_equals_single_run(self, glb: str, *arguments: Argument) -> None:
        self.succeed(*arguments, "-o", "single.glb")
        self.assertTrue(self.read(glb) == self.read("single.glb"), glb)
