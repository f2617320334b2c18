"""Converts small maps, and reads the result as a viewer would show it."""
import io
import struct

import numpy as np
from PIL import Image

from .converter import ConverterTest, parse_json
from .editor import block, bounds, pieces, solid, world
from .glb import Glb, read_image
from .scene import to_srgb

FLOOR = (0, 0, -16), (64, 64, 0)
BLOCK = (0, 0, 0), (64, 32, 16)
RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)


def vtf(left, right=None, side=16):
    """RGBA, without mips. Each half of it has one colour."""
    header = struct.pack("<4s3I2HI2H24xiBi2xH", b"VTF", 7, 2, 80, side, side, 0x2000, 1, 0, 0, 1, -1, 1)
    return header.ljust(80, b"\0") + (bytes(left) * (side // 2) + bytes(right or left) * (side // 2)) * side


def picture(colour, kind, mode="RGB"):
    out = io.BytesIO()
    Image.new("RGB", (8, 8), colour[:3]).convert(mode).save(out, kind)
    return out.getvalue()


def hammer_entity(classname, *solids, **keys):
    return block("entity", *solids, classname=classname, **keys)


def hammer_floor(material="floor"):
    """It shows one repeat of a texture of 16 texels in each 4 units."""
    return world(solid(*FLOOR, material))


def to_linear(stored):
    return np.where(stored <= 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)


class SeenTest(ConverterTest):
    def show(self, name, content, *flags, **options):
        """Converts a map in its own units. The codes of its warnings and notes are left in self.codes."""
        if content is not None:
            self.write(name, content)
        result = self.succeed(name, "-o", "out.glb", "--units", "source", "--json", *flags, **options)
        self.report = parse_json(result.stdout)
        self.codes = {each["code"] for kind in ("warnings", "notes") for each in self.report.get(kind, [])}
        self.glb = Glb(self.folder / "out.glb")

    def named(self, name):
        """What is drawn of one entity when the map starts."""
        return [each for each in pieces(self.glb, "entities", "props") if name in each.path]

    def box_of(self, name):
        return bounds(self.named(name))

    def texel(self, use, uv):
        source = self.glb.json["textures"][use["index"]]["source"]
        image = read_image(self.glb.view(self.glb.json["images"][source]["bufferView"])) / 255
        *rgb, alpha = image[int(uv[1] % 1 * image.shape[0]), int(uv[0] % 1 * image.shape[1])]
        return np.array([*to_linear(np.array(rgb)), alpha])

    def paint(self, material, uv):
        pbr = material["pbrMetallicRoughness"]
        colour = np.array(pbr["baseColorFactor"], float)
        if "baseColorTexture" in pbr:
            colour *= self.texel(pbr["baseColorTexture"], uv)
        if material.get("alphaMode") != "BLEND":
            colour[3] = colour[3] >= material.get("alphaCutoff", 0)
        return colour

    def layers_at(self, x, y):
        """The height and the colour of each surface that faces up at a point, from the lowest."""
        found = []
        for piece in pieces(self.glb, "world", "entities"):
            for corners, uvs, facing in zip(piece.corners, piece.uvs, piece.area_vectors):
                if facing[2] > 0:
                    weights = np.linalg.solve(np.vstack([corners[:, :2].T, np.ones(3)]), [x, y, 1])
                    if weights.min() >= 0:
                        found.append((weights @ corners[:, 2], self.paint(piece.material, weights @ uvs)))
        return sorted(found, key=lambda layer: layer[0])

    def assert_seen(self, x, y, expected, message=None):
        """From above, without light: red, green, blue and how much is covered, from 0 to 255."""
        seen = np.zeros(4)
        for _, colour in self.layers_at(x, y):
            seen += (np.array([*colour[:3], 1]) - seen) * colour[3]
        found = [*to_srgb(seen[:3] / max(seen[3], 1e-9)), 255 * seen[3]]
        np.testing.assert_allclose(found, expected, atol=3, err_msg=message or "")
