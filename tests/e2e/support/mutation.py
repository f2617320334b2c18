"""Damages maps, and checks that the converter either refuses them cleanly or writes valid glTF."""
import bz2
import hashlib
import os
import random
import re
import shutil
import struct
from collections.abc import Callable
from pathlib import Path

from .bsp import ENTITIES, HEADER_SIZE, Bsp
from .converter import ConverterTest, Run, run
from .validator import breaches, findings

Mutator = Callable[[random.Random], bytes]

SEEDS = range(int(os.environ.get("BSP_TO_GLB_MUTATIONS", 20)))
DATA = ["--preset", "data", "--sidecars"]
SCENE = ["--preset", "scene", "--max-texture-size", "16"]
SCENE_VARIANTS = [[], ["--lighting", "lightmap", "--chunks", "4"], ["--lighting", "dynamic"]]
# The outputs that are no GLB, and light that is baked anew.
PRODUCTS = [["-o", "map.png", "--size", "64x64"], ["-o", "map.png", "--size", "64x64", "--view", "best"],
            ["-o", "map.schem"], ["-o", "map.html", "--max-texture-size", "16"],
            ["-o", "map.glb", "--relight", "--light-quality", "draft", "--max-texture-size", "16"]]
# Under the sanitizers a product takes up to twenty times as long, so only the first mutants make one.
PRODUCT_MUTANTS = 50
EDGE_VALUES = [struct.pack("<i", value) for value in (0, 1, -1, 2 ** 31 - 1, -2 ** 31, 65535)] + [
    struct.pack("<f", value) for value in (float("nan"), float("inf"), 3e38, -1e30, 1e-40)]
# Among many edits, a NaN has the map refused before these can overflow.
HUGE_VALUES = [struct.pack("<f", value) for value in (3e38, -3e38, 1e30, -2e19, 1e9)]
EDGE_NUMBERS = [b"0", b"-1", b"nan", b"1e38", b"-3e38", b"1e-40", b"2147483648", b"1e7", b""]
# A mutant that takes longer has hung. A whole map takes a second at most, even with sanitizers.
HANG_SECONDS = 120


def overwritten(data: bytes, ranges: list[tuple[int, int]], chance: random.Random) -> bytes:
    """Every range is as likely to be hit as any other, whatever its size."""
    damaged = bytearray(data)
    offset, length = chance.choice([each for each in ranges if each[1] >= 4])
    values = chance.choice([EDGE_VALUES, EDGE_VALUES, HUGE_VALUES])
    for _ in range(chance.choice([1, 1, 4, 32])):
        at = offset + chance.randrange(length // 4) * 4
        if chance.random() < 0.5:
            damaged[at:at + 4] = chance.choice(values)
        else:
            damaged[at + chance.randrange(4)] = chance.randrange(256)
    return damaged


def source_mutator(bsp: Bsp) -> Mutator:
    ranges = [(0, HEADER_SIZE)] + [(offset, length) for offset, length, _ in bsp.directory]
    entities = text_mutator(bsp.lump(ENTITIES))
    return lambda chance: (bsp.with_lumps({ENTITIES: bytes(entities(chance))}) if chance.random() < 0.15
                           else overwritten(bsp.data, ranges, chance))


def quake_mutator(data: bytes) -> Mutator:
    start, count = (8, 19) if data[1:4] == b"BSP" else (4, 15)
    ranges = [(0, start + 8 * count), *struct.iter_unpack("<2I", data[start:start + 8 * count])]
    return lambda chance: overwritten(data, ranges, chance)


def text_mutator(text: bytes) -> Mutator:
    numbers = [match.span() for match in re.finditer(rb"-?[\d.]+", text)]

    def mutate(chance: random.Random) -> bytes:
        if chance.random() < 0.3:
            return overwritten(text, [(0, len(text))], chance)
        damaged = text
        edits = min(chance.choice([1, 4, 32]), len(numbers))
        for start, end in sorted(chance.sample(numbers, edits), reverse=True):
            damaged = damaged[:start] + chance.choice(EDGE_NUMBERS) + damaged[end:]
        return damaged
    return mutate


class MutantRunner(ConverterTest):
    def setUp(self) -> None:
        super().setUp()
        self.maxDiff = None
        self.seen: set[bytes] = set()

    def run_in_empty_folder(self, *arguments: str) -> tuple[Run, Path]:
        out = self.folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        # The Rust exporter's form for models takes no other flag.
        quiet = [] if "--studio-mdl" in arguments else ["--quiet"]
        return run(*arguments, *quiet, cwd=out, timeout=HANG_SECONDS), out

    def is_new(self, file: Path) -> bool:
        digest = hashlib.sha256(file.read_bytes()).digest()
        return digest not in self.seen and not self.seen.add(digest)


class MutationTest(MutantRunner):
    def unpacked(self, source: Path) -> Bsp:
        """Damage to a compressed lump would only ever test the decompressor."""
        bsp = Bsp(source)
        lumps = {index: bsp.lump(index) for index, (offset, length, _) in enumerate(bsp.directory)
                 if length and bsp.data.startswith(b"LZMA", offset)}
        return Bsp(self.write("whole.bsp", bsp.with_lumps(lumps)))

    def survive(self, source: Path, seeds: range) -> None:
        """Converts a mutant for each seed, in both presets."""
        if source.suffix == ".bz2":
            source = self.write(source.stem, bz2.decompress(source.read_bytes()))
        data = source.read_bytes()
        is_source = data.startswith(b"VBSP")
        mutate = (source_mutator(self.unpacked(source)) if is_source
                  else quake_mutator(data) if source.suffix == ".bsp" else text_mutator(data))
        data_flags = DATA + (["--decal-overlays-out", "decals.json"] if is_source else [])
        accepted = 0
        for seed in seeds:
            chance = random.Random(seed)
            self.write("in/map", data[:chance.randrange(len(data))] if seed % 20 == 0 else mutate(chance))
            for flags in (data_flags, SCENE + chance.choice(SCENE_VARIANTS)):
                with self.subTest(map=source.name, seed=seed, flags=flags):
                    accepted += self.convert_mutant(flags, f"{seed}-{flags[1]}")
            flags = PRODUCTS[seed % len(PRODUCTS)]
            if seed < PRODUCT_MUTANTS:
                with self.subTest(map=source.name, seed=seed, flags=flags):
                    self.make_product(flags)
        self.assertEqual(findings(list(self.folder.glob("*.glb"))), {})
        self.assertTrue(0 < accepted < 2 * len(seeds), "the mutations test only one outcome")

    def convert_mutant(self, flags: list[str], name: str) -> bool:
        """Keeps the GLB under that name, unless an earlier mutant gave the same."""
        result, out = self.run_in_empty_folder("--bsp", "../in/map", "--out", "map.glb", *flags)
        if result.returncode != 0:
            self.assert_failed(result, r"^error: \.\./in/map: ")
            self.assertEqual(list(out.iterdir()), [])
            return False
        self.assertEqual((result.stderr, list(out.glob(".*"))), ("", []))
        new = [file for file in out.iterdir() if self.is_new(file)]
        self.assertEqual(breaches(new), "")
        if out / "map.glb" in new:
            (out / "map.glb").rename(self.folder / f"{name}.glb")
        return True

    def make_product(self, flags: list[str]) -> None:
        result, out = self.run_in_empty_folder("../in/map", *flags)
        if result.returncode != 0:
            self.assert_failed(result, r"^error: \.\./in/map: ")
        self.assertEqual((out / flags[1]).is_file(), result.returncode == 0)
        self.assertEqual(list(out.glob(".*")), [])
