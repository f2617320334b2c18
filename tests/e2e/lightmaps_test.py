"""The flags that choose, place and describe light."""
import json

import numpy as np

from support.bsp import FACES, FACES_HDR, LIGHTING, LIGHTING_HDR, TEXINFO, Bsp
from support.converter import ConverterTest
from support.glb import Glb, face_of_vertex
from support.lightmaps import Lightmaps
from support.places import DEMO

GLB = ["--out", "map.glb"]
LIT = [*GLB, "--lightmap-atlas", "light.png", "--lightmap-manifest", "light.json"]


class Atlases(ConverterTest):
    def test_hdr_is_preferred_and_either_set_can_be_chosen(self):
        demo = Bsp(DEMO)
        demo.directory[FACES_HDR][2] = demo.directory[LIGHTING_HDR][2] = 1
        self.write("both.bsp", demo.with_lumps({FACES_HDR: demo.lump(FACES),
                                                LIGHTING_HDR: b"\x07" * len(demo.lump(LIGHTING))}))
        for choice, chosen in (("auto", "hdr"), ("hdr", "hdr"), ("ldr", "ldr")):
            self.convert(*LIT, "--lightmap-set", choice, bsp="both.bsp")
            lightmaps = Lightmaps(self.folder / "light.json")
            self.assertEqual(lightmaps.json["source"]["lightingSet"], chosen)
            self.assertEqual(np.unique(lightmaps.layers).tolist() == [0, 7], chosen == "hdr")

    def test_a_set_that_the_map_lacks_is_refused(self):
        self.refuse("--bsp", DEMO, *GLB, "--lightmap-set", "hdr", saying="(?i)hdr")

    def test_none_leaves_out_the_second_uv_set(self):
        self.assertEqual(self.convert(*GLB, "--lightmap-set", "none")["lightmappedFaces"], 0)
        self.assertNotIn(b"TEXCOORD_1", self.read("map.glb"))

    def test_the_glb_is_the_same_with_and_without_an_atlas(self):
        self.convert(*LIT)
        self.convert("--out", "alone.glb")
        self.assertEqual(self.read("alone.glb"), self.read("map.glb"))

    def test_the_width_is_a_limit(self):
        self.convert(*LIT, "--atlas-width", 200)
        self.assertLessEqual(Lightmaps(self.folder / "light.json").size[0], 200)
        for width in (0, 2):
            self.refuse("--bsp", DEMO, *LIT, "--atlas-width", width, saying="wid")

    def test_atlas_and_manifest_each_work_alone(self):
        self.convert(*GLB, "--lightmap-atlas", "light")
        self.assertEqual(self.names(), {"map.glb", "light", *(f"light.bump-{k}.png" for k in range(3))})
        self.convert(*GLB, "--lightmap-manifest", "light.json")
        self.assertFalse(any("uri" in each for each in self.json("light.json")["atlas"]["channels"]))

    def test_uris_start_at_the_manifest(self):
        self.convert(*GLB, "--lightmap-atlas", self.folder / "a b/l.png", "--lightmap-manifest", "data/l.json")
        self.assertEqual(self.json("data/l.json")["atlas"]["channels"][1]["uri"], "../a b/l.bump-0.png")


class DescribedAtlas(ConverterTest):
    """--lightmaps, given a description of our own atlas."""

    def setUp(self):
        super().setUp()
        self.convert(*LIT)
        demo, manifest = Bsp(DEMO), self.json("light.json")
        vectors = demo.table(TEXINFO, 72, light=("(2,4)<f4", 32))["light"][demo.faces()["texinfo"]]
        self.entries = [{"faceIndex": face["faceIndex"], "w": face["width"], "h": face["height"],
                         "atlasX": face["atlasX"], "atlasY": face["atlasY"],
                         "lmMinsS": face["lightmapMins"][0], "lmMinsT": face["lightmapMins"][1],
                         "lmVecs": vectors[face["faceIndex"]].tolist()} for face in manifest["faces"]]
        self.size = {"atlasWidth": manifest["atlas"]["width"], "atlasHeight": manifest["atlas"]["height"]}
        self.corners = self.per_face("map.glb", "POSITION")
        for entry in self.entries:
            entry["verts"] = [[x, -z, y] for x, y, z in self.corners.get(entry["faceIndex"], np.empty(0)).tolist()]
        self.write("atlas.json", json.dumps({**self.size, "faces": self.entries, "madeBy": "a test"}))

    def per_face(self, name, attribute):
        """Leaves out displacements, whose light --lightmaps places by another formula."""
        glb = Glb(self.folder / name)
        values = {}
        for each in glb.primitives():
            if attribute in each["attributes"] and each["extras"]["triangulation"] != "displacement":
                rows, owners = glb.attribute(each, attribute), face_of_vertex(each)
                values |= {face: rows[owners == face] for face in each["extras"]["bspFaceIndices"]}
        return values

    def test_it_gives_the_same_uvs_and_overrides_the_other_flags(self):
        self.convert("--out", "described.glb", "--lightmaps", "atlas.json", "--lightmap-set", "hdr",
                     "--atlas-width", 0)
        wanted, found = self.per_face("map.glb", "TEXCOORD_1"), self.per_face("described.glb", "TEXCOORD_1")
        self.assertEqual(found.keys(), wanted.keys())
        np.testing.assert_allclose(np.concatenate([found[face] for face in wanted]),
                                   np.concatenate(list(wanted.values())), atol=1e-4)

    def test_faces_are_matched_by_shape_when_the_index_is_wrong(self):
        entry = next(entry for entry in self.entries if entry["verts"])
        self.write("atlas.json", json.dumps({**self.size, "faces": [{**entry, "faceIndex": 999_999}]}))
        self.convert("--out", "described.glb", "--lightmaps", "atlas.json")
        self.assertEqual(list(self.per_face("described.glb", "TEXCOORD_1")), [entry["faceIndex"]])

    def test_it_goes_with_textures_but_not_with_our_atlas(self):
        described = [*GLB, "--lightmaps", "atlas.json"]
        self.assertGreater(self.convert(*described, "--texture-output", "t")["decodedMaterialTextures"], 0)
        for flag in ("--lightmap-atlas", "--lightmap-manifest"):
            self.refuse("--bsp", DEMO, *described, flag, "other", saying=flag)

    def test_a_bad_description_is_named(self):
        for text in ("{", '{"atlasWidth": 0, "atlasHeight": 4}', '{"atlasWidth": 4}'):
            self.write("atlas.json", text)
            self.refuse("--bsp", DEMO, *GLB, "--lightmaps", "atlas.json", saying="atlas.json")
