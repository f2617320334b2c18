"""-o NAME.gltf."""
from urllib.parse import unquote

from support.converter import ConverterTest
from support.glb import Glb
from support.places import DEMO
from support.validator import findings


def extras_of(document):
    primitives = [primitive for mesh in document["meshes"] for primitive in mesh["primitives"]]
    return [each["extras"] for each in (document["asset"], *document["nodes"], *document["materials"], *primitives)]


class GltfText(ConverterTest):
    def test_it_is_valid_and_holds_what_the_glb_holds(self):
        for flags in ([], ["--lighting", "lightmap"], ["--lighting", "dynamic"], ["--preset", "data"]):
            with self.subTest(flags):
                self.succeed(DEMO, "-o", "my map#1.GLTF", *flags)
                self.succeed(DEMO, "-o", "map.glb", *flags)
                text, glb = self.json("my map#1.GLTF"), Glb(self.folder / "map.glb")
                self.assertEqual(extras_of(text), extras_of(glb.json))
                self.assertEqual(text.get("extensionsUsed"), glb.json.get("extensionsUsed"))
                self.assertEqual([each.get("extensions") for each in text["materials"]],
                                 [each.get("extensions") for each in glb.json["materials"]])
                self.assertEqual([self.read(unquote(each["uri"])) for each in text.get("images", [])],
                                 [bytes(glb.view(each["bufferView"])) for each in glb.json.get("images", [])])
                self.assertTrue(self.read("my map#1.bin").startswith(glb.view(0)))
                self.assertEqual(findings([self.write("copy.gltf", self.read("my map#1.GLTF"))]), {})

    def test_its_buffer_may_not_replace_another_output(self):
        self.refuse(DEMO, "-o", "map.gltf", "--entities-out", "map.bin", saying="two outputs")

    def test_the_bsp_form_writes_a_glb_under_that_name_with_a_note(self):
        result = self.succeed("--bsp", DEMO, "--out", "map.gltf", "--strict")
        self.assertEqual(self.names(), {"map.gltf"})
        self.assertTrue(self.read("map.gltf").startswith(b"glTF"))
        self.assertRegex(result.stderr, r"\Anote: the output is a GLB")
