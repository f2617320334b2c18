"""Reads the OBJ and MTL files that the converter writes."""
import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

QUOTED = r'"((?:[^"\\]|\\.)*)"'


@dataclass
class ObjObject:
    name: str
    faces: list[list[list[int]]] = field(default_factory=list)  # triangle, corner, then v, vt and vn from 0
    materials: list[str] = field(default_factory=list)
    parameters: list[tuple[str, str]] = field(default_factory=list)  # still escaped


class Obj:
    def __init__(self, path: Path) -> None:
        self.objects: list[ObjObject] = []
        self.keywords: set[str] = set()
        self.library: Path | None = None
        pools: dict[str, list[list[float]]] = {"v": [], "vt": [], "vn": []}
        for line in path.read_text(encoding="latin-1").removesuffix("\n").split("\n"):
            keyword, _, rest = line.partition(" ")
            self.keywords.add(keyword)
            if keyword in pools:
                assert not self.objects, "the pools come first"
                pools[keyword].append([float(number) for number in rest.split()])
            elif keyword == "mtllib":
                self.library = path.parent / rest
            elif keyword == "o":
                self.objects.append(ObjObject(rest))
            elif keyword == "f":
                self.objects[-1].faces.append([[int(each) - 1 for each in corner.split("/")] for corner in rest.split()])
            elif keyword.lower() == "usemtl":
                self.objects[-1].materials.append(rest)
            elif keyword == "eparam":
                self.objects[-1].parameters.append(re.fullmatch(f"{QUOTED} {QUOTED}", rest).groups())
        self.pools = [np.array(pool) for pool in pools.values()]

    def corners(self, index: int) -> list[np.ndarray]:
        """The positions, texture coordinates and normals of an object, by triangle and corner."""
        faces = np.array(self.objects[index].faces)
        return [pool[faces[..., kind]] for kind, pool in enumerate(self.pools)]

    def materials(self) -> dict[str, dict[str, str]]:
        blocks = self.library.read_text(encoding="latin-1").strip().split("\n\n")
        materials = [dict(line.split(" ", 1) for line in block.split("\n")) for block in blocks]
        return {material["newmtl"]: material for material in materials}
