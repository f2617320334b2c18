"""Compiled Quake, Quake II and GoldSrc maps, their textures, and QSMAT."""
# CTest labels: threads
import bz2
import json
import struct

import numpy as np

from support.converter import ConverterTest, parse_json
from support.editor import bounds, pieces
from support.glb import Glb, read_image, to_source_axes
from support.quake import (COLORMAP_PCX, LUXELS, PALETTE, SIDE, VARIANTS, Floor, QuakeMap, colour,
                           external_miptex, image_file, miptex, pak, wad, wal, with_tree)
from support.validator import findings

MAP = "quake/mod/maps/test.bsp"
QUARTER = 0.5 ** 2.2  # a sample of 64, as linear light


class QuakeTest(ConverterTest):
    def setUp(self):
        super().setUp()
        self.write("quake/id1/gfx/palette.lmp", PALETTE)

    def export(self, level, *arguments, variant="BSP29"):
        self.write(MAP, level.build(variant))
        result = self.succeed(MAP, "--units", "source", "--exposure", 1, "--json", *arguments)
        self.warnings = json.dumps(parse_json(result.stdout)["warnings"])
        self.glb = Glb(self.folder / "test.glb")
        self.materials = {material["name"]: material for material in self.glb.json.get("materials", [])}

    def primitive(self, name):
        found, = (each for each in self.glb.primitives() if self.glb.json["materials"][each["material"]]["name"] == name)
        return found

    def image(self, texture):
        source = self.glb.json["textures"][texture["index"]]["source"]
        return read_image(self.glb.view(self.glb.json["images"][source]["bufferView"]))

    def base_image(self, name="stone"):
        return self.image(self.materials[name]["pbrMetallicRoughness"]["baseColorTexture"])

    def assert_halves(self, image, left, right):
        self.assertEqual((tuple(image[0, 0, :len(left)]), tuple(image[0, -1, :len(right)])), (left, right))

    def assert_light(self, expected, name="stone"):
        light = self.glb.attribute(self.primitive(name), "COLOR_0")[:, :3] / 65535
        np.testing.assert_allclose(light, np.broadcast_to(expected, light.shape), atol=0.002)

    def repeats(self, name="stone"):
        return tuple(np.ptp(self.glb.attribute(self.primitive(name), "TEXCOORD_0"), axis=0))


class Geometry(QuakeTest):
    def test_every_variant_gives_the_same_lit_floor(self):
        self.write("quake/mod/textures/stone.png", image_file((9, 9, 9), 16))
        for variant in VARIANTS:
            with self.subTest(variant):
                self.export(QuakeMap(), "--strict", variant=variant)
                floor = self.primitive("stone")
                corners = to_source_axes(self.glb.attribute(floor, "POSITION"))[self.glb.triangles(floor)]
                areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2
                np.testing.assert_allclose(areas.sum(axis=0), [0, 0, 64 * 64])
                self.assertEqual(self.repeats(), (4, 4))
                self.assert_light(QUARTER)

    def test_entities_place_hide_and_fade_their_models(self):
        self.export(QuakeMap([Floor(), Floor("door", model=1), Floor("trigger", model=2), Floor("glass", model=3)], entities=[
            {"classname": "func_door", "model": "*1", "origin": "1 2 3", "angle": "90"},
            {"classname": "trigger_once", "model": "*2"},
            {"classname": "func_wall", "model": "*3", "rendermode": "2", "renderamt": "51"},
            {"classname": "func_wall", "model": "*9"}]))
        nodes = self.glb.json["nodes"]
        door, = (node for node in nodes if node["name"] == "func_door_1")
        self.assertEqual((door["translation"], "rotation" in door), ([1, 3, -2], False))
        hidden, = self.glb.json["scenes"][1]["nodes"]
        self.assertEqual([nodes[child]["name"] for child in nodes[hidden]["children"]], ["trigger_once_2"])
        self.assertAlmostEqual(self.materials["glass"]["pbrMetallicRoughness"]["baseColorFactor"][3], 0.2)
        self.assertIn("missingBrushModel", self.warnings)

    def test_a_compressed_map_finds_its_files(self):
        self.export(QuakeMap())
        self.write(MAP + ".bz2", bz2.compress(self.read(MAP)))
        self.succeed(MAP + ".bz2", "--units", "source", "--exposure", 1, "-o", "other.glb")
        self.assertEqual(self.read("other.glb"), self.read("test.glb"))

    def test_damage_is_named(self):
        whole = QuakeMap().build()
        self.refuse(self.write("cut.bsp", whole[:-40]), saying="cut.bsp: models")
        self.refuse(self.write("far.bsp", whole.replace(struct.pack("<f", 64), struct.pack("<f", np.nan))),
                    saying="face 0: vertex")


class Light(QuakeTest):
    def test_styles_add_up_unless_they_start_dark(self):
        level = QuakeMap([Floor(light={0: 32, 32: 32, 33: 100}), Floor("dark", light={}), Floor("*water", light={})],
                         entities=[{"classname": "light", "style": "33", "spawnflags": "1"}])
        self.export(level)
        self.assert_light(QUARTER)
        self.assert_light(0, "dark")
        self.assertNotIn("COLOR_0", self.primitive("*water")["attributes"])

    def test_colour_comes_from_a_lit_file_and_then_from_bspx(self):
        level = QuakeMap(bspx={"RGBLIGHTING": bytes([0, 64, 0]) * LUXELS})
        self.export(level)
        self.assert_light([0, QUARTER, 0])
        self.write("quake/mod/maps/TEST.LIT", b"QLIT\1\0\0\0" + bytes([64, 0, 0]) * LUXELS)
        self.export(level)
        self.assert_light([QUARTER, 0, 0])
        self.write("quake/mod/maps/TEST.LIT", b"QLIT\1\0\1\0" + struct.pack("<I", 15 << 27 | 256 << 18) * LUXELS)
        self.export(level)
        self.assert_light([0, 0, QUARTER])
        self.write("quake/mod/maps/TEST.LIT", b"QLIT\1\0\0\0" + bytes(30))
        self.export(level)
        self.assert_light([0, QUARTER, 0])
        self.assertIn("another compile", self.warnings)

    def test_bspx_changes_the_grid(self):
        samples = bytes(3) + bytes([64] * 3 * 4) + bytes(3 * LUXELS)
        decoupled = struct.pack("<2Hi8f", 2, 2, 1, 1 / 64, 0, 0, 0, 0, 1 / 64, 0, 0)
        for lumps in ({"DECOUPLED_LM": decoupled},
                      {"LMSHIFT": b"\6", "LMOFFSET": b"\1\0\0\0", "LMSTYLE16": b"\0\1\xff\xff"}):
            self.export(QuakeMap([Floor(light={0: 0})], bspx={"RGBLIGHTING": samples, **lumps}), "--strict")
            self.assert_light(QUARTER)

    def test_every_mode_is_valid_and_dynamic_takes_the_entities(self):
        level = QuakeMap([Floor(), Floor("{lamp"), Floor("sky1")], {"{lamp": miptex("{lamp", (255, 230))},
                         {"_sunlight": "256", "_sun_mangle": "0 -45 0"},
                         [{"classname": "light", "origin": "0 0 64", "_color": "255 0 0", "light": "200"},
                          {"classname": "light", "target": "spot"}, {"classname": "light", "light": "-9"},
                          {"classname": "info_player_start", "targetname": "spot", "origin": "8 0 24"}])
        for mode in ("baked", "lightmap", "none", "dynamic"):
            self.export(level, "--lighting", mode)
            self.write(f"{mode}.glb", self.read("test.glb"))
        self.assertEqual(findings(sorted(self.folder.glob("*.glb"))), {})
        sun, point, spot = self.glb.json["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual((sun["type"], spot["type"], point["color"], point["range"]), ("directional", "spot", [1, 0, 0], 200))
        # The start sees only a bare floor, so another view comes first.
        self.assertIn([8, 46, 0], [node["matrix"][12:15] for node in self.glb.json["nodes"] if "camera" in node])


class Textures(QuakeTest):
    def test_the_palette_comes_from_the_game(self):
        self.export(QuakeMap())
        self.assert_halves(self.base_image(), colour(1), colour(2))
        (self.folder / "quake/id1/gfx/palette.lmp").unlink()
        self.export(QuakeMap())
        self.assertNotIn("images", self.glb.json)
        self.assertIn("--game a folder that has gfx/palette.lmp", self.warnings)
        self.write("other/id1/PAK0.PAK", pak({"gfx/palette.lmp": bytes(768)}))
        self.write("other/id1/pak1.pak", pak({"GFX\\Palette.lmp": PALETTE}))
        for game in ("other", "other/id1", "other/id1/pak1.pak"):
            self.export(QuakeMap(), "--game", game, "--strict")
            self.assert_halves(self.base_image(), colour(1), colour(2))

    def test_goldsrc_takes_textures_from_wads_that_have_moved(self):
        level = QuakeMap(textures={"stone": external_miptex("stone")}, world={"wad": r"\sierra\valve\Walls.wad;gone.wad;"})
        self.export(level, variant="BSP30")
        self.assertRegex(self.warnings, "stone.*gone.wad")
        self.assertEqual(self.repeats(), (4, 4))
        self.write("quake/mod/walls.wad", wad(b"WAD3", miptex("stone", (0, 240), palette=bytes(range(256)) * 3)))
        self.export(level, "--strict", variant="BSP30")
        self.assert_halves(self.base_image(), (0, 1, 2), (208, 209, 210))
        self.assertEqual(set(self.materials), {"stone"})

    def test_quake_2_takes_sizes_from_wal_files_and_reports_a_guess(self):
        self.write("quake/mod/pak0.pak", pak({"pics/colormap.pcx": COLORMAP_PCX, "textures/e1/stone.wal": wal((255, 254))}))
        level = QuakeMap([Floor("e1/stone"), Floor("e1/gone", flags=0x10), Floor("e1/hidden", flags=0x80)])
        self.export(level, variant="BSP38")
        self.assertEqual((self.repeats("e1/stone"), self.repeats("e1/gone")), ((2, 2), (1, 1)))
        self.assert_halves(self.base_image("e1/stone"), colour(0)[::-1], colour(1)[::-1])
        self.assertEqual({name: each.get("alphaMode", "OPAQUE") for name, each in self.materials.items()},
                         {"e1/stone": "OPAQUE", "e1/gone": "BLEND"})
        self.assertRegex(self.warnings, "guessedTextureSize.*e1/gone")

    def test_fullbrights_fences_and_liquids(self):
        level = QuakeMap([Floor(), Floor("{bars"), Floor("*water"), Floor("*lava"), Floor("skip")],
                         {"stone": miptex("stone", (223, 255)), "{bars": miptex("{bars", (1, 255))}, {"_wateralpha": ".5"})
        self.export(level)
        self.assertEqual({name: each.get("alphaMode", "OPAQUE") for name, each in self.materials.items()},
                         {"stone": "OPAQUE", "stone (glow)": "BLEND", "{bars": "MASK", "*water": "BLEND", "*lava": "OPAQUE"})
        self.assert_halves(self.base_image("stone (glow)"), (*colour(223), 0), (*colour(255), 255))
        self.assert_halves(self.base_image("{bars"), (*colour(1), 255), (*colour(1), 0))
        self.export(level, "--lighting", "lightmap")
        self.assert_halves(self.image(self.materials["stone"]["emissiveTexture"]), (0, 0, 0), colour(255))

    def test_the_sky_is_a_skybox_or_else_the_clouds(self):
        level = QuakeMap([Floor(), Floor("sky1")], world={"sky": "night_"})
        self.export(level)
        self.assertEqual(set(self.materials), {"stone", "sky1"})
        for side in ("rt", "lf", "bk", "ft", "up", "dn"):
            self.write(f"quake/id1/gfx/env/night_{side}.tga", image_file((1, 2, 3), kind="TGA"))
        self.export(level, "--strict")
        self.assertEqual(len(self.materials), 7)
        self.export(level, "--no-sky")
        self.assertEqual(set(self.materials), {"stone"})


class Qsmat(QuakeTest):
    def qsmat(self, name, **materials):
        text = "\ufeff" + json.dumps({"version": 1, "materials": materials}, indent=1).replace("\n", "\r\n")
        return self.write(f"quake/mod/{name}", text)

    def test_images_become_their_gltf_counterparts(self):
        for name, rgb in {"d": (200, 100, 50), "n": (28, 128, 255), "s": (77, 0, 0), "l": (255, 255, 255)}.items():
            self.write(f"quake/mod/textures/{name}.png", image_file(rgb, 128))
        self.qsmat("a.json", STONE={"diffuse": "textures/d.png", "normal": "Textures\\N.png",
                                    "specular": "textures/s.png", "luminance": "textures/l.png"})
        self.export(QuakeMap(world={"_qs_mat": " a.json; "}), "--strict")
        stone = self.materials["stone"]
        textures = [stone["normalTexture"], stone["emissiveTexture"], stone["pbrMetallicRoughness"]["baseColorTexture"]]
        self.assertEqual([tuple(self.image(each)[0, 0, :3]) for each in textures],
                         [(227, 128, 255), (200, 100, 50), (200, 100, 50)])
        self.assertEqual(self.image(stone["extensions"]["KHR_materials_specular"]["specularTexture"])[0, 0, 3], 77)
        self.assertEqual((self.glb.json["asset"]["extras"]["lighting"], self.repeats()), ("lightmap", (4, 4)))
        self.assertEqual(findings([self.folder / "test.glb"]), {})

    def test_a_later_file_replaces_an_entry_and_the_texture_stays(self):
        self.qsmat("a.json", stone={"width": 8, "flags": ["MF_TRANSPARENT"]}, gone={"flags": ["MF_SKIP"]},
                   glass={"flags": ["MF_TRANSPARENT", "MF_NEW"], "diffuse": "../../outside.png"})
        self.write("outside.png", image_file((9, 9, 9)))
        later = self.qsmat("b.json", stone={"height": 64, "flags": ["MF_FULLBRIGHT"]})
        self.export(QuakeMap([Floor(), Floor("gone"), Floor("glass")], world={"_qs_mat": "a.json;absent.json"}), "--qsmat", later)
        self.assertEqual({name: each.get("alphaMode", "OPAQUE") for name, each in self.materials.items()},
                         {"stone": "OPAQUE", "glass": "BLEND"})
        self.assertEqual(self.repeats(), (4, 1))
        self.assert_halves(self.image(self.materials["stone"]["emissiveTexture"]), colour(1), colour(2))
        self.assert_halves(self.base_image("glass"), colour(1), colour(2))
        self.assertRegex(self.warnings, "outside.png.*MF_NEW.*absent.json")

    def test_a_map_with_qsmat_loads_wal_files_only_if_it_says_so(self):
        self.write("quake/mod/textures/stone.wal", wal())
        self.qsmat("a.json")
        self.export(QuakeMap(world={"_qs_mat": "a.json"}), variant="BSP38")
        self.assertNotIn("images", self.glb.json)
        self.export(QuakeMap(world={"_qs_mat": "a.json", "_qs_wal": "1"}), "--strict", variant="BSP38")
        self.assert_halves(self.base_image(), colour(1), colour(2))

    def test_a_bad_file_on_the_command_line_is_an_error(self):
        self.write(MAP, QuakeMap().build())
        self.refuse(MAP, "--qsmat", "absent.json", saying="absent.json")
        self.refuse(MAP, "--qsmat", self.write("a.json", "{\n,"), saying="a.json.*line 2")
        self.refuse(MAP, "--qsmat", self.qsmat("b.json", stone={"width": "wide"}), saying="b.json: stone: width")


class Outputs(QuakeTest):
    def test_only_the_entities_have_a_sidecar(self):
        self.write(MAP, QuakeMap(entities=[{"classname": "light"}]).build())
        before = self.names()
        self.succeed(MAP, "--sidecars")
        self.assertEqual(self.names() - before, {"test.glb", "test.entities.json"})
        self.assertEqual(self.convert("--entities-out", "e.json", bsp=MAP)["classCounts"], {"light": 1, "worldspawn": 1})
        self.assertEqual(self.read("e.json"), self.read("test.entities.json"))
        for flag in ("--collision-out", "--props-out", "--visibility-out", "--lightmap-atlas", "--texture-output"):
            self.refuse(MAP, "--sidecars", flag, "x.png", saying=f"{flag} needs a compiled Source map")

    def test_a_quake_2_brush_that_stops_players_is_a_collider(self):
        def colliders(variant, contents):
            self.write(MAP, with_tree(QuakeMap().build(variant), contents=contents))
            self.succeed(MAP, "--collision-meshes", "--units", "source")
            return pieces(Glb(self.folder / "test.glb"), "collision")

        solid, water = 1, 32
        for variant in ("BSP38", "QBSP"):
            self.assertEqual(bounds(colliders(variant, solid)), [[0, 0, -SIDE], [SIDE, SIDE, 0]])
            self.assertEqual(colliders(variant, water), [])

    def test_the_data_preset_keeps_the_units(self):
        self.write(MAP, QuakeMap().build())
        self.assertEqual(self.convert("--out", "test.glb", bsp=MAP)["triangles"], 2)
        self.assertEqual(Glb(self.folder / "test.glb").json["asset"]["extras"]["unitScale"], 1)
