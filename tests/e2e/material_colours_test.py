"""What a material does to colour and alpha, and the pictures that an engine reads beside a map."""
import struct

import numpy as np

from support.bsp import Bsp
from support.editor import brush, map_entity, pieces, solid, world
from support.places import DEMO
from support.quake import COLORMAP_PCX, PALETTE, Floor, QuakeMap, colour, miptex, wad, wal
from support.seen import BLUE, FLOOR, GREEN, RED, WHITE, SeenTest, hammer_entity, hammer_floor, picture, vtf

LEFT, RIGHT = (9, 10.3), (11, 10.3)  # points in the two halves of a texture
GREY = 128, 128, 128, 255


class SourceMaterials(SeenTest):
    def floor(self, keys, base, shader="LightmappedGeneric", other=None, entities=""):
        self.write("materials/floor.vmt", f"{shader} {{ $basetexture base\n{keys} }}")
        self.write("materials/base.vtf", base)
        self.write("materials/other.vtf", other or base)
        self.show("maps/a.vmf", hammer_floor() + entities, "--lighting", "none")

    def test_a_brush_shader_takes_its_tint_as_linear_and_a_model_shader_does_not(self):
        self.floor('$color "[.5 .5 .5]"', vtf(WHITE))
        self.assert_seen(*LEFT, (188, 188, 188, 255))
        self.floor('$color "[.5 .5 .5]"', vtf(WHITE), "UnlitGeneric")
        self.assert_seen(*LEFT, GREY)

    def test_a_tint_goes_through_its_mask(self):
        self.floor('$color2 "[1 0 0]" $blendtintbybasealpha 1', vtf(WHITE, (255, 255, 255, 0)), "VertexLitGeneric")
        self.assert_seen(*LEFT, RED)
        self.assert_seen(*RIGHT, WHITE)

    def test_detail_modes(self):
        for mode, expected in {0: (176, 0, 0, 255), 1: (255, 128, 128, 255), 2: RED, 8: (128, 0, 0, 255)}.items():
            self.floor(f"$detail other $detailscale 1 $detailblendmode {mode}", vtf(GREY), other=vtf(RED))
            self.assert_seen(*LEFT, expected, f"mode {mode}")

    def test_two_textures_multiply(self):
        self.floor("$texture2 other $translucent 1", vtf((255, 255, 0, 255)), "UnlitTwoTexture",
                   vtf((0, 255, 255, 255), (0, 255, 255, 0)))
        self.assert_seen(*LEFT, GREEN)
        self.assert_seen(*RIGHT, (0, 0, 0, 0))

    def test_alpha_rules(self):
        halves = vtf((255, 0, 0, 200), (255, 0, 0, 150))
        for keys, left, right in (("", 255, 255), ("$translucent 1", 200, 150), ("$alphatest 1", 255, 0),
                                  ("$alphatest 1 $alphatestreference .5", 255, 255), ("$alpha .5", 100, 75),
                                  ("$translucent 1 $distancealpha 1", 255, 255)):
            self.floor(keys, halves, "UnlitGeneric")
            found = [255 * self.layers_at(*point)[0][1][3] for point in (LEFT, RIGHT)]
            np.testing.assert_allclose(found, [left, right], atol=1, err_msg=keys)

    def test_a_hammer_file_gets_its_decals(self):
        self.write("materials/mark.vmt", "LightmappedGeneric { $basetexture other $decal 1 $decalscale .5 }")
        self.floor("", vtf(BLUE), other=vtf(RED), entities=hammer_entity("infodecal", texture="mark", origin="32 32 0"))
        self.assert_seen(35, 32.5, RED)
        self.assert_seen(37, 32.5, BLUE)

    def test_the_texture_itself_sets_the_scale(self):
        def span(side):
            demo = Bsp(DEMO)
            files = demo.packed_files() | {"materials/demo/ashlar.vtf": vtf(RED, side=side)}
            self.show("a.bsp", demo.with_packed_files(files), "--lighting", "none", "--no-props")
            walls = [each for each in pieces(self.glb, "world") if each.material["name"] == "demo/ashlar"]
            return np.ptp(walls[0].uvs, axis=1).max()
        self.assertAlmostEqual(span(16) / span(64), 4, places=3)


class QuakeFamily(SeenTest):
    def setUp(self):
        super().setUp()
        self.write("gfx/palette.lmp", PALETTE)

    def test_two_textures_of_one_name_stay_apart(self):
        level = QuakeMap(floors=[Floor("a"), Floor("b")],
                         textures={"a": miptex("same", (10, 10)), "b": miptex("same", (200, 200))})
        self.show("maps/a.bsp", level.build(), "--lighting", "none")
        self.assert_seen(10, 11, (*colour(10), 255))
        self.assert_seen(138, 11, (*colour(200), 255))

    def test_a_texture_named_lightmap_is_not_the_atlas(self):
        self.show("maps/a.bsp", QuakeMap(floors=[Floor("lightmap")]).build(), "--lighting", "lightmap")
        self.assertEqual(len(self.glb.json["images"]), 2)

    def test_a_goldsrc_decal_has_the_last_colour_of_its_palette(self):
        self.write("decals.wad", wad(b"WAD3", miptex("{mark", (255, 255), palette=bytes(765) + bytes(RED[:3]))))
        level = QuakeMap(entities=[{"classname": "infodecal", "texture": "{mark", "origin": "32 32 0"}])
        self.show("maps/a.bsp", level.build("BSP30"), "--lighting", "none")
        self.assert_seen(35, 32.5, RED)
        self.assertEqual(len(self.layers_at(45, 32.5)), 1)

    def test_a_side_without_flags_takes_those_of_its_wal(self):
        translucent = bytearray(wal())
        struct.pack_into("<I", translucent, 88, 0x10)
        self.write("textures/e1u1/pane.wal", bytes(translucent))
        self.write("pics/colormap.pcx", COLORMAP_PCX)
        for bits, opacity in (("", 0.33), (" 0 0 0", 1)):
            self.show("maps/a.map", map_entity("worldspawn", brush(*FLOOR, f"e1u1/pane 0 0 0 1 1{bits}")))
            self.assertAlmostEqual(self.layers_at(10, 11)[0][1][3], opacity, delta=0.01)

    def test_skies_in_each_format(self):
        for index, (pattern, kind, mode) in enumerate((("gfx/env/{}{}.tga", "TGA", "RGB"), ("env/{}{}.pcx", "PCX", "P"),
                                                       ("gfx/env/{}_{}.bmp", "BMP", "RGB"))):
            with self.subTest(pattern):
                for side in ("rt", "lf", "bk", "ft", "up", "dn"):
                    self.write(pattern.format(f"day{index}", side), picture(BLUE, kind, mode))
                self.show("maps/a.bsp", QuakeMap(floors=[Floor(), Floor("sky")], world={"sky": f"day{index}"}).build())
                sides = pieces(self.glb, "sky")
                self.assertEqual([self.paint(each.material, (0.5, 0.5)).tolist() for each in sides], [[0, 0, 1, 1]] * 6)


class WhatIsMissing(SeenTest):
    def test_a_missing_sky_is_a_gradient_in_the_colours_of_the_light(self):
        sun = hammer_entity("light_environment", _light="255 0 0 200", _ambient="0 0 255 200")
        self.show("a.vmf", world(solid(*FLOOR, "tools/toolsskybox")) + sun)
        material = pieces(self.glb, "sky")[0].material
        zenith, horizon = self.paint(material, (0.5, 0)), self.paint(material, (0.5, 0.5))
        self.assertGreater(zenith[2], 10 * zenith[0])
        self.assertGreater(horizon[0], horizon[2])
        self.assertIn("gradientSky", self.codes)

    def test_faces_with_neither_light_nor_a_texture_are_shaded_by_their_direction(self):
        self.show("a.map", map_entity("worldspawn", brush(*FLOOR)))
        shades = self.glb.attribute(self.glb.primitives()[0], "COLOR_0")[:, 0]
        self.assertEqual(len(set(shades)), 6)

    def test_a_quake_map_without_light_is_not_black(self):
        self.write("gfx/palette.lmp", PALETTE)
        for light in ({}, {0: 0}):
            self.show("maps/a.bsp", QuakeMap(floors=[Floor(light=light)]).build())
            self.assertIn("KHR_materials_unlit", self.glb.json["materials"][0]["extensions"])
            self.assertNotIn("COLOR_0", self.glb.primitives()[0]["attributes"])

    def test_a_scene_with_nothing_drawn_earns_a_note(self):
        self.show("a.map", map_entity("worldspawn", brush(*FLOOR, "clip 0 0 0 1 1")), "--strict")
        self.assertIn("nothingDrawn", self.codes)
