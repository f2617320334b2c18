"""Reads the few lumps that the tests check against, and makes variants of a map."""
import io
import lzma
import struct
import zipfile
from pathlib import Path

import numpy as np

ENTITIES, PLANES, TEXDATA, VISIBILITY, NODES, TEXINFO, FACES, LIGHTING = 0, 1, 2, 4, 5, 6, 7, 8
LEAVES, MODELS, PHYSICS, PAKFILE, OVERLAYS, LIGHTING_HDR, FACES_HDR = 10, 14, 29, 40, 45, 53, 58
WORLD_LIGHTS, WORLD_LIGHTS_HDR = 15, 54
HEADER_SIZE = 1036
STRATA = 25


def unpack_lzma(lump: bytes) -> bytes:
    size, packed_size = struct.unpack_from("<2I", lump, 4)
    stream = lump[12:17] + struct.pack("<q", -1) + lump[17:17 + packed_size]
    return lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(stream, size)


class Bsp:
    def __init__(self, path: Path) -> None:
        self.data = path.read_bytes()
        self.version, = struct.unpack_from("<i", self.data, 4)
        self.revision, = struct.unpack_from("<i", self.data, HEADER_SIZE - 4)
        rows = np.frombuffer(self.data, "<i4", 64 * 4, 8).reshape(64, 4)
        left_4_dead_2 = rows[PLANES, 0] < HEADER_SIZE
        # Offset, length and version of each lump.
        self.directory = rows[:, [1, 2, 0] if left_4_dead_2 else [0, 1, 2]].tolist()

    def lump(self, index: int) -> bytes:
        offset, length, _ = self.directory[index]
        stored = self.data[offset:offset + length]
        return unpack_lzma(stored) if stored.startswith(b"LZMA") else stored

    def table(self, index: int, size: int, **fields: tuple[str, int]) -> np.ndarray:
        """Records of `size` bytes; each field is a numpy format and an offset."""
        layout = np.dtype({"names": list(fields), "formats": [field[0] for field in fields.values()],
                           "offsets": [field[1] for field in fields.values()], "itemsize": size})
        return np.frombuffer(self.lump(index), layout)

    def planes(self) -> np.ndarray:
        return self.table(PLANES, 20, normal=("3<f4", 0), distance=("<f4", 12))

    def nodes(self) -> np.ndarray:
        return self.table(NODES, 48 if self.version == STRATA else 32,
                          plane=("<i4", 0), children=("2<i4", 4))

    def leaf_clusters(self) -> np.ndarray:
        if self.version == STRATA:
            return self.table(LEAVES, 56, cluster=("<i4", 4))["cluster"]
        return self.table(LEAVES, 32 if self.directory[LEAVES][2] else 56, cluster=("<i2", 4))["cluster"]

    def world(self) -> np.void:
        return self.table(MODELS, 48, mins=("3<f4", 0), maxs=("3<f4", 12), root=("<i4", 36))[0]

    def faces(self, index: int = FACES) -> np.ndarray:
        if self.version == STRATA:
            return self.table(index, 72, texinfo=("<i4", 16), styles=("4u1", 28), light=("<i4", 32))
        return self.table(index, 56, texinfo=("<i2", 10), styles=("4u1", 16), light=("<i4", 20))

    def with_lumps(self, lumps: dict[int, bytes]) -> bytes:
        """The map with some lumps replaced. Not for Left 4 Dead 2's order of the header."""
        data = bytearray(self.data)
        for index, content in lumps.items():
            data += bytes(-len(data) % 4)
            struct.pack_into("<4i", data, 8 + 16 * index, len(data), len(content),
                             self.directory[index][2], 0)
            data += content
        return bytes(data)

    def packed_files(self) -> dict[str, bytes]:
        with zipfile.ZipFile(io.BytesIO(self.lump(PAKFILE))) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def with_packed_files(self, files: dict[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
        pakfile = io.BytesIO()
        with zipfile.ZipFile(pakfile, "w") as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, method)
        return self.with_lumps({PAKFILE: pakfile.getvalue()})
