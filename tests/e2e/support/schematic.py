"""Reads Sponge schematics."""
import gzip
import io
import struct

import numpy as np


def read_nbt(file, kind):
    def number(form):
        return struct.unpack(">" + form, file.read(struct.calcsize(form)))[0]

    if kind == 10:
        members = {}
        while inner := number("B"):
            name = file.read(number("H")).decode()
            members[name] = read_nbt(file, inner)
        return members
    if kind == 9:
        inner = number("B")
        return [read_nbt(file, inner) for _ in range(number("i"))]
    if kind == 11:
        return [number("i") for _ in range(number("i"))]
    return file.read(number("i")) if kind == 7 else number({2: "h", 3: "i"}[kind])


class Schematic:
    """Its cells are indexed by Minecraft's x, y and z."""

    def __init__(self, path):
        root = read_nbt(io.BytesIO(gzip.decompress(path.read_bytes()) + b"\0"), 10)
        self.nbt = root["Schematic"] if "Schematic" in root else root[""]["Schematic"]
        blocks = self.nbt.get("Blocks", self.nbt)
        self.states = sorted(blocks["Palette"], key=blocks["Palette"].get)
        data = np.frombuffer(blocks.get("Data", blocks.get("BlockData")), np.uint8)
        if len(self.states) > 128:
            firsts = np.flatnonzero(data >= 128)
            data = data.astype(np.uint16)
            data[firsts] = data[firsts] & 127 | data[firsts + 1] << 7
            data = np.delete(data, firsts + 1)
        self.cells = data.reshape([self.nbt[side] for side in ("Height", "Length", "Width")]).transpose(2, 0, 1)
        self.origin = -np.array(self.nbt["Offset"])

    def where(self, *words):
        return np.array([any(word in state for word in words) for state in self.states])[self.cells]

    def state_at(self, x, y, z):
        """From the origin, and without the namespace."""
        cell = self.origin + (x, y, z)
        is_inside = (cell >= 0).all() and (cell < self.cells.shape).all()
        return self.states[self.cells[tuple(cell)]].removeprefix("minecraft:") if is_inside else "air"

    def flooded(self):
        """The cells that air joins to the origin, with a layer of air all round."""
        free = np.pad(self.where(":air", ":light[", ":water", ":lava", ":ladder"), 1, constant_values=True)
        reached = np.zeros(free.size, bool)
        steps = np.array([1, free.shape[2], free.shape[1] * free.shape[2]])
        front = np.array([np.ravel_multi_index(self.origin + 1, free.shape)])
        unvisited = free.flatten()
        while len(front):
            reached[front], unvisited[front] = True, False
            front = (front[:, None] + [*steps, *-steps]).ravel() % free.size
            front = np.unique(front[unvisited[front]])
        return reached.reshape(free.shape)

    def walked(self):
        """Where a player's feet can be, from the origin. He is 4 halves high, and jumps 2."""
        solid = ~self.where(":air", ":light[", ":water", ":ladder")
        halves = np.stack([solid & ~self.where("type=top"), solid & ~self.where("type=bottom")], 2)
        halves = np.pad(halves.reshape(len(solid), -1, solid.shape[2]), ((1, 1), (0, 8), (1, 1)))
        start = (self.origin[0] + 1, 2 * self.origin[1], self.origin[2] + 1)
        found, waiting = {start}, [start]
        while waiting:
            x, y, z = waiting.pop()
            for u, v in ((x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)):
                for top in (y, y + 1, y + 2):
                    if halves[u, top:top + 4, v].any() or halves[x, y:top + 4, z].any() or not halves[u, :top, v].any():
                        continue
                    if (place := (u, np.flatnonzero(halves[u, :top, v])[-1] + 1, v)) not in found:
                        found.add(place)
                        waiting.append(place)
        return np.array(list(found)) / (1, 2, 1) - (1, 0, 1) - self.origin
