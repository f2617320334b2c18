"""Compares a data GLB with the Rust exporter's, which orders primitives and triangles its own way."""
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .compare import differences, without
from .glb import Glb, Primitive, face_of_vertex
from .lightmaps import Lightmaps


@dataclass
class Export:
    glb: Glb
    lightmaps: Lightmaps

    @staticmethod
    def read(folder: Path) -> "Export":
        return Export(Glb(folder / "map.glb"), Lightmaps(folder / "lightmaps.json"))

    def groups(self) -> dict[int, Primitive]:
        """Primitives, and the groups that kept no triangle, by their first face."""
        groups = []
        for index, node in enumerate(self.glb.json["nodes"]):
            drawn = self.glb.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []
            undrawn = [{"attributes": group["attributes"], "extras": without(group, "attributes")}
                       for group in node["extras"].get("nonRasterizedFaceGroups", [])]
            groups += [{**group, "node": index} for group in drawn + undrawn]
        return {group["extras"]["bspFaceIndices"][0]: group for group in groups}

    def attribute(self, group: Primitive, name: str) -> np.ndarray:
        values = self.glb.attribute(group, name)
        return self.lightmaps.luxels(values, face_of_vertex(group)) if name == "TEXCOORD_1" else values

    def triangles(self, group: Primitive) -> np.ndarray:
        """Each starts at its lowest corner; ordered without regard to winding."""
        triangles = self.glb.triangles(group) if "indices" in group else np.empty((0, 3), int)
        turned = np.take_along_axis(triangles, (triangles.argmin(1)[:, None] + [0, 1, 2]) % 3, 1)
        return turned[np.lexsort(np.sort(turned).T)]


def outline(glb: Glb) -> dict:
    """The document without its bulk data, whose layout is free."""
    meshes = glb.json["meshes"]

    def node_outline(node: dict) -> dict:
        mesh = meshes[node["mesh"]] if "mesh" in node else None
        return {**without(node, "matrix"), "extras": without(node["extras"], "nonRasterizedFaceGroups"),
                # Defect: a model without faces gets a mesh without primitives, which is invalid.
                "mesh": without(mesh, "primitives") if mesh and mesh["primitives"] else None}

    return {**without(glb.json, "accessors", "bufferViews", "buffers", "meshes", "materials"),
            "asset": {"version": glb.json["asset"]["version"],
                      "extras": without(glb.json["asset"]["extras"], "props")},
            "nodes": [node_outline(node) for node in glb.json["nodes"]]}


def group_outline(group: Primitive) -> dict:
    return {**without(group, "indices"), "attributes": sorted(group["attributes"]),
            "extras": without(group["extras"], "visibilityChunkIndex")}


def group_differences(theirs: Export, wanted: Primitive, ours: Export, found: Primitive,
                      baseline: bool) -> Iterator[str]:
    displaced = wanted["extras"]["triangulation"] == "displacement"
    expected, actual = theirs.triangles(wanted), ours.triangles(found)
    if not np.array_equal(np.sort(expected), np.sort(actual)):
        yield "other triangles"
        return
    flipped = expected[(expected != actual).any(1)]
    if not all_edge_on(theirs, wanted, flipped):
        yield "other winding"

    # Computed values agree to rounding; copied ones exactly.
    tolerances = {"TEXCOORD_0": 1e-4, "TEXCOORD_1": 5e-3}
    tolerances |= {"POSITION": 2e-3, "NORMAL": 1e-3} if displaced else {}
    for name in wanted["attributes"]:
        if displaced and baseline and name == "TEXCOORD_1":
            continue  # Defect: the baseline build lights displacements by the flat faces' formula.
        a, b = theirs.attribute(wanted, name), ours.attribute(found, name)
        wrong = ~np.isclose(a, b, atol=tolerances.get(name, 0), rtol=1e-6 if name in tolerances else 0)
        if wrong.any():
            yield f"{name}: {wrong.sum()} values differ, by up to {np.abs(a - b)[wrong].max()}"


def all_edge_on(export: Export, group: Primitive, triangles: np.ndarray) -> bool:
    """Whether the triangles are slivers with no area to speak of when seen from the front."""
    a, b, c = export.attribute(group, "POSITION")[triangles].astype(float).transpose(1, 0, 2)
    front = export.attribute(group, "NORMAL")[triangles[:, 0]]
    return bool((np.abs((np.cross(b - a, c - a) * front).sum(1)) < 0.01).all())


def glb_differences(theirs: Export, ours: Export, baseline: bool) -> Iterator[str]:
    """Materials and the props document are left to the caller."""
    yield from differences(outline(theirs.glb), outline(ours.glb))
    for wanted, found in zip(theirs.glb.json["nodes"], ours.glb.json["nodes"]):
        if not np.allclose(wanted["matrix"], found["matrix"], atol=2e-6, rtol=1e-6):
            yield f"{wanted['name']}: another matrix"

    expected, actual = theirs.groups(), ours.groups()
    if expected.keys() != actual.keys():
        yield "faces are grouped differently"
        return
    for first, wanted in expected.items():
        unlike = list(differences(group_outline(wanted), group_outline(actual[first])))
        for text in unlike or group_differences(theirs, wanted, ours, actual[first], baseline):
            yield f"group of face {first}: {text}"
