"""Writes small .vmf and .map files, and measures the geometry of a scene GLB."""
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .glb import Glb, to_source_axes
from .motion import local_matrix

Point = Sequence[float]


def box_planes(low: Point, high: Point) -> list[str]:
    """Three points of each side, clockwise from outside: the top first, then the bottom."""
    (a, b, c), (x, y, z) = low, high
    sides = [[(a, y, z), (x, y, z), (x, b, z)], [(a, b, c), (x, b, c), (x, y, c)],
             [(a, y, z), (a, b, z), (a, b, c)], [(x, y, c), (x, b, c), (x, b, z)],
             [(x, y, z), (a, y, z), (a, y, c)], [(x, b, c), (a, b, c), (a, b, z)]]
    return [" ".join("( {} {} {} )".format(*point) for point in side) for side in sides]


def pairs(keys: dict[str, object]) -> str:
    return "".join(f'"{key}" "{value}"\n' for key, value in keys.items())


def brush(low: Point, high: Point, texture: str = "wall 0 0 0 1 1") -> str:
    return "{\n" + "".join(f"{plane} {texture}\n" for plane in box_planes(low, high)) + "}\n"


def map_entity(classname: str, *brushes: str, **keys: object) -> str:
    return "{\n" + pairs({"classname": classname, **keys}) + "".join(brushes) + "}\n"


def block(name: str, /, *children: str, **keys: object) -> str:
    return f"{name}\n{{\n{pairs(keys)}{''.join(children)}}}\n"


def solid(low: Point, high: Point, material: str = "brick/wall", on_top: str = "", top_id: int = 0,
          **editor: object) -> str:
    axes = [("1 0 0", "0 -1 0")] * 2 + [("0 1 0", "0 0 -1")] * 2 + [("1 0 0", "0 0 -1")] * 2
    sides = [block("side", "" if index else on_top, id=0 if index else top_id, plane=plane,
                   material=material, uaxis=f"[{u} 0] 0.25", vaxis=f"[{v} 0] 0.25")
             for index, (plane, (u, v)) in enumerate(zip(box_planes(low, high), axes))]
    return block("solid", *sides, block("editor", **editor))


def world(*children: str) -> str:
    return block("world", *children, classname="worldspawn")


@dataclass
class Piece:
    """One primitive, in the map's axes and in world space."""
    path: tuple[str, ...]  # the names of its node and those above it
    material: dict
    corners: np.ndarray  # triangle, corner, axis
    uvs: np.ndarray

    @property
    def area_vectors(self) -> np.ndarray:
        a, b, c = self.corners.transpose(1, 0, 2)
        return np.cross(b - a, c - a) / 2

    @property
    def area(self) -> float:
        return float(np.linalg.norm(self.area_vectors, axis=1).sum())


def pieces(glb: Glb, *groups: str) -> list[Piece]:
    """What the first scene has under the top-level nodes of those names."""
    def walk(index: int, path: tuple[str, ...], outer: np.ndarray) -> Iterator[Piece]:
        node = glb.json["nodes"][index]
        matrix = outer @ local_matrix(node)
        path += (node["name"],)
        for primitive in glb.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            triangles = glb.triangles(primitive)
            points = glb.attribute(primitive, "POSITION") @ matrix[:3, :3].T + matrix[:3, 3]
            textured = "TEXCOORD_0" in primitive["attributes"]
            uvs = glb.attribute(primitive, "TEXCOORD_0") if textured else np.zeros((len(points), 2))
            yield Piece(path, glb.json["materials"][primitive["material"]],
                        to_source_axes(points)[triangles], uvs[triangles].astype(float))
        for child in node.get("children", []):
            yield from walk(child, path, matrix)

    roots = [index for index in glb.json["scenes"][0]["nodes"] if glb.json["nodes"][index]["name"] in groups]
    return [piece for root in roots for piece in walk(root, (), np.eye(4))]


def area(found: list[Piece]) -> float:
    return round(sum(piece.area for piece in found), 2)


def bounds(found: list[Piece]) -> list[list[float]]:
    points = np.concatenate([piece.corners.reshape(-1, 3) for piece in found])
    return np.round([points.min(0), points.max(0)], 2).tolist()


def uv_at(found: list[Piece], point: Point, normal: Point) -> list[float]:
    """At a corner of a face."""
    for piece in found:
        facing = piece.area_vectors @ np.array(normal) > 1e-6
        there = np.isclose(piece.corners, point, atol=1e-3).all(2) & facing[:, None]
        if there.any():
            return np.round(piece.uvs[there][0], 4).tolist()
    raise AssertionError(f"no corner at {point}")
