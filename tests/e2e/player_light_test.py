"""Each effect that needs a compiled map, by the pixels that the player draws of the demo map or a Quake floor."""
# CTest labels: recheck long
import re
import struct

import numpy as np

from support.bsp import Bsp
from support.places import DEMO, ROOT, needs
from support.player import SIDE, PlayerTest
from support.quake import PALETTE, Floor, QuakeMap, colour, miptex
from support.scene import to_srgb
from support.seen import BLUE, GREEN, RED, WHITE, to_linear, vtf

ENTITIES, FACES, LIGHT, WORLD_LIGHTS, DISPLACEMENTS, GAME, BLENDS = 0, 7, 8, 15, 26, 35, 63
HDR_LIGHT, HDR_WORLD_LIGHTS, HDR_FACES = 53, 54, 58
BLACK, DARK = (0, 0, 0, 255), (64, 64, 64, 255)
GALLERY, LAWN, PATH = (120, -400, 40), (-200, 100, 60), (0, -200, 40)
FOUNTAIN = (-150, -70, 40), (-60, -28, 10)


def linear(colour):
    return to_linear(np.array(colour[:3]) / 255)


@needs(ROOT / "tools/node_modules/playwright-core")
class DemoMap(PlayerTest):
    demo = Bsp(DEMO)

    def faces_of_one_style(self):
        faces = np.frombuffer(self.demo.lump(FACES), "u1").reshape(-1, 56).copy()
        faces[:, 17:20] = 255
        return faces.tobytes()

    def build(self, files=None, lumps=None, even_light=None, flags=("--no-props",)):
        """`files` are under materials/. `even_light` replaces every luxel with 2 to that power."""
        lumps = {ENTITIES: self.demo.lump(ENTITIES).replace(b'"fogenable" "1"', b'"fogenable" "0"'), **(lumps or {})}
        if even_light is not None:
            lumps[LIGHT] = struct.pack("<3Bb", 255, 255, 255, even_light) * (len(self.demo.lump(LIGHT)) // 4)
            lumps[FACES] = self.faces_of_one_style()
        changed = Bsp(self.write("a.bsp", self.demo.with_lumps(lumps)))
        # Without their stored light, props take an ambient cube and lights.
        packed = {name: file for name, file in self.demo.packed_files().items() if not name.endswith(".vhv")}
        packed |= {f"materials/{name}": file for name, file in (files or {}).items()}
        self.show(self.write("b.bsp", changed.with_packed_files(packed)), *flags)

    def tiles(self, keys, base=vtf(DARK), other=vtf(WHITE), **options):
        self.build({"demo/tiles.vmt": f"LightmappedGeneric {{ $basetexture base {keys} }}",
                    "base.vtf": base, "other.vtf": other}, **options)

    def test_light_beyond_white_brightens_the_texture(self):
        self.tiles("", even_light=2)
        self.assert_colour(self.from_above(*GALLERY), to_srgb(4 * linear(DARK)))

    def test_a_normal_map_chooses_among_the_three_lightmaps(self):
        # A lantern hangs at x = 216, and the texture's u grows with x.
        towards, away = [], []
        for red, found in ((230, towards), (25, away)):
            self.tiles("$bumpmap other", vtf(WHITE), vtf((red, 128, 200, 255)))
            found += [self.from_above(*GALLERY, without=off).sum() for off in ([], ["bumps"])]
        self.assertEqual(towards[1], away[1])
        self.assertGreater(abs(towards[0] - away[0]), 30)
        self.assertLess((towards[0] - towards[1]) * (away[0] - away[1]), 0)

    def test_an_ssbump_texel_is_the_three_weights(self):
        self.tiles("$bumpmap other $ssbump 1", vtf(WHITE), vtf((51, 0, 51, 255)), even_light=0)
        self.assert_colour(self.from_above(*GALLERY), to_srgb(np.full(3, 0.4)))

    def test_what_glows_ignores_the_light(self):
        self.tiles('$selfillum 1 $selfillumtint "[1 1 0]"', vtf((255, 255, 255, 128)), even_light=-8)
        self.assert_colour(self.from_above(*GALLERY), to_srgb(np.array([0.504, 0.504, 0.002])))

    def test_a_style_flickers_and_a_switch_turns_a_lamp_off(self):
        self.build()
        wall, study = ((440, 72, 140), (528, 72, 140)), ((288, -590, 60), (288, -589, 0))
        self.assertGreater(self.pixel(*wall, time=1.75).sum(), self.pixel(*wall, time=0).sum() + 8)
        lit = self.pixel(*study).sum()
        self.evaluate("player.world.styles.switch(32, false)")
        self.assertLess(self.pixel(*study).sum(), lit * 0.75)

    def lawn(self, shader, keys, **options):
        self.build({"demo/lawn.vmt": f"{shader} {{ $basetexture a $basetexture2 b {keys} }}", "a.vtf": vtf(RED),
                    "b.vtf": vtf(BLUE), "c.vtf": vtf(GREEN), "mask.vtf": vtf((0, 200, 0, 255))},
                   even_light=0, **options)

    def test_two_textures_blend_by_their_mask(self):
        displaced = np.frombuffer(self.demo.lump(33), "<f4").reshape(-1, 5).copy()
        displaced[:, 4] = 128
        self.lawn("WorldVertexTransition", "", lumps={33: displaced.tobytes()})
        self.assert_colour(self.from_above(*LAWN), to_srgb(np.array([0.5, 0, 0.5])))
        self.lawn("WorldVertexTransition", "$blendmodulatetexture mask", lumps={33: displaced.tobytes()})
        self.assert_colour(self.from_above(*LAWN), RED)

    def test_four_textures_blend_by_their_weights(self):
        records = np.frombuffer(self.demo.lump(DISPLACEMENTS), "<u4").reshape(-1, 44).copy()
        records[:, 6] = 0xC0000000
        weights = struct.pack("<4f64x", 0, 0, 1, 0) * (len(self.demo.lump(33)) // 20)
        self.lawn("Lightmapped_4WayBlend", "$basetexture3 c", lumps={DISPLACEMENTS: records.tobytes(), BLENDS: weights})
        self.assert_colour(self.from_above(*LAWN), GREEN)

    def marble(self, keys, base=vtf(DARK)):
        """The mean of a view that the fountain's sunlit side fills."""
        self.build({"models/demo/marble.vmt": f"VertexLitGeneric {{ $basetexture base {keys} }}", "base.vtf": base,
                    "warp.vtf": vtf((128, 0, 0, 255))}, flags=["--max-texture-size", 16])

    def test_a_prop_takes_the_sun_and_its_ambient_cube(self):
        shade = (150, 70, 40), (60, 28, 10)
        self.marble("")
        sunlit, shaded = self.pixel(*FOUNTAIN), self.pixel(*shade)
        self.assertGreater(sunlit[0], shaded[0] + 20)
        self.assertGreater(shaded.min(), 8)
        across = (70, -150, 40), (28, -60, 10)
        plain = self.pixel(*across)
        self.marble("$halflambert 1")
        self.assertGreater(self.pixel(*across)[0], plain[0] + 8)
        self.marble("$lightwarptexture warp")
        warped = self.pixel(*FOUNTAIN)
        self.assertGreater(warped[0], warped[1] + 25)

    def test_phong_and_rim_light_shine_on_a_black_prop(self):
        shiny = '$phong 1 $basemapalphaphongmask 1 $phongexponent 2 $phongfresnelranges "[1 1 1]"'
        self.marble("", vtf(BLACK))
        self.assert_colour(self.pixel(*FOUNTAIN), BLACK)
        self.marble(shiny, vtf(BLACK))
        self.assertGreater(self.pixel(*FOUNTAIN).min(), 60)
        rim = (-64, -120, 30), (-64, 0, 22)
        self.marble(f"{shiny} $phongboost 0", vtf(BLACK))
        self.assert_colour(self.pixel(*rim), BLACK)
        self.marble(f"{shiny} $phongboost 0 $rimlight 1 $rimlightboost 4", vtf(BLACK))
        self.assertGreater(self.pixel(*rim).max(), 40)

    def hdr_lumps(self, exponent, inputs=""):
        start = ('{\n"classname" "env_tonemap_controller"\n"targetname" "eye"\n}\n'
                 f'{{\n"classname" "logic_auto"\n{inputs}}}\n')
        entities = self.demo.lump(ENTITIES).rstrip(b"\0").replace(b'"fogenable" "1"', b'"fogenable" "0"')
        return {HDR_LIGHT: struct.pack("<3Bb", 255, 255, 255, exponent) * (len(self.demo.lump(LIGHT)) // 4),
                HDR_FACES: self.faces_of_one_style(), HDR_WORLD_LIGHTS: self.demo.lump(WORLD_LIGHTS),
                ENTITIES: entities + start.encode() + b"\0"}

    def test_the_exposure_adapts_within_the_maps_range(self):
        self.tiles("", lumps=self.hdr_lumps(0, '"OnMapSpawn" "eye,SetAutoExposureMax,3,0,-1"\n'))
        self.assert_colour(self.from_above(*GALLERY, without=["bloom"]), to_srgb(3 * linear(DARK)))
        self.assert_colour(self.from_above(*GALLERY, without=["bloom", "autoExposure"]), DARK)

    def test_bloom_adds_unless_the_exposure_is_given(self):
        grey = 160, 160, 160, 255
        self.tiles("", vtf(grey), lumps=self.hdr_lumps(0))
        shown = 160 / 255
        self.assert_colour(self.from_above(*GALLERY, without=["autoExposure"]), [255 * (shown + shown ** 3.2)] * 3, 4)
        self.tiles("", vtf(grey), lumps=self.hdr_lumps(0), flags=["--no-props", "--exposure", 1])
        self.assert_colour(self.from_above(*GALLERY), grey)

    def test_grass_turns_to_the_viewer(self):
        sprite = struct.pack("<8f", -16, 32, 16, 0, 0, 0, 1, 1)
        prop = struct.pack("<6f2H3BbI4BB3xB3xf", 0, -200, 100, 0, 0, 0, 0, 0, 255, 255, 255, 0, 0, 0, 0, 0, 0, 2, 1, 1)
        details = struct.pack("<2i", 0, 1) + sprite + struct.pack("<i", 1) + prop
        at = len(self.demo.with_lumps({ENTITIES: self.demo.lump(ENTITIES), GAME: b""})) + 20
        self.build({"detail/detailsprites.vmt": "UnlitGeneric { $basetexture tuft }",
                    "tuft.vtf": vtf((255, 0, 255, 255))},
                   {GAME: struct.pack("<i4s2H2i", 1, b"prpd", 0, 4, at, len(details)) + details})

        def width(x, y):
            row = self.picture((x, y - 200, 116), (0, -200, 116))[SIDE // 2]
            return np.count_nonzero((row[:, 1] < 30) & (row[:, 2] > 200))
        self.assertGreater(width(50, 0), 20)
        self.assertAlmostEqual(width(35.4, 35.4), width(50, 0), delta=1)

    def test_culling_draws_less_and_changes_no_pixel(self):
        self.build(flags=["--max-texture-size", 16])
        view = (240, -640, 60), (400, 500, 100)

        def drawn(**options):
            picture = self.picture(*view, **options)
            return picture, self.evaluate("""return player.world.drawables.reduce((sum, { mesh }) =>
                sum + Math.min(mesh.geometry.drawRange.count, mesh.geometry.index.count) * (mesh.count ?? 1), 0)""")
        (culled, fewer), (whole, more) = drawn(), drawn(without=["culling"])
        self.assertLess(fewer, more)
        np.testing.assert_allclose(culled, whole, atol=2)

    def test_a_sky_brush_hides_what_lies_behind_it(self):
        # The windmill is moved out beyond the western sky.
        entities = re.sub(rb'"origin" "-40 420 404"', b'"origin" "-500 0 400"', self.demo.lump(ENTITIES))
        self.build({"demo/beam.vtf": vtf(RED)}, {ENTITIES: entities}, even_light=0)
        view = (-380, 4, 400), (-500, 4, 400)
        self.assertGreater(self.pixel(*view)[2], 100)
        self.assert_colour(self.pixel(*view, without=["culling", "fog"]), RED)

    def test_a_decal_lies_flat_and_is_not_hidden_by_its_wall(self):
        self.build({"demo/sun_mosaic.vtf": vtf(RED)}, even_light=0)
        heights = self.evaluate("""return player.world.drawables
            .filter(({ state }) => state.source.name.includes('mosaic')).map(({ mesh }) => mesh.geometry)
            .flatMap(({ index, attributes }) => [...index.array].map((i) => attributes.position.getY(i)))""")
        self.assertAlmostEqual(min(heights), 8, delta=0.01)
        self.assert_colour(self.pixel((200, -384, 30), (0, -384, 8)), RED)

    def test_the_ambient_animation_plays(self):
        self.build()
        view = (-40, 300, 404), (-40, 420, 404)
        self.assertGreater(np.abs(self.picture(*view, time=0) - self.picture(*view, time=0.75)).mean(), 2)


@needs(ROOT / "tools/node_modules/playwright-core")
class Quake(PlayerTest):
    def build(self, floors, textures):
        self.write("id1/gfx/palette.lmp", PALETTE)
        self.show(self.write("id1/maps/a.bsp", QuakeMap(floors, textures).build()))

    def test_a_texture_plays_its_frames(self):
        self.build([Floor("+0lamp", {0: 128}), Floor("+1lamp")],
                   {"+0lamp": miptex("+0lamp", (10, 10)), "+1lamp": miptex("+1lamp", (200, 200))})
        self.assert_colour(self.from_above(32, 32, time=0.1), colour(10))
        self.assert_colour(self.from_above(32, 32, time=0.3), colour(200))

    def test_a_liquid_warps(self):
        self.build([Floor("*lava", {})], {"*lava": miptex("*lava", (10, 200))})
        seen = {tuple(self.from_above(39, 32, time=time)) for time in (0, 1.5, 3, 4.5)}
        self.assertEqual(seen, {colour(10), colour(200)})

    def test_styles_add_up_as_the_game_displays_them(self):
        self.build([Floor("stone", {0: 32, 4: 32})], {"stone": miptex("stone", (200, 200))})
        self.assert_colour(self.from_above(32, 32, time=0.05), to_srgb(linear(colour(200)) * 0.5 ** 2.2))
        self.assert_colour(self.from_above(32, 32, time=0.15), to_srgb(linear(colour(200)) * 0.25 ** 2.2))

    def test_the_clouds_drift(self):
        rows = bytes([0] * 8 + [200] * 8 + [10] * 16) * 16
        sky = struct.pack("<16s6I", b"sky1", 32, 16, 40, 40, 40, 40) + rows
        self.build([Floor(), Floor("sky1", {})], {"sky1": sky})
        up = (32, 32, 8), (32, 32.01, 50)
        self.assert_colour(self.pixel(*up, time=2), colour(10))
        self.assert_colour(self.pixel(*up, time=6), colour(200))
