"""The forms in which maps arrive, and maps that lack something."""
import bz2
import struct

from support.bsp import ENTITIES, FACES, LIGHTING, PAKFILE, PHYSICS, VISIBILITY, Bsp
from support.converter import ConverterTest
from support.glb import Glb, read_image
from support.places import DEMO


class Inputs(ConverterTest):
    def setUp(self):
        super().setUp()
        self.demo = Bsp(DEMO)

    def test_bzip2_gives_the_same_glb(self):
        self.convert("--out", "plain.glb")
        packed = bz2.compress(self.demo.data)
        self.convert("--out", "packed.glb", bsp=self.write("map.bsp.bz2", packed))
        self.assertEqual(self.read("packed.glb"), self.read("plain.glb"))
        self.write("cut.bsp.bz2", packed[:20_000])
        self.refuse("--bsp", "cut.bsp.bz2", "--out", "plain.glb", saying="cut.bsp.bz2")

    def write_patch(self, name, classname):
        text = f'{{\n"classname" "worldspawn"\n}}\n{{\n"classname" "{classname}"\n}}\n\0'.encode()
        self.write(name, struct.pack("<5i", 20, ENTITIES, 0, len(text), self.demo.revision) + text)

    def classes(self, bsp):
        return set(self.convert("--entities-out", "entities.json", bsp=bsp)["classCounts"])

    def test_patches_replace_lumps_and_the_last_wins(self):
        self.write("maps/a.bsp", self.demo.data)
        self.write("maps/a.bsp.bz2", bz2.compress(self.demo.data))
        self.write_patch("maps/b_l_0.lmp", "of_another_map")
        self.assertIn("func_door", self.classes("maps/a.bsp"))
        self.write_patch("maps/a_l_0.lmp", "first")
        self.assertEqual(self.classes("maps/a.bsp"), {"worldspawn", "first"})
        self.write_patch("maps/a_l_1.lmp", "second")
        self.assertEqual(self.classes("maps/a.bsp.bz2"), {"worldspawn", "second"})

    def test_a_damaged_patch_is_named(self):
        self.write("a.bsp", self.demo.data)
        self.write("a_l_0.lmp", "short")
        self.refuse("--bsp", "a.bsp", "--out", "map.glb", saying="a_l_0.lmp")

    def test_a_download_cut_inside_the_pakfile_still_converts(self):
        self.write("cut.bsp", self.demo.with_lumps({PAKFILE: self.demo.lump(PAKFILE)})[:-1000])
        self.refuse("--bsp", "cut.bsp", "--pak-output", "pak", "--pak-manifest", "p.json", saying="(?i)pakfile")
        self.refuse("--bsp", "cut.bsp", "--out", "map.glb", "--strict", saying="cut short")
        self.assertIn("cut short", self.succeed("--bsp", "cut.bsp", "--out", "map.glb").stderr)

    def test_without_a_glb_faces_light_and_materials_do_not_matter(self):
        self.write("map.bsp", self.demo.with_lumps({FACES: b"junk", LIGHTING: b"junk", PAKFILE: b"junk"}))
        self.refuse("--bsp", "map.bsp", "--out", "map.glb", saying="(?i)faces")
        self.convert("--entities-out", "e.json", "--collision-out", "c.json", "--physics-manifest", "p.json",
                     "--physics-binary", "p.bin", bsp="map.bsp")

    def test_a_map_without_light_visibility_or_physics_gets_empty_sidecars(self):
        self.write("map.bsp", self.demo.with_lumps({LIGHTING: b"", VISIBILITY: b"", PHYSICS: b""}))
        warnings = self.succeed("--bsp", "map.bsp", "--out", "map.glb", "--sidecars").stderr
        for subject in ("lightmap", "visibility", "physics"):
            self.assertRegex(warnings, f"warning: .*{subject}")
        self.assertEqual(self.json("map.lightmaps.json")["faces"], [])
        self.assertEqual(read_image(self.folder / "map.lightmap.bump-2.png").shape, (1, 1, 4))
        visibility = self.json("map.visibility.json")
        self.assertEqual(visibility["clusterCount"], 0)
        self.assertEqual({chunk["staticPvs"] for chunk in visibility["chunks"]}, {False})
        self.assertEqual(self.json("map.physics.json")["models"], [])
        self.assertEqual(len(self.read("map.physics.bin")), 64)

    def test_entity_text_that_is_not_utf8_is_kept(self):
        self.write("map.bsp", self.demo.with_lumps({ENTITIES: b'{"classname" "worldspawn" "by" "Ren\xe9"}'}))
        self.assertIn("UTF-8", self.succeed("--bsp", "map.bsp", "--entities-out", "e.json").stderr)
        self.assertEqual(self.json("e.json")["entities"][0]["keyValues"][1],
                         {"key": "by", "value": "Ren\ufffd", "valueBase64": "UmVu6Q=="})

    def test_entities_that_start_hidden_are_flagged(self):
        for pairs, shown in [('"func_wall_toggle" "spawnflags" "1"', False), ('"func_wall_toggle"', True),
                             ('"FUNC_BRUSH" "startdisabled" "1"', False), ('"Trigger_Push"', False),
                             ('"func_door" "StartDisabled" "1"', True), ('"func_door" "rendermode" "10"', False)]:
            with self.subTest(pairs):
                text = f'{{"classname" "worldspawn"}} {{"model" "*1" "classname" {pairs}}}'
                self.write("map.bsp", self.demo.with_lumps({ENTITIES: text.encode()}))
                self.convert("--out", "map.glb", bsp="map.bsp")
                self.assertIs(Glb(self.folder / "map.glb").json["nodes"][1]["extras"]["initiallyRendered"], shown)
