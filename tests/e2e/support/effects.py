"""Writes sounds, captions, particle systems and sheets."""
import struct
import zlib

ADPCM_WEIGHTS = (256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232)


def chunk(name: bytes, content: bytes) -> bytes:
    return name + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def wav(data: bytes, *chunks: bytes, bits: int = 16, channels: int = 1, rate: int = 11025, block: int = 0) -> bytes:
    """With `block`, the data are blocks of Microsoft ADPCM of that size."""
    frame = block or channels * bits // 8
    form = struct.pack("<2H2I2H", 2 if block else 1, channels, rate, rate * frame, frame, 4 if block else bits)
    if block:
        form += struct.pack("<3H14h", 32, (block - 7 * channels) * 2 // channels + 2, 7, *ADPCM_WEIGHTS)
    return chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", form) + chunk(b"data", data) + b"".join(chunks))


def cue(frame: int) -> bytes:
    return chunk(b"cue ", struct.pack("<3I4s3I", 1, 1, frame, b"data", 0, 0, frame))


def sampler_loop(first: int, last: int) -> bytes:
    return chunk(b"smpl", struct.pack("<28xI12x2I8x", 1, first, last))


def captions(texts: dict[str, str]) -> bytes:
    entries, block = b"", b""
    for name, text in texts.items():
        stored = (text + "\0").encode("utf-16-le")
        entries += struct.pack("<2I2H", zlib.crc32(name.lower().encode()), 0, len(block), len(stored))
        block += stored
    return struct.pack("<4s5I", b"VCCD", 1, 1, 8192, len(texts), 24 + len(entries)) + entries + block


def step(function: str, **attributes):
    """Two underscores in a name stand for a space."""
    return {"functionName": function, **{name.replace("__", " "): value for name, value in attributes.items()}}


def pcf(systems: dict[str, dict], encoding: int = 2) -> bytes:
    """A system's lists hold steps, and its "children" the names of other systems."""
    elements = [("DmeParticleSystemDefinition", name, dict(system)) for name, system in systems.items()]
    for _, _, attributes in elements[:]:
        for key, items in attributes.items():
            if isinstance(items, list):
                attributes[key] = list(range(len(elements), len(elements) + len(items)))
                elements += [("DmeParticleChild", "", {"child": range(list(systems).index(item), -1)})
                             if key == "children" else ("DmeParticleOperator", "", item) for item in items]
    strings: list[str] = []

    def inline(text):
        return text.encode() + b"\0"

    def indexed(text):
        strings.append(text)
        return struct.pack("<I" if encoding == 5 else "<H", len(strings) - 1)

    named = indexed if encoding >= 4 else inline

    def value_of(value):
        if isinstance(value, range):
            return struct.pack("<Bi", 1, value.start)
        if isinstance(value, list):
            return struct.pack(f"<BI{len(value)}i", 15, len(value), *value)
        if isinstance(value, tuple):
            return struct.pack("<B3f", 10, *value) if len(value) == 3 else bytes([8, *value])
        if isinstance(value, str):
            return b"\5" + named(value)
        return struct.pack(*{bool: ("<B?", 4), int: ("<Bi", 2), float: ("<Bf", 3)}[type(value)], value)

    body = struct.pack("<I", len(elements))
    body += b"".join(indexed(kind) + named(name) + bytes(16) for kind, name, _ in elements)
    for _, _, attributes in elements:
        body += struct.pack("<I", len(attributes))
        body += b"".join(indexed(name) + value_of(value) for name, value in attributes.items())
    table = struct.pack("<I" if encoding >= 4 else "<H", len(strings)) + b"".join(map(inline, strings))
    return inline(f"<!-- dmx encoding binary {encoding} format pcf 1 -->\n") + table + body


def sheet_vtf(left, right, version: int = 1) -> bytes:
    """16 by 16 texels. Its one sequence shows the left half, and then the right."""
    frames = b"".join(struct.pack("<f", 1) + struct.pack("<4f", u + 0.1, 0, u + 0.4, 1) * (4 if version else 1)
                      for u in (0, 0.5))
    sheet = struct.pack("<5If", version, 1, 0, 1, 2, 2) + frames
    header = struct.pack("<4s3I2HI2H24xiBi2xH3xI8x4I", b"VTF", 7, 3, 96, 16, 16, 0x2000, 1, 0, 0, 1, -1, 1, 2,
                         0x10, 96, 0x30, 100 + len(sheet))
    return header + struct.pack("<I", len(sheet)) + sheet + (bytes(left) * 8 + bytes(right) * 8) * 16
