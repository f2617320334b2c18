"""Each effect that needs no baked light, by the pixels that the player draws of a tiny Hammer file."""
# CTest labels: recheck long
import numpy as np

from support.editor import solid, world
from support.places import ROOT, needs
from support.player import PlayerTest
from support.scene import to_srgb
from support.seen import BLUE, FLOOR, GREEN, RED, WHITE, hammer_entity, to_linear, vtf
from support.textures import colour_of, vtf as coloured_vtf

LEFT, RIGHT = (33, 32), (35, 32)  # the middles of the two halves of the floor's texture
BLACK, GREY, DARK = (0, 0, 0, 255), (128, 128, 128, 255), (64, 64, 64, 255)
SHEET = (0, 0, 0), (64, 64, 1)
SIDEWAYS = (32, -100, 32), (32, 32, 32)


def linear(colour):
    return to_linear(np.array(colour[:3]) / 255)


@needs(ROOT / "tools/node_modules/playwright-core")
class Effects(PlayerTest):
    def material(self, name, keys="", texture=None, shader="LightmappedGeneric"):
        base = f"$basetexture {name}\n" if texture else ""
        self.write(f"materials/{name}.vmt", f"{shader} {{ {base}{keys} }}")
        if texture:
            self.write(f"materials/{name}.vtf", texture)

    def build(self, *solids, entities="", flags=(), **world_keys):
        text = world(solid(*FLOOR, "floor"), *solids)
        keys = "".join(f'"{key}" "{value}"\n' for key, value in world_keys.items())
        self.show(self.write("maps/a.vmf", text.replace("{\n", "{\n" + keys, 1) + entities), *flags)

    def floor(self, keys="", texture=vtf(GREY), other=None, entities="", flags=()):
        self.material("floor", keys, texture)
        if other:
            self.write("materials/other.vtf", other)
        self.build(entities=entities, flags=flags)

    def covered_floor(self, keys, texture, shader, bed=vtf(GREY)):
        self.material("floor", texture=bed)
        self.material("sheet", keys, texture, shader)
        self.build(entities=hammer_entity("func_illusionary", solid(*SHEET, "sheet")))

    def test_a_given_exposure_multiplies_the_frame(self):
        self.floor(flags=["--exposure", 2])
        self.assert_colour(self.from_above(*LEFT), to_srgb(2 * linear(GREY)))

    def test_a_detail_texture_keeps_its_own_scale(self):
        self.floor("$detail other $detailscale 4", other=vtf(DARK, GREY))
        self.assert_colour(self.from_above(32.25, 32, 5), to_srgb(linear(GREY) * 128 / 255))
        self.assert_colour(self.from_above(32.75, 32, 5), GREY)
        self.assert_colour(self.from_above(32.25, 32, 5, without=["detail"]), GREY)

    def test_a_reflection_is_added_through_its_mask(self):
        self.floor("$envmap other $basealphaenvmapmask 1", vtf((0, 0, 0, 0), BLACK), coloured_vtf(faces=6))
        self.assert_colour(self.from_above(*LEFT), colour_of(face=4))
        self.assert_colour(self.from_above(*RIGHT), BLACK)
        self.assert_colour(self.pixel((33, 8, 8), (33, 32, 0)), colour_of(face=2))

    def test_an_additive_material_adds(self):
        self.covered_floor("$additive 1", vtf((128, 0, 0, 255)), "UnlitGeneric")
        self.assert_colour(self.from_above(*LEFT), to_srgb(linear(GREY) * [2, 1, 1]))

    def test_a_modulating_decal_brightens_as_well_as_darkens(self):
        self.covered_floor("", vtf((160, 128, 64, 255)), "DecalModulate")
        self.assert_colour(self.from_above(*LEFT), (160, 128, 64), slack=5)

    def test_proxies_feed_each_other(self):
        self.floor("""$wave 0 $half .5 Proxies { Sine { resultVar $wave sinePeriod 4 }
                   Multiply { srcVar1 $wave srcVar2 $half resultVar "$color[1]" } }""", vtf(WHITE))
        self.assert_colour(self.from_above(*LEFT, time=1), to_srgb(np.array([1, 0.5, 1])))
        self.assert_colour(self.from_above(*LEFT, time=3), (255, 0, 255))

    def test_a_texture_scrolls(self):
        self.floor("Proxies { TextureScroll { textureScrollVar $basetexturetransform textureScrollRate .25 } }",
                   vtf(RED, BLUE))
        self.assert_colour(self.from_above(*LEFT, time=0), RED)
        self.assert_colour(self.from_above(*LEFT, time=2), BLUE)

    def test_a_texture_plays_its_frames(self):
        self.floor("""Proxies { AnimatedTexture { animatedTextureVar $basetexture animatedTextureFrameNumVar $frame
                   animatedTextureFrameRate 2 } }""", coloured_vtf(frames=3))
        for time, frame in ((0.1, 0), (1.1, 2), (1.6, 0)):
            self.assert_colour(self.from_above(*LEFT, time=time), colour_of(frame=frame))

    def test_fog_mixes_by_the_square_of_its_share(self):
        self.floor(texture=vtf(BLACK), entities=hammer_entity(
            "env_fog_controller", origin="0 0 0", fogenable=1, fogcolor="255 0 0", fogstart=10, fogend=50))
        self.assert_colour(self.from_above(*LEFT, 30), to_srgb(np.array([0.25, 0, 0])))
        self.assert_colour(self.from_above(*LEFT, 30, without=["fog"]), BLACK)

    def test_colour_correction_goes_by_its_table_and_weight(self):
        steps = [round(255 * step / 31) for step in range(32)]
        self.write("materials/swap.raw", bytes(each for b in steps for g in steps for r in steps for each in (b, g, r)))
        self.floor(texture=vtf(RED), entities=hammer_entity(
            "color_correction", origin="0 0 0", filename="materials\\Swap.raw", minfalloff=-1, maxweight=0.75))
        self.assert_colour(self.from_above(*LEFT), (64, 0, 191))

    def test_water_shows_its_bed_through_fog(self):
        self.material("floor", texture=vtf(RED))
        self.material("pond", '%compilewater 1 $refracttexture _rt_a $fogcolor "{0 0 255}" $fogend 40', shader="Water")
        self.build(solid((0, 0, 0), (64, 64, 10), "pond"))
        self.assert_colour(self.from_above(*LEFT, 30), to_srgb(np.array([0.75, 0, 0.25])), slack=4)
        self.assert_colour(self.from_above(*LEFT, 30, without=["refraction"]), BLUE)

    def test_water_mirrors_what_stands_over_it(self):
        self.material("floor", texture=vtf(BLACK))
        self.material("wall", texture=vtf(GREEN))
        self.material("pond", '%compilewater 1 $reflecttexture _rt_a $fogcolor "{0 0 0}"', shader="Water")
        self.build(solid((0, 0, 0), (64, 64, 10), "pond"), solid((0, 64, 0), (32, 72, 64), "wall"))
        eye = 32, -20, 15
        green = self.pixel(eye, (20, 30, 10))
        self.assert_colour(green, to_srgb(np.array([0, (1 - 5 / np.linalg.norm([12, 50, 5])) ** 5, 0])), slack=5)
        self.assertLess(self.pixel(eye, (44, 30, 10))[1], 40)

    def test_glass_shifts_and_tints_what_is_behind_it(self):
        self.write("materials/tilt.vtf", vtf((255, 128, 128, 255)))
        self.covered_floor('$normalmap tilt $refractamount .17 $refracttint "[1 1 .5]"', None, "Refract",
                           vtf(RED, BLUE))
        self.assert_colour(self.from_above(*LEFT), (0, 0, 128))
        self.assert_colour(self.from_above(*LEFT, without=["refraction"]), RED)

    def sprite_scene(self, *entities, solids=()):
        self.material("floor", texture=vtf(BLACK))
        self.material("glow", "$spriteorientation vp_parallel", vtf(WHITE), "Sprite")
        self.build(solid((-200, 90, -200), (200, 100, 200), "floor"), *solids, entities="".join(entities))

    def test_a_sprite_turns_to_the_viewer_and_adds_its_colour(self):
        sprite = {"origin": "32 32 32", "model": "glow.spr", "rendermode": 5, "rendercolor": "255 128 0"}
        self.sprite_scene(hammer_entity("env_sprite", **sprite),
                          hammer_entity("env_sprite", **sprite | {"origin": "0 32 32", "targetname": "off"}))
        self.assert_colour(self.pixel(*SIDEWAYS), (255, 128, 0))
        self.assert_colour(self.pixel((32, 31, 90), (32, 32, 32)), (255, 128, 0))
        self.assert_colour(self.pixel(SIDEWAYS[0], (0, 32, 32)), BLACK)

    def test_a_glow_shines_over_a_wall_only_while_its_centre_is_seen(self):
        self.sprite_scene(hammer_entity("env_sprite", origin="32 32 32", model="glow.vmt", rendermode=9, scale=3),
                          solids=[solid((40, 0, 0), (90, 4, 64), "floor")])
        self.assert_colour(self.pixel(SIDEWAYS[0], (50, 32, 32)), WHITE)
        self.assert_colour(self.pixel((150, -100, 32), (12, 32, 32)), BLACK)

    def test_a_beam_joins_its_ends(self):
        self.sprite_scene(hammer_entity("info_target", targetname="a", origin="0 32 32"),
                          hammer_entity("info_target", targetname="b", origin="64 32 32"),
                          hammer_entity("env_beam", origin="0 0 0", LightningStart="a", LightningEnd="b", BoltWidth=6,
                                        texture="glow.spr", rendercolor="0 255 0", life=0))
        self.assert_colour(self.pixel(*SIDEWAYS), GREEN)
        self.assert_colour(self.pixel(SIDEWAYS[0], (32, 32, 48)), BLACK)

    def test_a_spotlight_has_a_shaft_and_from_the_front_a_halo(self):
        self.write("materials/sprites/glow_test02.vmt", "Sprite { $basetexture glow }")
        self.sprite_scene(hammer_entity("point_spotlight", origin="32 32 82", angles="90 0 0", spawnflags=1,
                                        SpotlightLength=100, SpotlightWidth=8))
        self.assert_colour(self.pixel(*SIDEWAYS), (32, 32, 32), slack=8)
        self.assertGreater(self.pixel((32, 31, 10), (32, 32, 82)).min(), 200)

    def sky_scene(self, *solids, entities=""):
        self.material("floor", texture=vtf(RED))
        self.material("glow", texture=vtf(WHITE), shader="Sprite")
        for side in ("rt", "lf", "bk", "ft", "up", "dn"):
            self.material(f"skybox/day{side}", texture=vtf(BLUE if side == "bk" else BLACK), shader="UnlitGeneric")
        self.build(solid((0, 0, -40), (8, 8, -32), "tools/toolsskybox"), *solids, entities=entities, skyname="day")

    def test_the_sky_stays_around_the_eye(self):
        self.sky_scene()
        self.assert_colour(self.pixel((90_000, 90_000, 0), (90_000, 90_001, 0)), BLUE)

    def test_the_sun_shines_only_through_the_sky(self):
        sun = hammer_entity("env_sun", origin="0 0 0", use_angles=1, pitch=-90, material="glow",
                            rendercolor="255 255 0", overlaysize=0)
        self.sky_scene(solid((100, 0, 100), (164, 64, 108), "floor"), entities=sun)
        self.assert_colour(self.pixel((32, 32, 8), (32, 32.01, 50)), (255, 255, 0))
        self.assert_colour(self.pixel((132, 32, 8), (132, 32.01, 50)), RED)

    def test_the_3d_skybox_lies_behind_all_else_and_has_its_own_fog(self):
        self.material("hill", texture=vtf(GREEN))
        room = [solid((1000, -64, z), (1128, 64, z + 4), "tools/toolsskybox") for z in (-64, 60)]
        room += [solid((x, -64, -60), (x + 4, 64, 60), "tools/toolsskybox") for x in (1000, 1124)]
        room += [solid((1004, y, -60), (1124, y + 4, 60), "tools/toolsskybox") for y in (-64, 60)]
        camera = hammer_entity("sky_camera", origin="1064 0 0", scale=16, fogenable=1, fogcolor="0 0 255", fogend=640)
        # Enlarged, the hill stands 320 units from the eye, between it and the left wall.
        self.sky_scene(*room, solid((1034, -20, -20), (1094, -18, 20), "hill"),
                       solid((-200, -100, -200), (-10, -90, 200), "floor"), entities=camera)
        self.assert_colour(self.pixel((50, -640, 99), (50, 0, 99)), to_srgb(np.array([0, 0.75, 0.25])))
        self.assert_colour(self.pixel((-100, -640, 99), (-100, 0, 99)), RED)
