"""Every light style of every corpus map lies where the manifest says."""
# CTest labels: converted recheck
import unittest

import numpy as np

from support.bsp import Bsp
from support.corpus import all_maps
from support.lightmaps import Lightmaps, linear
from support.places import HAS_CORPUS

UNUSED_STYLE = 255
# Its faces have a further block of samples after each style, as all of CS:GO's do.
CSGO_MAP_WITH_STYLES = "deathrun_minecraft"


def rectangles(face):
    return [face, *face.get("extraStyles", [])]


class LightStyles(unittest.TestCase):
    def test_every_map(self):
        with_styles = []
        for each in all_maps():
            with self.subTest(each.name):
                lightmaps, bsp = Lightmaps(each.results / "map.lightmaps.json"), Bsp(each.bsp)
                self.check_styles_are_listed(lightmaps, bsp)
                self.check_packing(lightmaps)
                styled = [face for face in lightmaps.faces.values() if "extraStyles" in face]
                if styled:
                    with_styles.append(each.name)
                    lump = bsp.lump(lightmaps.json["source"]["lightingLump"])
                    self.check_samples_are_the_stored_ones(lightmaps, styled, lump)
                    self.check_against_average_colours(lightmaps, styled, lump)
        if HAS_CORPUS:
            self.assertIn(CSGO_MAP_WITH_STYLES, with_styles)

    def check_styles_are_listed(self, lightmaps, bsp):
        stored = bsp.faces(lightmaps.json["source"]["facesLump"])["styles"].tolist()
        for index, face in lightmaps.faces.items():
            styles = face["styles"] + [extra["style"] for extra in face.get("extraStyles", [])]
            self.assertEqual((styles + [UNUSED_STYLE])[:4], stored[index][:len(styles) + 1], index)

    def check_packing(self, lightmaps):
        """Rectangles are inside the atlas and apart, and all else is zero."""
        uses = np.zeros(lightmaps.layers.shape[:3], "u1")
        area = 0
        for face in lightmaps.faces.values():
            for each in rectangles(face):
                x, y = each["atlasX"], each["atlasY"]
                uses[:4 if face["bumpLight"] else 1, y:y + face["height"], x:x + face["width"]] += 1
                area += face["width"] * face["height"]
        self.assertEqual(np.count_nonzero(uses[0]), area)
        self.assertFalse(lightmaps.layers.view("u4")[..., 0][uses == 0].any())

    def check_samples_are_the_stored_ones(self, lightmaps, faces, lump):
        """Styles follow each other directly or with one block between, the same way in a whole map."""
        def all_match(spare_blocks):
            for face in faces:
                layers, block = 4 if face["bumpLight"] else 1, 4 * face["width"] * face["height"]
                for slot, each in enumerate(rectangles(face)):
                    start = face["lightOffset"] + slot * (layers + spare_blocks) * block
                    if lightmaps.samples(face, each)[:layers].tobytes() != lump[start:start + layers * block]:
                        return False
            return True
        self.assertTrue(all_match(0) or all_match(1))

    def check_against_average_colours(self, lightmaps, faces, lump):
        """The compiler stores a typical colour for each style, last style first, before a face's light.

        Whatever the layout of the blocks, that colour is within the range of the style's own samples.
        """
        outside = []
        for face in faces:
            for slot, each in enumerate(rectangles(face)):
                typical = linear(np.frombuffer(lump, "u1", 4, face["lightOffset"] - 4 * (slot + 1)))
                if slot == 0 and not typical.any():
                    continue  # CS:GO's compiler leaves this black on some lit faces
                samples = linear(lightmaps.samples(face, each)[0]).reshape(-1, 3)
                slack = 0.02 * samples.max()  # mantissas have eight bits
                if (typical < samples.min(0) - slack).any() or (typical > samples.max(0) + slack).any():
                    outside.append((face["faceIndex"], slot))
        self.assertEqual(outside[:8], [], f"{len(outside)} in {len(faces)} faces")
