"""Reads the light at any point of a GLB that was converted with these flags."""
import numpy as np

from .glb import read_image, to_source_axes
from .scene import SceneGlb
from .seen import to_linear

EXPOSURE = 0.25
FLAGS = ["--lighting", "lightmap", "--units", "source", "--exposure", EXPOSURE, "--no-hidden", "--max-texture-size", 4]


class LitMap:
    def __init__(self, path):
        glb = SceneGlb(path)
        corners, uvs = [], []
        for node in glb.under(glb.roots()["world"]):
            for primitive in glb.primitives_of(node):
                if lightmap := glb.material(primitive).get("extensions", {}).get("MOZ_lightmap"):
                    triangles = glb.triangles(primitive)
                    corners.append(to_source_axes(glb.attribute(primitive, "POSITION"))[triangles])
                    uvs.append(glb.attribute(primitive, "TEXCOORD_1")[triangles])
                    image = glb.json["images"][glb.json["textures"][lightmap["index"]]["source"]]
        self.corners, self.uvs = np.concatenate(corners).astype(float), np.concatenate(uvs)
        self.atlas = to_linear(read_image(glb.view(image["bufferView"]))[..., :3] / 255) / EXPOSURE
        twice = np.cross(*(self.corners[:, 1:] - self.corners[:, :1]).transpose(1, 0, 2))
        self.areas = np.linalg.norm(twice, axis=1)
        self.normals = twice / np.maximum(self.areas, 1e-9)[:, None]
        self.low, self.high = self.corners.min(1) - 0.6, self.corners.max(1) + 0.6

    def at(self, point, normal=(0, 0, 1)):
        """Its red, green and blue. None where no face is."""
        near = np.flatnonzero((self.low[:, 0] <= point[0]) & (point[0] <= self.high[:, 0]))
        near = near[((self.low[near] <= point) & (point <= self.high[near])).all(1)]
        for index in near[self.normals[near] @ normal > 0.95]:
            first, *others = self.corners[index]
            *own, height = np.linalg.solve(np.transpose([*(others - first), self.normals[index]]), point - first)
            weights = np.array([1 - sum(own), *own])
            if weights.min() > -1e-4 and abs(height) < 0.6:
                (x, y), (u, v) = np.divmod(weights @ self.uvs[index] * self.atlas.shape[1::-1] - 0.5, 1)
                block = self.atlas.take([int(y), int(y) + 1], 0, mode="clip").take([int(x), int(x) + 1], 1, mode="clip")
                return np.einsum("y,x,yxc", [1 - v, v], [1 - u, u], block)
        return None

    def compare(self, other, count=1500):
        """The median ratio of the other's light to this one's, and the correlation of their logarithms."""
        random = np.random.default_rng(1)
        pairs = []
        for index in random.choice(len(self.areas), count, p=self.areas / self.areas.sum()):
            point = random.dirichlet([1, 1, 1]) @ self.corners[index]
            lights = [each.at(point, self.normals[index]) for each in (self, other)]
            if all(light is not None for light in lights):
                # An atlas of eight bits holds nothing darker.
                pairs.append([np.log(light.mean() + 0.004) for light in lights])
        own, others = np.transpose(pairs)
        assert len(pairs) > count / 2, len(pairs)
        return np.exp(np.median(others - own)), np.corrcoef(own, others)[0, 1]
