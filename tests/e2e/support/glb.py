"""Reads GLB and PNG files into numpy arrays."""
import io
import struct
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from .converter import parse_json

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

Primitive = dict[str, Any]


def read_image(source: Path | bytes) -> np.ndarray:
    """Rows, columns, RGBA."""
    with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as image:
        return np.asarray(image.convert("RGBA"))


def to_source_axes(vectors: np.ndarray) -> np.ndarray:
    return vectors[..., [0, 2, 1]] * np.array([1.0, -1.0, 1.0])


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        magic, version, size, json_size = struct.unpack_from("<4s3I", data)
        assert (magic, version, size) == (b"glTF", 2, len(data)), f"{path} is not a whole GLB"
        self.json = parse_json(data[20:20 + json_size])
        self.binary = data[28 + json_size:]

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return self.binary[start:start + view["byteLength"]]

    def accessor(self, index: int) -> np.ndarray:
        """One row for each element, as stored: normalised integers are not scaled."""
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        component, width = np.dtype(COMPONENTS[accessor["componentType"]]), WIDTHS[accessor["type"]]
        return np.ndarray((accessor["count"], width), component, self.binary,
                          view.get("byteOffset", 0) + accessor.get("byteOffset", 0),
                          (view.get("byteStride", width * component.itemsize), component.itemsize))

    def primitives(self) -> list[Primitive]:
        return [each for mesh in self.json.get("meshes", []) for each in mesh["primitives"]]

    def attribute(self, primitive: Primitive, name: str) -> np.ndarray:
        return self.accessor(primitive["attributes"][name])

    def triangles(self, primitive: Primitive) -> np.ndarray:
        """Three vertex indices to a row."""
        return self.accessor(primitive["indices"]).reshape(-1, 3).astype(np.int64)


def face_of_vertex(primitive: Primitive) -> np.ndarray:
    """For a primitive of the data preset."""
    extras = primitive["extras"]
    return np.repeat(extras["bspFaceIndices"], extras["bspFaceVertexCounts"])


def all_triangles(glb: Glb) -> tuple[np.ndarray, np.ndarray]:
    """The corners, in Source axes, and the face of every triangle of a data-preset GLB."""
    corners, faces = [], []
    for primitive in glb.primitives():
        triangles = glb.triangles(primitive)
        corners.append(to_source_axes(glb.attribute(primitive, "POSITION"))[triangles])
        faces.append(face_of_vertex(primitive)[triangles[:, 0]])
    return np.concatenate(corners), np.concatenate(faces)
