"""Models of Quake, Quake II and GoldSrc: on their own, and in maps."""
import struct

import numpy as np

from support.converter import ConverterTest, parse_json, run
from support.editor import brush, map_entity
from support.glb import read_image, to_source_axes
from support.places import needs
from support.quake import PALETTE, Floor, QuakeMap, colour, image_file, miptex, pak
from support.quake_models import GoldSrcModel, Motion, md2, pcx, quake_model, sp2, sprite
from support.scene import SceneGlb
from support.validator import VALIDATOR, findings


QUARTER = 0.5 ** 2.2  # a sample of 64, as linear light


class ModelTest(ConverterTest):
    def setUp(self):
        super().setUp()
        self.write("id1/gfx/palette.lmp", PALETTE)

    def export(self, path, *arguments, out="out.glb"):
        report = parse_json(self.succeed(path, "--units", "source", "--json", "-o", out, *arguments).stdout)
        self.warnings, self.notes = ({each["code"] for each in report.get(kind, [])} for kind in ("warnings", "notes"))
        self.glb = SceneGlb(self.folder / out)
        # An entity's empty node in `points` comes later, and has the same name.
        self.nodes = {node["name"]: node for node in reversed(self.glb.json["nodes"])}
        self.clips = {clip["name"]: clip for clip in self.glb.json.get("animations", [])}

    def write_goldsrc(self, stem, model):
        for ending, content in model.files().items():
            self.write(stem + ending, content)

    def texel(self, material):
        texture = self.glb.json["materials"][material]["pbrMetallicRoughness"]["baseColorTexture"]
        image = self.glb.json["images"][self.glb.json["textures"][texture["index"]]["source"]]
        return tuple(read_image(self.glb.view(image["bufferView"]))[0, 0])

    def skins(self):
        mappings = self.glb.primitives()[0]["extensions"]["KHR_materials_variants"]["mappings"]
        return [self.texel(each["material"])[:3] for each in mappings]

    def keys(self, clip, path):
        channel, = (each for each in self.clips[clip]["channels"] if each["target"]["path"] == path)
        sampler = self.clips[clip]["samplers"][channel["sampler"]]
        return self.glb.accessor(sampler["input"])[:, 0], self.glb.accessor(sampler["output"])

    def assert_faces_forward(self, primitive):
        a, b, c = self.glb.positions(primitive)[self.glb.triangles(primitive)].transpose(1, 0, 2)
        self.assertTrue((np.cross(b - a, c - a)[:, 0] > 0).all())
        np.testing.assert_allclose(to_source_axes(self.glb.attribute(primitive, "NORMAL"))[:, 0], 1)


class FrameModels(ModelTest):
    def frames_of(self, clip):
        times, weights = self.keys(clip, "weights")
        names = self.glb.json["meshes"][0]["extras"]["targetNames"]
        return [(round(float(time), 3), names[row.argmax()])
                for time, row in zip(times, weights.reshape(len(times), -1))]

    def test_a_quake_model_is_upright_and_in_metres(self):
        self.succeed(self.write("id1/progs/a.mdl", quake_model() + b"an editor's data"), "--strict")
        self.glb = SceneGlb(self.folder / "a.glb")
        primitive, = self.glb.primitives()
        np.testing.assert_allclose(self.glb.attribute(primitive, "POSITION").max(axis=0), (0, 16 * 0.0254, 0))
        self.assert_faces_forward(primitive)
        self.assertEqual(self.texel(primitive["material"])[:3], colour(1))
        self.assertNotIn("animations", self.glb.json)

    def test_the_back_of_a_seam_is_in_the_right_half_of_the_skin(self):
        for on_back, column in ((False, 0.5), (True, 4.5)):
            self.export(self.write("id1/a.mdl", quake_model(on_back=on_back)))
            self.assertEqual(tuple(self.glb.attribute(self.glb.primitives()[0], "TEXCOORD_0")[0] * 8), (column, 0.5))

    def test_runs_and_groups_of_frames_become_animations(self):
        self.export(self.write("id1/a.mdl", quake_model(["run1", "run2", "die_1", "die_2", ["fire1", "fire2"]])))
        self.assertEqual({name: self.frames_of(name) for name in self.clips}, {
            "run": [(0, "run1"), (0.1, "run2"), (0.2, "run1")], "die": [(0, "die_1"), (0.1, "die_2")],
            "fire": [(0, "fire1"), (0.25, "fire2"), (0.5, "fire1")]})
        targets = self.glb.primitives()[0]["targets"]
        self.assertEqual([self.glb.json["accessors"][each["POSITION"]]["max"][0] for each in targets], list(range(6)))

    def test_only_the_frames_of_chosen_sequences_are_kept(self):
        path = self.write("id1/a.md2", md2(["stand01", "pain101", "pain102", "pain201", "pain202"]))
        self.export(path)
        self.assertEqual(list(self.clips), ["stand", "pain1", "pain2"])
        self.export(path, "--sequences", "P*n2")
        self.assertEqual(self.frames_of("pain2"), [(0, "pain201"), (0.1, "pain202")])
        self.assertEqual(len(self.glb.primitives()[0]["targets"]), 2)
        self.export(path, "--sequences", "none")
        self.assertNotIn("targets", self.glb.primitives()[0])

    def test_skins_are_variants(self):
        path = self.write("id1/a.mdl", quake_model(skins=(1, 2, 255), flags=0x4000))
        self.export(path, "--skin", 1)
        self.assertEqual(self.skins()[:2], [colour(1), colour(2)])
        self.assertEqual(self.texel(self.glb.primitives()[0]["material"])[:3], colour(2))
        self.assertEqual(self.texel(self.glb.primitives()[0]["extensions"]["KHR_materials_variants"]
                                    ["mappings"][2]["material"])[3], 0)
        self.assertIn("last skin is 2", run(path, "--skin", 3, cwd=self.folder).stderr)

    def test_an_md2_finds_its_skins(self):
        self.write("id1/models/a/red.pcx", pcx(5))
        self.write("id1/models/b/Blue.png", image_file((1, 2, 3)))
        self.export(self.write("id1/models/b/tris.md2", md2(skins=["models/a/red.pcx", "C:\\art\\blue.pcx"])),
                    "--strict")
        self.assertEqual(self.skins(), [colour(5), (1, 2, 3)])
        self.assert_faces_forward(self.glb.primitives()[0])
        self.assertEqual(tuple(self.glb.positions(self.glb.primitives()[0]).max(axis=0)), (0, 8, 8))
        self.export(self.write("id1/models/c/tris.md2", md2()))
        self.assertEqual(self.warnings, {"missingTextures"})

    def test_damage_is_named(self):
        def patched(content, at, value):
            return content[:at] + struct.pack("<i", value) + content[at + 4:]

        goldsrc = GoldSrcModel().files()[".mdl"]
        for content, saying in [(quake_model()[:-1], "frame 0: .*need"),
                                (patched(quake_model(), 4, 50), "version 50 is not supported"),
                                (patched(quake_model(), 8, -1), "is not a number within"),
                                (patched(quake_model(), 48, 257), "257 skins exceed the limit of 256"),
                                (patched(md2(), 40, 2049), "2049 frames exceed the limit of 2048"),
                                (patched(md2(), 24, 2), "there is no vertex 2"),
                                (patched(goldsrc, 140, 1025), "1025 bones exceed the limit of 1024"),
                                (patched(goldsrc, 164, 4097), "4097 sequences exceed the limit of 4096"),
                                (patched(goldsrc, 244 + 32, 1), "bone 0: its parent, 1, is not an earlier bone"),
                                (goldsrc.replace(struct.pack("<f20xi", 20, 3), struct.pack("<f20xi", 20, 1 << 30)),
                                 "more than .* poses of bones"),
                                (sprite(), "this is a sprite")]:
            with self.subTest(saying):
                self.refuse(self.write("id1/a.mdl", content), saying=saying)


class GoldSrcModels(ModelTest):
    def angles(self, clip):
        """Of "arm" about the vertical, at each twentieth of a second."""
        times, rotations = self.keys(clip, "rotation")
        steps = np.arange(round(times[-1] * 20) + 1) / 20
        return list(np.interp(steps, times, 200 * np.arctan2(rotations[:, 1], rotations[:, 3])).round())

    def test_skeleton_sequences_and_attachments(self):
        self.write_goldsrc("a", GoldSrcModel([Motion("wave"), Motion("hold", [(0, 70, 70, 70)]),
                                              Motion("aim", [(0, 0), (40, 80)])]))
        self.export("a.mdl", "--strict")
        names = [self.glb.json["nodes"][index]["name"] for index in self.glb.json["skins"][0]["joints"]]
        self.assertEqual(names, ["root", "arm"])
        self.assertEqual([node["name"] for node in self.glb.under(self.nodes["root"])], ["root", "arm", "attachment_0"])
        self.assertEqual(self.nodes["arm"]["translation"], [0, 10, 0])
        # The blend runs from -30 to 90, so 0 is a quarter of the way.
        self.assertEqual({name: self.angles(name) for name in self.clips},
                         {"wave": [0, 50, 100], "hold": [0, 70, 70, 70], "aim": [10, 20]})

    def test_bodies_and_skins(self):
        self.write_goldsrc("a", GoldSrcModel(skins=(3, 4)))
        for body, side in ((0, 4), (1, 8), (3, 4)):
            self.export("a.mdl", "--body", body)
            primitive, = self.glb.primitives()
            self.assertEqual(tuple(self.glb.positions(primitive).max(axis=0)), (0, side, 10 + side))
            self.assertEqual(self.glb.attribute(primitive, "TEXCOORD_0").max(), side / 8)
            self.assertEqual(self.glb.triangle_count(), 2)
            self.assert_faces_forward(primitive)
        self.assertEqual(self.skins(), [colour(3), colour(4)])
        self.export("a.mdl", "--body", 2)
        self.assertEqual((self.glb.primitives(), list(self.clips)), ([], ["wave"]))

    def test_flags_of_textures(self):
        for flags, mode in ((0, "OPAQUE"), (0x20, "BLEND"), (0x40, "MASK")):
            self.write_goldsrc("a", GoldSrcModel(texture_flags=flags))
            self.export("a.mdl")
            self.assertEqual(self.glb.json["materials"][0].get("alphaMode", "OPAQUE"), mode)

    def test_parts_are_found_in_any_case_and_not_converted_alone(self):
        files = GoldSrcModel([Motion("wave"), Motion("far", group=1)], separate_textures=True).files()
        self.export(self.write("a.mdl", files[".mdl"]))
        self.assertEqual((self.warnings, list(self.clips)), ({"missingModels"}, ["wave"]))
        self.refuse(self.write("at.mdl", files["T.mdl"]), saying="only the textures of a GoldSrc model")
        self.refuse(self.write("A01.MDL", files["01.mdl"]), saying="only sequences of a GoldSrc model")
        self.export("a.mdl", "--strict")
        self.assertEqual((self.angles("far"), self.texel(0)[:3]), ([0, 50, 100], colour(1)))
        self.write("A01.MDL", files["01.mdl"][:-4])
        self.export("a.mdl")
        self.assertEqual((self.warnings, list(self.clips)), ({"damagedSequences"}, ["wave"]))

    def test_sequences_from_another_model(self):
        self.write_goldsrc("a", GoldSrcModel())
        self.write_goldsrc("other/b", GoldSrcModel([Motion("WAVE", [(9, 9)]), Motion("nod", [(0, 30)], group=1)]))
        self.export("a.mdl", "--strict", "--animations-from", "other/b.mdl")
        self.assertEqual({name: self.angles(name) for name in self.clips}, {"wave": [0, 50, 100], "nod": [0, 30]})


class ModelsInMaps(ModelTest):
    def place(self, *entities, arguments=(), variant="BSP29", floors=None, world=None):
        """Each entity is named "e0", "e1" and so on, unless it has a name."""
        entities = [{"targetname": f"e{index}", "origin": "32 32 100", **each} for index, each in enumerate(entities)]
        self.write("id1/textures/stone.png", image_file((9, 9, 9)))
        level = QuakeMap(floors or [Floor()], world=world or {}, entities=entities)
        self.export(self.write("id1/maps/test.bsp", level.build(variant)), "--exposure", 1, *arguments)

    def primitive(self, name):
        return self.glb.primitives_of(self.nodes[name])[0]

    def corners(self, name):
        """In the world."""
        matrix = np.reshape(self.nodes[name].get("matrix", np.eye(4)), (4, 4))
        return to_source_axes(self.glb.attribute(self.primitive(name), "POSITION") @ matrix[:3, :3] + matrix[3, :3])

    def assert_box(self, name, low, high):
        np.testing.assert_allclose([self.corners(name).min(axis=0), self.corners(name).max(axis=0)],
                                   [low, high], atol=1e-3)

    def shown(self):
        return [node["name"] for node in self.glb.nodes() if "mesh" in node and node["name"] != "worldspawn"]

    def test_an_absent_game_is_a_note_and_a_damaged_model_a_warning(self):
        entities = {"classname": "monster_dog"}, {"classname": "misc_model", "model": "progs/a.mdl"}
        self.place(*entities, arguments=["--strict"])
        self.assertEqual((self.notes, self.shown()), ({"absentModels"}, []))
        self.write("id1/progs/a.mdl", quake_model()[:-1])
        self.place(*entities)
        self.assertEqual(self.warnings, {"damagedModel"})
        self.place(*entities, arguments=["--no-props"])
        self.assertEqual((self.warnings, self.notes), (set(), set()))

    def test_a_named_model_takes_its_keys(self):
        self.write("id1/pak0.pak", pak({"progs/a.mdl": quake_model([["a1", "a2"], "b"], skins=(1, 2))}))
        self.place({"classname": "misc_model", "model": "Progs\\A.mdl", "frame": "1", "skin": "1", "scale": "2"},
                   {"classname": "misc_model", "mdl": "progs/a.mdl", "frame": "9", "skin": "9", "angles": "90 0 0"})
        self.assert_box("e0", (36, 32, 100), (36, 64, 132))
        self.assert_box("e1", (16, 32, 100), (32, 48, 100))  # pitched up, so its top leans back
        self.assertEqual([self.texel(self.primitive(name)["material"])[:3] for name in ("e0", "e1")],
                         [colour(2), colour(1)])

    def test_monsters_stand_on_the_floor_in_its_light(self):
        self.write("id1/progs/dog.mdl", quake_model(["attack1", "stand1"]))
        self.write("id1/progs/wizard.mdl", quake_model())
        self.place({"classname": "monster_dog"}, {"classname": "monster_dog", "origin": "160 32 100", "angle": "180"},
                   {"classname": "monster_wizard"}, {"classname": "monster_dog", "spawnflags": "512"},
                   floors=[Floor(light={0: 32}), Floor(light={0: 64})])
        self.assert_box("e0", (33, 32, 24), (33, 48, 40))
        self.assertEqual(self.corners("e2")[:, 2].min(), 100)
        self.assertEqual(self.shown(), ["e0", "e1", "e2"])
        # The side towards +X gets the floor's light twice over.
        for name in ("e0", "e1"):
            np.testing.assert_allclose(self.glb.light(self.primitive(name)), QUARTER, atol=0.002)

    def test_a_monster_with_numbered_frames_takes_the_games_number(self):
        self.write("id1/progs/dog.mdl", quake_model([f"frame{index}" for index in range(86)]))
        self.place({"classname": "monster_dog"})
        self.assertEqual(self.corners("e0")[0, 0], 32 + 69)

    def test_flames_are_unlit_and_keys_follow_the_world(self):
        self.write("id1/progs/flame2.mdl", quake_model([["a1", "a2"], ["b1", "b2"]]))
        self.write("id1/progs/b_g_key.mdl", quake_model())
        self.place({"classname": "light_flame_large_yellow"}, {"classname": "item_key2"}, world={"worldtype": "2"})
        self.assert_box("e0", (34, 32, 100), (34, 48, 116))
        self.assertNotIn("COLOR_0", self.primitive("e0")["attributes"])
        self.assertEqual(self.shown(), ["e0", "e1"])

    def test_a_box_has_its_own_texture_and_light(self):
        self.write("id1/maps/b_shell1.bsp", QuakeMap(textures={"stone": miptex("stone", (7, 7))}).build())
        self.place({"classname": "item_shells", "spawnflags": "1", "origin": "8 8 50"}, floors=[Floor(light={0: 9})])
        self.assert_box("e0", (8, 8, 0), (72, 72, 0))
        self.assertEqual(self.texel(self.primitive("e0")["material"])[:3], colour(7))
        np.testing.assert_allclose(self.glb.light(self.primitive("e0")), QUARTER, atol=0.002)

    def test_quake_2(self):
        self.write("id1/models/monsters/soldier/tris.md2", md2(["attak101", "stand101"], ["a.pcx", "a.pcx", "b.pcx"]))
        self.write("id1/b.pcx", pcx(9))
        self.write("id1/a.sp2", sp2("b.pcx"))
        self.place({"classname": "monster_soldier"}, {"classname": "monster_soldier", "spawnflags": "2"},
                   {"classname": "misc_model", "model": "a.sp2"}, variant="BSP38", arguments=["--no-sky"])
        self.assert_box("e0", (33, 32, 24), (33, 40, 32))
        self.assert_box("e2", (28, 28, 100), (36, 36, 104))
        self.assertEqual(self.shown(), ["e0", "e2"])
        self.assertEqual({self.texel(self.primitive(name)["material"])[:3] for name in self.shown()}, {colour(9)})

    def test_goldsrc_models_are_posed(self):
        self.write_goldsrc("id1/models/a", GoldSrcModel([Motion("wave"), Motion("turned", [(314, 0)], group=1)],
                                                        separate_textures=True))
        self.place({"classname": "cycler", "model": "models/a.mdl", "sequence": "1", "body": "1", "scale": "3"},
                   variant="BSP30", arguments=["--strict"])
        np.testing.assert_allclose(self.corners("e0").min(axis=0), (32, 24, 110), atol=0.02)
        self.assertEqual(self.texel(self.primitive("e0")["material"])[:3], colour(1))

    def test_sprites(self):
        self.write("id1/flat.spr", sprite((1, 255), orientation=3))
        self.write("id1/smoke.spr", sprite((40,), goldsrc_format=2))
        self.write("id1/glow.spr", sprite(goldsrc_format=1))
        glow = {"classname": "env_sprite", "model": "glow.spr", "rendermode": "5", "renderamt": "51",
                "rendercolor": "255 0 0"}
        self.place({"classname": "cycler_sprite", "model": "flat.spr", "frame": "1", "angles": "0 90 0"},
                   {"classname": "env_glow", "model": "smoke.spr", "scale": "2", "angles": "0 30 0"},
                   glow | {"spawnflags": "1"}, glow, variant="BSP30")
        self.assertEqual(self.shown(), ["e0", "e1", "e2"])
        self.assert_box("e0", (28, 32, 100), (36, 32, 104))
        self.assert_box("e1", (24, 24, 100), (40, 40, 108))
        self.assertEqual(self.texel(self.primitive("e0")["material"])[3], 0)
        self.assertEqual(self.texel(self.primitive("e1")["material"]), (*colour(255), 40))
        material = self.glb.material(self.primitive("e2"))
        self.assertEqual((material["alphaMode"], material["doubleSided"]), ("BLEND", True))
        np.testing.assert_allclose(material["pbrMetallicRoughness"]["baseColorFactor"], (1, 0, 0, 0.2), atol=1e-6)

    def test_an_editors_file(self):
        self.write("id1/progs/armor.mdl", quake_model(skins=(1, 2, 3)))
        world = map_entity("worldspawn", brush((0, 0, 0), (64, 64, 16), "stone 0 0 0 1 1"))
        armour = map_entity("item_armorInv", origin="32 32 90", targetname="e0")
        self.export(self.write("id1/maps/a.map", world + armour))
        self.assert_box("e0", (32, 32, 16), (32, 48, 32))
        self.assertEqual(self.texel(self.primitive("e0")["material"])[:3], colour(3))


@needs(VALIDATOR)
class Validity(ModelTest):
    def test_models_with_odd_frames_and_bodies_are_valid(self):
        self.write_goldsrc("id1/a", GoldSrcModel([Motion("wave"), Motion("still", [(5,)], fps=0)], skins=(1, 2)))
        self.export("id1/a.mdl", out="0.glb")
        self.export("id1/a.mdl", "--body", 2, out="1.glb")
        self.export(self.write("id1/b.mdl", quake_model(["", "", "a", ["a", "a"]], skins=(1, 230))), out="2.glb")
        self.assertEqual(len(set(self.glb.json["meshes"][0]["extras"]["targetNames"])), 5)
        self.export(self.write("id1/c.md2", md2(["a1", "b1"])), "--sequences", "a", out="3.glb")
        self.assertEqual(findings(sorted(self.folder.glob("*.glb"))), {})
