"""Builds small Quake-family maps, and the files that go with them."""
import io
import struct
from dataclasses import dataclass, field

from PIL import Image

SIDE = 64  # of every floor, in units and in texels
LUXELS = (SIDE // 16 + 1) ** 2
VARIANTS = {"BSP29": struct.pack("<i", 29), "BSP2": b"BSP2", "2PSB": b"2PSB", "BSP30": struct.pack("<i", 30),
            "BSP38": b"IBSP" + struct.pack("<i", 38), "QBSP": b"QBSP" + struct.pack("<i", 38)}


def colour(index: int) -> tuple[int, int, int]:
    return index, 255 - index, 7


PALETTE = bytes(channel for index in range(256) for channel in colour(index))
COLORMAP_PCX = b"\x0a" + bytes(127) + b"\x0c" + PALETTE[::-1]


def mipped(name: bytes, size: int, halves: tuple[int, int], header_size: int) -> bytes:
    """A square whose left and right halves each have one index."""
    mips = [(bytes([halves[0]]) * (side // 2) + bytes([halves[1]]) * (side // 2)) * side
            for side in (size, size // 2, size // 4, size // 8)]
    offsets = [header_size + sum(map(len, mips[:level])) for level in range(4)]
    return (name + struct.pack("<6I", size, size, *offsets)).ljust(header_size, b"\0") + b"".join(mips)


def miptex(name: str, halves: tuple[int, int] = (1, 2), size: int = 16, palette: bytes = b"") -> bytes:
    own = struct.pack("<H", 256) + palette + b"\0\0" if palette else b""
    return mipped((name.encode() + b"\0junk").ljust(16, b"\0")[:16], size, halves, 40) + own


def external_miptex(name: str, size: int = 16) -> bytes:
    return struct.pack("<16s6I", name.encode(), size, size, 0, 0, 0, 0)


def wal(halves: tuple[int, int] = (1, 2), size: int = 32) -> bytes:
    return mipped(bytes(32), size, halves, 100)


def wad(magic: bytes, *textures: bytes) -> bytes:
    directory, offset = b"", 12
    for texture in textures:
        directory += struct.pack("<3IB3x16s", offset, len(texture), len(texture),
                                 0x44 if magic == b"WAD2" else 0x43, texture[:16].upper())
        offset += len(texture)
    return magic + struct.pack("<2I", len(textures), offset) + b"".join(textures) + directory


def pak(files: dict[str, bytes]) -> bytes:
    directory, offset = b"", 12
    for name, content in files.items():
        directory += struct.pack("<56s2I", name.encode(), offset, len(content))
        offset += len(content)
    return b"PACK" + struct.pack("<2I", offset, len(directory)) + b"".join(files.values()) + directory


def image_file(rgb: tuple[int, ...], size: int = 8, kind: str = "PNG") -> bytes:
    out = io.BytesIO()
    Image.new("RGBA" if len(rgb) == 4 else "RGB", (size, size), rgb).save(out, kind)
    return out.getvalue()


@dataclass
class Floor:
    """A square that faces up. The first is at the origin, and each is 128 units east of the last."""
    texture: str = "stone"
    light: dict[int, int] = field(default_factory=lambda: {0: 64})  # a sample for each style
    flags: int = 0
    model: int = 0


@dataclass
class QuakeMap:
    floors: list[Floor] = field(default_factory=lambda: [Floor()])  # in order of model
    textures: dict[str, bytes] = field(default_factory=dict)  # others get a plain miptex
    world: dict[str, str] = field(default_factory=dict)
    entities: list[dict[str, str]] = field(default_factory=list)
    bspx: dict[str, bytes] = field(default_factory=dict)

    def build(self, variant: str = "BSP29") -> bytes:
        lumps = self.lumps(variant)
        order = ("entities planes vertices - - texinfo faces light - - - edges surfedges models - - - - -"
                 if variant in ("BSP38", "QBSP") else
                 "entities planes textures vertices - - texinfo faces light - - - edges surfedges models").split()
        header, body = VARIANTS[variant], b""
        start = len(header) + 8 * len(order)
        for name in order:
            content = lumps.get(name, b"")
            header += struct.pack("<2I", start + len(body), len(content))
            body += content + bytes(-len(content) % 4)
        if self.bspx:
            offset = start + len(body) + 8 + 32 * len(self.bspx)
            body += b"BSPX" + struct.pack("<I", len(self.bspx))
            for name, content in self.bspx.items():
                body += struct.pack("<24s2I", name.encode(), offset, len(content))
                offset += len(content)
        return header + body + b"".join(self.bspx.values())

    def lumps(self, variant: str) -> dict[str, bytes]:
        quake2, wide = variant in ("BSP38", "QBSP"), variant in ("BSP2", "2PSB", "QBSP")
        edge = "<2I" if wide else "<2H"
        lumps = dict.fromkeys(["vertices", "texinfo", "faces", "light", "surfedges", "models"], b"")
        lumps.update(entities=self.entity_text(), planes=struct.pack("<4fi", 0, 0, 1, 0, 2),
                     textures=self.texture_lump(variant), edges=struct.pack(edge, 0, 0))
        for index, floor in enumerate(self.floors):
            first = 4 * index
            for corner, (x, y) in enumerate([(0, 0), (0, SIDE), (SIDE, SIDE), (SIDE, 0)]):
                lumps["vertices"] += struct.pack("<3f", 2 * SIDE * index + x, y, 0)
                sign = -1 if corner % 2 else 1
                lumps["edges"] += struct.pack(edge, *[first + corner, first + (corner + 1) % 4][::sign])
                lumps["surfedges"] += struct.pack("<i", sign * (1 + first + corner))
            lumps["texinfo"] += struct.pack("<8f", 1, 0, 0, 0, 0, -1, 0, 0) + (
                struct.pack("<2I32si", floor.flags, 0, floor.texture.encode(), -1) if quake2
                else struct.pack("<2I", index, floor.flags))
            lumps["faces"] += struct.pack("<5I4si" if wide else "<2HI2H4si", 0, 0, first, 4, index,
                                          bytes(floor.light.keys()).ljust(4, b"\xff"),
                                          len(lumps["light"]) if floor.light else -1)
            for sample in floor.light.values():
                lumps["light"] += bytes([sample]) * LUXELS * (3 if quake2 or variant == "BSP30" else 1)
        models = [floor.model for floor in self.floors]
        for model in sorted(set(models)):
            lumps["models"] += bytes(40 if quake2 else 56) + struct.pack("<2I", models.index(model), models.count(model))
        return lumps

    def entity_text(self) -> bytes:
        blocks = ["".join(f'"{key}" "{value}"\n' for key, value in entity.items())
                  for entity in [{"classname": "worldspawn", **self.world}, *self.entities]]
        return "".join(f"{{\n{block}}}\n" for block in blocks).encode() + b"\0"

    def texture_lump(self, variant: str) -> bytes:
        palette = PALETTE if variant == "BSP30" else b""
        textures = [self.textures.get(floor.texture) or miptex(floor.texture, palette=palette)
                    for floor in self.floors]
        offsets = [4 + 4 * len(textures) + sum(map(len, textures[:index])) for index in range(len(textures))]
        return struct.pack(f"<{1 + len(textures)}I", len(textures), *offsets) + b"".join(textures)


def with_tree(quake2_map: bytes, child: int = -1, sides: int = 6, contents: int = 1) -> bytes:
    """Adds one node, with `child` on both sides, and one leaf with a brush of `sides` sides.

    They repeat those of a cube that spans the first floor, and is as deep.
    """
    wide = quake2_map.startswith(b"QBSP")
    data = bytearray(quake2_map)
    cube = [(0, 0, 1, 0), (0, 0, -1, SIDE), (1, 0, 0, SIDE), (-1, 0, 0, 0), (0, 1, 0, SIDE), (0, -1, 0, 0)]
    for index, lump in {1: b"".join(struct.pack("<4f4x", *plane) for plane in cube),
                        4: struct.pack("<3i32x" if wide else "<3i16x", 0, child, child),
                        8: struct.pack("<44x2I" if wide else "<24x2H", 0, 1),
                        10: bytes(4 if wide else 2), 14: struct.pack("<3i", 0, sides, contents),
                        15: b"".join(struct.pack("<I4x" if wide else "<H2x", side % 6)
                                     for side in range(sides))}.items():
        struct.pack_into("<2I", data, 8 + 8 * index, len(data), len(lump))
        data += lump
    return bytes(data)
