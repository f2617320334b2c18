"""Reads GLBs of the scene preset."""
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .corpus import DEMO_MAP, CorpusMap
from .glb import Glb, Primitive, to_source_axes
from .places import HAS_CORPUS, SOURCE_CORPUS

Node = dict[str, Any]

# The maps that come with their assets, and their folders under misc/.
SHOWCASE = {"dom_oldbarn": "game_bisounours", "dm_hangar": "game_bisounours",
            "dm_lolwut": "game_bisounours", "rc_deathmatch2": "game_ricochet", "fy_mario_quick": None}


def showcase_maps() -> list[CorpusMap]:
    return [DEMO_MAP, *map(CorpusMap, SHOWCASE if HAS_CORPUS else [])]


def game_flags(each: CorpusMap) -> list[str | Path]:
    game = SHOWCASE.get(each.name)
    return ["--game", SOURCE_CORPUS / "misc" / game] if game else []


def to_srgb(linear: np.ndarray) -> np.ndarray:
    """From 0 to 255."""
    return 255 * np.where(linear <= 0.0031308, 12.92 * linear,
                          1.055 * np.maximum(linear, 0) ** (1 / 2.4) - 0.055)


class SceneGlb(Glb):
    @property
    def extras(self) -> dict[str, Any]:
        return self.json["asset"]["extras"]

    def roots(self, scene: int = 0) -> dict[str, Node]:
        nodes = [self.json["nodes"][index] for index in self.json["scenes"][scene]["nodes"]]
        return {node["name"]: node for node in nodes}

    def under(self, node: Node) -> Iterator[Node]:
        """The node and its descendants."""
        yield node
        for child in node.get("children", []):
            yield from self.under(self.json["nodes"][child])

    def nodes(self, scene: int = 0) -> list[Node]:
        return [node for root in self.roots(scene).values() for node in self.under(root)]

    def primitives_of(self, node: Node) -> list[Primitive]:
        return [primitive for each in self.under(node) if "mesh" in each
                for primitive in self.json["meshes"][each["mesh"]]["primitives"]]

    def material(self, primitive: Primitive) -> dict[str, Any]:
        return self.json["materials"][primitive["material"]]

    def positions(self, primitive: Primitive) -> np.ndarray:
        """In the map's axes and units."""
        return to_source_axes(self.attribute(primitive, "POSITION")) / self.extras["unitScale"]

    def light(self, primitive: Primitive) -> np.ndarray:
        """Where the material has a gain, this goes beyond 1 and has not rolled off."""
        return self.attribute(primitive, "COLOR_0")[:, :3] / 65535 * self.gain(primitive)

    def gain(self, primitive: Primitive) -> float:
        return self.material(primitive)["extras"].get("lightGain", 1)

    def expose(self, light: np.ndarray) -> np.ndarray:
        """The curve that docs/scene.md states."""
        value, knee = light * self.extras["exposure"], self.extras["highlightKnee"]
        return np.where(value <= knee, value, 1 - (1 - knee) * np.exp((knee - value) / (1 - knee)))

    def triangle_count(self) -> int:
        return sum(self.json["accessors"][each["indices"]]["count"] for each in self.primitives()) // 3

    def lit_faces(self) -> dict[int, np.ndarray]:
        """For each face with baked light: triangles, corners, then position, light and gain."""
        pieces = defaultdict(list)
        for primitive in self.primitives():
            extras = primitive["extras"]
            if "bspFaceIndices" not in extras or "COLOR_0" not in primitive["attributes"]:
                continue
            light = self.light(primitive)
            gain = np.full((len(light), 1), self.gain(primitive))
            corners = np.hstack([self.positions(primitive), light, gain])[self.triangles(primitive)]
            runs = np.split(corners, np.cumsum(extras["bspFaceTriangleCounts"])[:-1])
            for face, run in zip(extras["bspFaceIndices"], runs, strict=True):
                pieces[face].append(run)
        return {face: np.concatenate(runs) for face, runs in pieces.items()}
