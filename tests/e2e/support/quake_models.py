"""Builds small models and sprites of Quake, Quake II and GoldSrc."""
import io
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

from PIL import Image

from .quake import PALETTE

SKIN = 8  # texels on a side
# Clockwise from +X, as the games store it.
TRIANGLE = ((0, 0, 0), (0, 0, 16), (0, 16, 0))


def packed_frame(forward: int) -> bytes:
    return b"".join(bytes((x + forward, y, z, 0)) for x, y, z in TRIANGLE)


def quake_model(frames: Sequence[str | Sequence[str]] = ("base",), skins: Sequence[int] = (1,),
                flags: int = 0, on_back: bool = False) -> bytes:
    """One triangle, which each frame moves 1 unit along +X. A list of frames is a group, 0.25 s apart.

    Each skin has one colour. The first corner is on the seam.
    """
    data = struct.pack("<4si10f8if", b"IDPO", 6, 1, 1, 1, *[0] * 7, len(skins), SKIN, SKIN, 3, 1,
                       len(frames), 0, flags, 0)
    for index in skins:
        data += bytes(4) + bytes([index]) * SKIN ** 2
    data += struct.pack("<9i4i", 32, 0, 0, 0, 0, 3, 0, 3, 0, not on_back, 0, 1, 2)
    count = 0
    for group in frames:
        names = [group] if isinstance(group, str) else group
        data += bytes(4) if isinstance(group, str) else struct.pack(
            f"<2i8x{len(names)}f", 1, len(names), *(0.25 * (i + 1) for i in range(len(names))))
        for name in names:
            data += struct.pack("<8x16s", name.encode()) + packed_frame(count)
            count += 1
    return data


def md2(frames: Sequence[str] = ("base",), skins: Sequence[str] = ()) -> bytes:
    """The same triangle at half the size, which each frame moves 1 unit along +X."""
    sections = [b"".join(struct.pack("<64s", skin.encode()) for skin in skins),
                struct.pack("<6h", 3, 0, 0, 3, 0, 0), struct.pack("<6H", 0, 1, 2, 2, 1, 0),
                b"".join(struct.pack("<6f16s", 0.5, 0.5, 0.5, index, 0, 0, name.encode()) + packed_frame(0)
                         for index, name in enumerate(frames))]
    offsets = [68 + sum(map(len, sections[:index])) for index in range(5)]
    return struct.pack("<4s16i", b"IDP2", 8, SKIN, SKIN, 52, len(skins), 3, 3, 1, 0, len(frames),
                       *offsets, offsets[-1]) + b"".join(sections)


def pcx(index: int) -> bytes:
    image, out = Image.new("P", (SKIN, SKIN), index), io.BytesIO()
    image.putpalette(PALETTE)
    image.save(out, "PCX")
    return out.getvalue()


def sprite(frames: Sequence[int] = (1,), orientation: int = 2, goldsrc_format: int | None = None) -> bytes:
    """Each frame is 8 wide and 4 high, in one colour, and has the origin at the middle of its bottom."""
    sizes = struct.pack("<f3ifi", 0, 8, 4, len(frames), 0, 0)
    header = (struct.pack("<4s2i", b"IDSP", 1, orientation) + sizes if goldsrc_format is None else
              struct.pack("<4s3i", b"IDSP", 2, orientation, goldsrc_format) + sizes + b"\0\1" + PALETTE)
    return header + b"".join(struct.pack("<5i", 0, -4, 4, 8, 4) + bytes([index]) * 32 for index in frames)


def sp2(path: str) -> bytes:
    """Of the same shape."""
    return struct.pack("<4s6i64s", b"IDS2", 2, 1, 8, 4, 4, 0, path.encode())


class StudioFile:
    """A GoldSrc header, and what is appended to it."""

    def __init__(self, magic: bytes = b"IDST") -> None:
        self.data = bytearray(struct.pack("<4si236x", magic, 10))

    def add(self, content: bytes) -> int:
        self.data += content
        return len(self.data) - len(content)

    def section(self, count_at: int, records: Sequence[bytes]) -> None:
        offset = self.add(b"".join(records))
        struct.pack_into("<2i", self.data, count_at, len(records), offset)


@dataclass
class Motion:
    """Turns the bone "arm" about Z. Each blend has its angles in hundredths of a radian."""
    name: str
    blends: Sequence[Sequence[int]] = ((0, 50, 100),)
    fps: float = 20
    group: int = 0

    def encode(self) -> bytes:
        offsets, runs = b"", b""
        for index, angles in enumerate(self.blends):
            to_runs = 24 * (len(self.blends) - index) - 12 + len(runs)
            offsets += struct.pack("<22xH", to_runs)
            # The second run stores one sample for all its frames, where they are alike.
            rest = angles[1:2] if len(set(angles[1:])) == 1 else angles[1:]
            runs += struct.pack(f"<2Bh2B{len(rest)}h", 1, 1, angles[0], len(rest), len(angles) - 1, *rest)
        return offsets + runs


@dataclass
class GoldSrcModel:
    """The bone "arm" is 10 units above "root", and carries a square that faces +X and an attachment.

    Body 0 has a strip of side 4, body 1 a fan of side 8, and body 2 nothing.
    """
    motions: Sequence[Motion] = field(default_factory=lambda: [Motion("wave")])
    skins: Sequence[int] = (1,)  # the one colour of each
    texture_flags: int = 0
    separate_textures: bool = False

    def files(self) -> dict[str, bytes]:
        """By what follows the model's name."""
        main = StudioFile()
        parts = {".mdl": main}
        main.section(140, [struct.pack("<32si28x12f", name, parent, 0, 0, height, 0, 0, 0, *[0.01] * 6)
                           for name, parent, height in ((b"root", -1, 0), (b"arm", 0, 10))])
        main.section(212, [struct.pack("<36xi3f36x", 1, 5, 0, 0)])
        sequences = []
        for motion in self.motions:
            home = parts.setdefault(f"{motion.group:02}.mdl", StudioFile(b"IDSQ")) if motion.group else main
            sequences.append(struct.pack("<32sf20xi60x2i8x4f4xi16x", motion.name.encode(), motion.fps,
                                         len(motion.blends[0]), len(motion.blends), home.add(motion.encode()),
                                         -30, 0, 90, 0, motion.group))
        main.section(164, sequences)
        variants = (square(main, 4, [(0, 0), (0, 1), (1, 0), (1, 1)])
                    + square(main, -4, [(0, 0), (0, 2), (2, 2), (2, 0)]) + bytes(112))
        main.section(204, [struct.pack("<64s3i", b"body", 3, 1, main.add(variants))])
        self.add_textures(parts.setdefault("T.mdl", StudioFile()) if self.separate_textures else main)
        return {ending: bytes(part.data) for ending, part in parts.items()}

    def add_textures(self, file: StudioFile) -> None:
        file.section(180, [struct.pack("<64s4i", f"colour{index}.bmp".encode(), self.texture_flags, SKIN, SKIN,
                                       file.add(bytes([index]) * SKIN ** 2 + PALETTE)) for index in self.skins])
        count = len(self.skins)
        struct.pack_into("<3i", file.data, 192, 1, count, file.add(struct.pack(f"<{count}H", *range(count))))


def square(file: StudioFile, count: int, corners: Sequence[tuple[int, int]]) -> bytes:
    strips = struct.pack("<h", count) + b"".join(
        struct.pack("<4h", index, 0, 4 * y, 4 * z) for index, (y, z) in enumerate(corners)) + bytes(2)
    mesh = file.add(struct.pack("<5i", 2, file.add(strips), 0, 1, 0))
    bones = file.add(bytes([1] * 4))
    positions = file.add(b"".join(struct.pack("<3f", 0, 4 * y, 4 * z) for y, z in corners))
    return struct.pack("<72x8i8x", 1, mesh, 4, bones, positions, 1, bones, file.add(struct.pack("<3f", 1, 0, 0)))
