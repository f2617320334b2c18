"""Reads the lightmap manifest and its atlases."""
from pathlib import Path
from typing import Any

import numpy as np

from .converter import read_json
from .glb import read_image


class Lightmaps:
    def __init__(self, manifest: Path) -> None:
        self.json = read_json(manifest)
        self.faces = {face["faceIndex"]: face for face in self.json["faces"]}
        atlas = self.json["atlas"]
        self.size = (atlas["width"], atlas["height"])
        self.layers = np.stack([read_image(manifest.parent / channel["uri"])
                                for channel in atlas["channels"]])
        assert self.layers.shape == (4, atlas["height"], atlas["width"], 4)

    def samples(self, face: dict[str, Any], style: dict[str, Any] | None = None) -> np.ndarray:
        """Layers, rows, columns, RGBE. `style` is one of the face's `extraStyles`."""
        x, y = (style or face)["atlasX"], (style or face)["atlasY"]
        return self.layers[:, y:y + face["height"], x:x + face["width"]]

    def luxels(self, uvs: np.ndarray, faces: np.ndarray) -> np.ndarray:
        """TEXCOORD_1 as samples from the corner of each vertex's own rectangle."""
        corners = [(self.faces[face]["atlasX"], self.faces[face]["atlasY"]) for face in faces.tolist()]
        return uvs.astype(float) * self.size - corners - 0.5


def linear(samples: np.ndarray) -> np.ndarray:
    return samples[..., :3] * 2.0 ** samples[..., 3:].astype(np.int8) / 255
