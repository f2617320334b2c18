"""Damages maps, and checks that the converter either refuses them cleanly or writes valid glTF."""
import random
import struct
from pathlib import Path

from .bsp import HEADER_SIZE, Bsp
from .converter import ConverterTest, run
from .validator import findings

PRESETS = [["--preset", "data", "--sidecars", "--decal-overlays-out", "decals.json"],
           ["--preset", "scene", "--max-texture-size", "16"],
           ["--preset", "scene", "--max-texture-size", "16", "--lighting", "lightmap", "--chunks", "4"],
           ["--preset", "scene", "--max-texture-size", "16", "--lighting", "dynamic"]]
EDGE_VALUES = [struct.pack("<i", value) for value in (0, 1, -1, 2 ** 31 - 1, -2 ** 31, 65535)] + [
    struct.pack("<f", value) for value in (float("nan"), float("inf"), 3e38, -1e30, 1e-40)]


def unpacked(bsp: Bsp) -> bytes:
    """Damage to a compressed lump would only ever test the decompressor."""
    return bsp.with_lumps({index: bsp.lump(index) for index, (offset, length, _) in enumerate(bsp.directory)
                           if length and bsp.data.startswith(b"LZMA", offset)})


def mutated(bsp: Bsp, seed: int) -> bytes:
    """Every lump is as likely to be hit as any other, whatever its size."""
    chance = random.Random(seed)
    data = bytearray(bsp.data)
    if seed % 20 == 0:
        return data[:chance.randrange(len(data))]
    ranges = [(0, HEADER_SIZE)] + [(offset, length) for offset, length, _ in bsp.directory if length >= 4]
    offset, length = chance.choice(ranges)
    for _ in range(chance.choice([1, 1, 4, 32])):
        at = offset + chance.randrange(length // 4) * 4
        if chance.random() < 0.5:
            data[at:at + 4] = chance.choice(EDGE_VALUES)
        else:
            data[at + chance.randrange(4)] = chance.randrange(256)
    return data


class MutationTest(ConverterTest):
    def survive(self, source: Path, seeds: range) -> None:
        bsp = Bsp(self.write("whole.bsp", unpacked(Bsp(source))))
        accepted = []
        for seed in seeds:
            folder = self.write(f"{seed}/map.bsp", mutated(bsp, seed)).parent
            result = run("--bsp", "map.bsp", "--out", "map.glb", *PRESETS[seed // 3 % len(PRESETS)],
                         "--quiet", cwd=folder, errors="replace")
            (folder / "map.bsp").unlink()
            with self.subTest(map=source.name, seed=seed):
                if result.returncode == 0:
                    self.assertEqual(list(folder.glob(".*")), [])
                    accepted.append(folder / "map.glb")
                else:
                    self.assert_failed(result, r"^error: map\.bsp: ")
                    self.assertEqual(list(folder.iterdir()), [])
        self.maxDiff = None
        self.assertEqual(findings(accepted), {})
        self.assertTrue(0 < len(accepted) < len(seeds), "the mutations test only one outcome")
