"""WebP, the texture budget, --compress and the web preset, on the demo map."""
# CTest labels: threads
import re
from urllib.parse import unquote

import numpy as np

from support.bsp import Bsp
from support.campaign import CampaignTest
from support.converter import ConverterTest, parse_json
from support.glb import read_image
from support.packed import unpacked
from support.places import DEMO, ROOT, needs
from support.scene import SceneGlb, to_srgb
from support.schemas import violations
from support.validator import findings

LIGHT = "BSPTOGLB_instance_light"
SMALL = ["--max-texture-size", "16"]


def corners(glb, primitives, name):
    """Each triangle's sum over its corners, because packing may start a triangle at any of them."""
    return np.concatenate([glb.attribute(each, name)[glb.triangles(each)].astype(float).sum(1)
                           for each in primitives]) / 3


def rotated(quaternion, vectors):
    twice = 2 * np.cross(quaternion[:3], vectors)
    return vectors + quaternion[3] * twice + np.cross(quaternion[:3], twice)


def direct_light(light, points, normals):
    """As docs/web.md states it."""
    if "position" not in light:
        return np.outer(np.maximum(-normals @ light["direction"], 0), light["color"])
    offset = light["position"] - points
    distance = np.linalg.norm(offset, axis=1)
    towards, distance = offset / distance[:, None], np.maximum(distance, light["nearest"])
    strength = np.maximum((normals * towards).sum(1), 0) / np.polyval(light["attenuation"][::-1], distance)
    if cone := light.get("cone"):
        cosine, width = -towards @ light["direction"], cone["innerCosine"] - cone["outerCosine"]
        strength *= cosine * np.clip((cosine - cone["outerCosine"]) / max(width, 1e-9), 0, 1) ** cone["exponent"]
    return np.outer(strength * (distance <= light.get("range", np.inf)), light["color"])


@needs(ROOT / "tools/node_modules/three")
class Web(ConverterTest):
    def scene(self, *arguments, source=DEMO):
        self.succeed(source, "-o", "map.glb", *arguments)
        glb = SceneGlb(self.folder / "map.glb")
        is_packed = "EXT_meshopt_compression" in glb.json.get("extensionsRequired", [])
        return SceneGlb(unpacked(self.folder / "map.glb")) if is_packed else glb

    def test_each_option_gives_a_valid_file_and_gltf(self):
        self.scene("--compress", "--collision-meshes", "--units", "source", *SMALL)
        files = [(self.folder / "map.unpacked.glb").rename(self.folder / "baked.glb")]
        self.scene("--preset", "web", *SMALL)
        self.succeed(DEMO, "-o", "web.gltf", "--preset", "web", *SMALL)
        self.succeed(DEMO, "-o", "webp.gltf", "--texture-format", "webp", *SMALL)
        files += [self.folder / name for name in ("map.glb", "map.unpacked.glb", "web.gltf", "webp.gltf")]
        self.assertEqual(findings(files), {})
        text = self.json("webp.gltf")
        self.assertEqual(text["extensionsRequired"], ["EXT_texture_webp"])
        image = text["images"][text["textures"][0]["extensions"]["EXT_texture_webp"]["source"]]
        self.assertEqual(self.read(unquote(image["uri"]))[8:12], b"WEBP")
        self.assertEqual(self.json("web.gltf")["nodes"], SceneGlb(self.folder / "map.glb").json["nodes"])

    def test_an_obj_takes_webp_but_cannot_be_packed(self):
        self.refuse(DEMO, "-o", "map.obj", "--compress", saying="not an OBJ")
        self.succeed(DEMO, "-o", "map.obj", "--texture-format", "webp", *SMALL)
        self.assertRegex(self.read("map.mtl").decode(), r"map_Kd \S+\.webp\n")

    def test_the_budget_is_kept_and_mostly_spent(self):
        glb = self.scene("--lighting", "none", "--texture-budget", "0.1")
        pixels = [read_image(glb.view(image["bufferView"]))[..., 0].size for image in glb.json["images"]]
        self.assertTrue(70_000 < sum(pixels) <= 100_000, sum(pixels))
        self.assertGreater(max(pixels), 8 * min(pixels))

    def test_packing_keeps_nodes_extras_order_and_every_triangle(self):
        for lighting in ("baked", "lightmap"):
            plain = self.scene("--lighting", lighting, *SMALL)
            size = len(self.read("map.glb"))
            packed = self.scene("--lighting", lighting, "--compress", *SMALL)
            self.assertLess(len(self.read("map.glb")), 0.7 * size)
            for key in ("nodes", "materials", "scenes"):
                self.assertEqual(packed.json[key], plain.json[key])
            for before, after in zip(plain.json["meshes"], packed.json["meshes"], strict=True):
                if "bspModelIndex" not in before["extras"]:
                    continue
                for old, new in zip(before["primitives"], after["primitives"], strict=True):
                    self.assert_alike(plain, old, packed, new)

    def assert_alike(self, plain, old, packed, new):
        self.assertEqual((old["material"], old["extras"]), (new["material"], new["extras"]))
        for name, bits in (("POSITION", 15), ("TEXCOORD_0", 12), ("TEXCOORD_1", 16), ("COLOR_0", 10)):
            if name in old["attributes"]:
                before = corners(plain, [old], name) / (65535 if name == "COLOR_0" else 1)
                np.testing.assert_allclose(corners(packed, [new], name), before, atol=2 ** -bits, rtol=1e-6)
        # One grid for all primitives is what keeps the corners that they share together.
        steps = packed.attribute(new, "POSITION").astype(float) * 2 ** 15
        np.testing.assert_array_equal(steps, steps.round())
        for end in ("min", "max"):
            np.testing.assert_allclose(packed.json["accessors"][new["attributes"]["POSITION"]][end],
                                       plain.json["accessors"][old["attributes"]["POSITION"]][end], atol=1e-4)

    def instance(self, glb, node, primitive, index):
        """The position and the exposed light at each vertex."""
        attributes, own = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"], node["extensions"][LIGHT]
        turn = glb.accessor(attributes["ROTATION"])[index] / 32767
        scale = glb.accessor(attributes["SCALE"])[index] if "SCALE" in attributes else 1
        origin = glb.accessor(attributes["TRANSLATION"])[index]
        points = rotated(turn, glb.attribute(primitive, "POSITION") * scale) + origin
        stored = primitive["extensions"][LIGHT].get("colors")
        if stored is not None and index * len(points) < len(glb.accessor(stored)):
            squared = (glb.accessor(stored).reshape(-1, len(points), 4)[index, :, :3] / 255) ** 2
            return points, to_srgb(glb.expose(squared / (1 - squared) / glb.extras["exposure"]))
        normals = rotated(turn, glb.attribute(primitive, "NORMAL") / 127)
        cube = glb.accessor(own["ambient"]).reshape(-1, 3, 2, 3)[index]
        light = np.maximum(normals, 0) ** 2 @ cube[:, 0] + np.minimum(normals, 0) ** 2 @ cube[:, 1]
        for number in glb.accessor(own["lightIndices"]).reshape(-1, 6)[index]:
            if number != 65535:
                light += direct_light(glb.json["extensions"][LIGHT]["lights"][number], points, normals)
        return points, to_srgb(glb.expose(light / glb.extras["exposure"]))

    def test_instances_stand_and_are_lit_as_the_props_of_the_scene_preset(self):
        # Every second prop loses its stored light, and so takes an ambient cube and lights.
        demo = Bsp(DEMO)
        files = {name: file for name, file in demo.packed_files().items() if not re.search(r"[02468]\.vhv", name)}
        source = self.write("mixed.bsp", demo.with_packed_files(files))
        plain = self.scene("--lighting", "lightmap", *SMALL, source=source)
        web = self.scene("--preset", "web", *SMALL, source=source)
        props = {node["extras"]["staticPropIndex"]: node for node in plain.nodes()
                 if "staticPropIndex" in node["extras"]}
        self.assertGreater(len(props), 10)
        for node in web.nodes():
            for index, prop in enumerate(node["extras"].get("staticPropIndices", [])):
                old = props.pop(prop)
                matrix = np.reshape(old.get("matrix", np.eye(4)), (4, 4))
                for primitive in web.primitives_of(node):
                    if LIGHT not in primitive.get("extensions", {}):
                        continue
                    parts = [each for each in plain.primitives_of(old) if each["material"] == primitive["material"]]
                    points, light = self.instance(web, node, primitive, index)
                    triangles = web.triangles(primitive)
                    centres = corners(plain, parts, "POSITION") @ matrix[:3, :3] + matrix[3, :3]
                    np.testing.assert_allclose(points[triangles].mean(1), centres, atol=0.002)
                    expected = np.concatenate([to_srgb(plain.light(each))[plain.triangles(each)] for each in parts])
                    self.assertLess(np.abs(light[triangles].mean(1) - expected.mean(1)).mean(), 1.5)
        self.assertEqual(props, {})

    def test_the_preset_keeps_entities_and_fits_its_schemas(self):
        def entities(glb):
            return [(node["extras"], node.get("matrix")) for node in glb.nodes() if "entityIndex" in node["extras"]]

        plain, web = self.scene(*SMALL), self.scene("--preset", "web", *SMALL)
        self.assertEqual(entities(web), entities(plain))
        self.assertEqual((web.extras["preset"], web.extras["lighting"]), ("web", "lightmap"))
        self.assertNotIn(LIGHT, web.json["extensionsRequired"])
        uses = [each["extensions"][LIGHT] for each in (web.json, *web.json["nodes"], *web.primitives())
                if LIGHT in each.get("extensions", {})]
        self.assertEqual([fault for use in uses for fault in violations("instance-light", use)], [])
        self.assertTrue(violations("instance-light", {"ambient": 0}))
        first = self.read("map.glb")
        report = self.succeed(DEMO, "-o", "map.glb", "--preset", "web", *SMALL, "--json", "--jobs", "1").stdout
        self.assertEqual(violations("report", parse_json(report)), [])
        self.assertTrue(first == self.read("map.glb"))

    def test_timings_break_the_assembly_down(self):
        result = self.succeed(DEMO, "--preset", "web", *SMALL, "--timings")
        self.assertRegex(result.stderr, r"(?s)assemble scene.*\n  light props.*\n  encode images")


class SharedTextures(CampaignTest):
    def test_an_image_in_the_folder_is_taken_and_a_damaged_one_is_made_again(self):
        flags = ["--shared-textures", "--lighting", "none", *SMALL]
        self.copies("a")
        self.converted("maps", *flags)
        # Only a run that reads the notes, and does not encode, can follow this forged one.
        notes = sorted((self.folder / "out/.campaign/images").iterdir())
        forged, damaged = notes[0].read_text(), self.folder / f"out/textures/{notes[2].read_text()}.png"
        notes[0].write_text(notes[1].read_text())
        sound = damaged.read_bytes()
        damaged.write_bytes(sound[::-1])
        self.write("more/b.bsp", self.demo.data)
        self.converted("more", *flags)
        self.assertIn(forged.encode(), self.read("out/a.glb"))
        self.assertNotIn(forged.encode(), self.read("out/b.glb"))
        self.assertEqual(damaged.read_bytes(), sound)
