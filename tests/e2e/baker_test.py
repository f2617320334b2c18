"""The light that is baked for editors' files."""
# CTest labels: long
import numpy as np

from support.baked import FLAGS, LitMap
from support.converter import ConverterTest
from support.editor import brush, map_entity, solid, world
from support.places import CORPUS, DEMO, needs
from support.scene import SceneGlb
from support.seen import hammer_entity, vtf

FLOOR = solid((-256, -256, -16), (256, 256, 0))
BLACK = "tools/toolsblack"


def room(material=BLACK, lid=BLACK):
    walls = [((-272, -256, 0), (-256, 256, 256)), ((256, -256, 0), (272, 256, 256)),
             ((-272, -272, 0), (272, -256, 256)), ((-272, 256, 0), (272, 272, 256))]
    return [solid(*wall, material) for wall in walls] + [solid((-272, -272, 256), (272, 272, 272), lid)]


def lamp(origin="0 0 100", **keys):
    return hammer_entity("light", origin=origin, **{"_light": "255 255 255 255", "_quadratic_attn": 1, **keys})


class Baking(ConverterTest):
    def bake(self, content, *flags, name="a.vmf"):
        self.said = self.succeed(self.write(name, content), "-o", "a.glb", "--game", ".", *FLAGS, *flags).stderr
        self.lit = LitMap(self.folder / "a.glb")

    def assert_light(self, x, y, expected, slack=0.04, z=0):
        np.testing.assert_allclose(self.lit.at(np.array([x, y, z])), expected, rtol=slack, atol=0.004)


class SourceRules(Baking):
    def test_a_lamp_falls_off_as_its_keys_say(self):
        for keys, aside in (({}, 0.8 ** 3), (dict(_quadratic_attn=0, _linear_attn=1), 0.8 ** 2),
                            (dict(_quadratic_attn=0, _constant_attn=1), 0.8)):
            self.bake(world(FLOOR) + lamp(**keys))
            self.assert_light(0, 0, 1)
            self.assert_light(75, 0, aside)
        self.bake(world(FLOOR) + lamp(_fifty_percent_distance=100, _zero_percent_distance=400))
        self.assert_light(0, 0, 0.5)

    def test_a_spot_and_a_lamp_that_starts_dark(self):
        spot = hammer_entity("light_spot", origin="0 0 100", pitch=-90, _light="255 0 0 255", _inner_cone=20, _cone=40)
        self.bake(world(FLOOR) + spot + lamp(targetname="off", spawnflags=1))
        self.assert_light(0, 0, (1, 0, 0))
        self.assert_light(128, 0, 0)

    def test_the_sun_and_the_sky_come_through_sky_brushes_or_a_leak(self):
        sun = hammer_entity("light_environment", pitch=-30, _light="255 0 0 255", _ambient="0 0 255 255")
        self.bake(world(FLOOR, *room("tools/toolsskybox", "tools/toolsskybox")) + sun)
        self.assert_light(0, 0, (0.5, 0, 1))
        self.bake(world(FLOOR) + sun)
        self.assert_light(0, 0, (0.5, 0, 1))
        self.bake(world(FLOOR, *room(lid="tools/toolsnodraw")) + sun)
        self.assert_light(0, 0, 0)

    def test_no_light_seeps_under_a_thin_wall_and_its_foot_is_not_black(self):
        wall = solid((37, -256, 0), (39, 256, 256), BLACK)
        for content in (world(FLOOR, *room(), wall), world(FLOOR, *room()) + hammer_entity("func_detail", wall)):
            self.bake(content + lamp())
            self.assert_light(39.5, 0, 0)
            self.assert_light(36.5, 0, (100 / np.hypot(100, 36.5)) ** 3, 0.08)
        self.bake(world(FLOOR, *room()) + hammer_entity("func_door", wall) + lamp())
        self.assert_light(75, 0, 0.8 ** 3)

    def test_faces_in_one_plane_meet_without_a_seam(self):
        halves = [solid((-256, -256, -16), (21, 256, 0)), solid((21, -256, -16), (256, 256, 0), "other")]
        self.bake(world(*halves, *room("wall", "wall")) + lamp("-30 0 40"))
        for y in range(-200, 200, 37):
            self.assert_light(21.01, y, self.lit.at(np.array([20.99, y, 0])), 0.02)

    def test_a_bounce_has_the_colour_of_its_texture(self):
        self.write("materials/red.vmt", "LightmappedGeneric { $basetexture red }")
        self.write("materials/red.vtf", vtf((255, 0, 0, 255)))
        self.bake(world(FLOOR, *room("red", "red")) + lamp("0 0 200"))
        red, green, blue = self.lit.at(np.array([200, 200, 0]))
        self.assertGreater(red, 2 * green)
        self.assertAlmostEqual(green, blue)

    def test_a_texture_glows_by_lights_rad_however_that_is_saved(self):
        self.write("materials/lights/a.vmt", "UnlitGeneric { $basetexture lights/a }")
        self.write("materials/lights/a.vtf", vtf((255, 255, 255, 255), side=128))
        # Its underside is one repeat of the texture.
        content = world(FLOOR, solid((-16, -16, 200), (16, 16, 201), "lights/a"))
        for name, text in (("lights.rad", "lights/a 0 255 0 255\n"),
                           ("a.rad", "\ufeff// a\r\n\r\nnoshadow b\r\nLIGHTS\\A\t0 255 0 255\r\n")):
            self.write("lights.rad", "")
            self.write(name, text)
            self.bake(content)
            self.assert_light(0, 0, (0, 0.25, 0))

    def test_a_brush_entity_is_no_darker_than_it_asks(self):
        slab = hammer_entity("func_brush", solid((-64, -64, 100), (64, 64, 116)), _minlight=0.5)
        self.succeed(self.write("a.vmf", world(FLOOR) + slab + lamp("0 0 50")), "--lighting", "baked", "--exposure", 1)
        glb = SceneGlb(self.folder / "a.glb")
        darkest = min(glb.attribute(primitive, "COLOR_0")[:, :3].min() * glb.material(primitive)["extras"]["lightGain"]
                      for node in glb.nodes()
                      if node["name"].startswith("func_brush") for primitive in glb.primitives_of(node))
        self.assertAlmostEqual(darkest / 65535, 64 / 255, delta=0.01)

    def test_a_static_prop_casts_a_shadow_and_takes_light(self):
        self.succeed("--bsp", DEMO, "--pak-output", "game", "--pak-manifest", "pak.json")
        for disables, expected in ((0, 0), (1, 1)):
            prop = hammer_entity("prop_static", model="models/demo/bell.mdl", origin="7 3 180", disableshadows=disables)
            self.bake(world(FLOOR) + prop + lamp("0 0 200", _light="255 0 0 1020"), "--game", "game")
            self.assert_light(0, 0, (expected, 0, 0))
        glb = SceneGlb(self.folder / "a.glb")
        bell, = (primitive for node in glb.nodes() if "modelPath" in node.get("extras", {})
                 for primitive in glb.primitives_of(node)[:1])
        self.assertEqual((glb.attribute(bell, "COLOR_0").max(0)[:3] > 0).tolist(), [True, False, False])

    def test_a_compiled_prop_without_shadows_lets_out_the_lamp_inside_it(self):
        """A teal lantern of the demo map hangs here, under a roof."""
        self.succeed(DEMO, "-o", "a.glb", *FLAGS, "--relight", "--light-quality", "draft")
        red, _, blue = LitMap(self.folder / "a.glb").at(np.array([528, 216, 141]), normal=(-1, 0, 0))
        self.assertGreater(blue, max(2 * red, 1))


class QuakeRules(Baking):
    def bake_quake(self, light, **keys):
        floor = brush((-256, -256, -16), (256, 256, 0))
        self.bake(map_entity("worldspawn", floor, **keys) + map_entity("light", origin="0 0 100", **light),
                  name="a.map")

    def test_falloffs_the_minimum_and_styles(self):
        for light, sample in ((dict(light=300), 100), (dict(light=300, wait=2), 50), (dict(light=200, delay=1), 128),
                              (dict(light=100, delay=2), 82), (dict(light=300, style=2), 100)):
            self.bake_quake(light)
            self.assert_light(0, 0, (sample / 128) ** 2.2)
        self.bake_quake(dict(light=50), _minlight=128)
        self.assert_light(0, 0, 0.5 ** 2.2)
        self.bake_quake(dict(_light="255 255 255 200"))
        self.assert_light(0, 0, (2 * (2 * 200 ** 3 / 10 / 100 ** 2 / 256) ** 0.55) ** 2.2, 0.15)

    def test_quake_2s_glowing_faces(self):
        self.bake(map_entity("worldspawn", brush((-256, -256, -16), (256, 256, 0), "e1u1/a 0 0 0 1 1 0 0 0"),
                             brush((-16, -16, 200), (16, 16, 201), "e1u1/b 0 0 0 1 1 0 1 6250")), name="a.map")
        self.assertAlmostEqual(self.lit.at(np.zeros(3)).max(), 0.5 ** 2.2, delta=0.02)


class Flags(ConverterTest):
    def test_the_default_stays_dynamic_and_names_the_flag(self):
        self.write("a.vmf", world(FLOOR) + lamp())
        self.assertIn("dynamic, 1 light; --lighting baked", self.succeed("a.vmf").stdout)
        self.assertIn("Light:   baked", self.succeed("a.vmf", "--light-quality", "draft").stdout)
        self.refuse("a.vmf", "-o", "b.glb", "--relight", "--lighting", "dynamic", saying="need --lighting baked")

    def test_quality_none_and_a_map_without_lights_are_at_full_brightness(self):
        self.succeed(self.write("a.vmf", world(FLOOR) + lamp()), "--lighting", "baked", "--light-quality", "none")
        self.assertIn("no lights", self.succeed(self.write("b.vmf", world(FLOOR)), "--lighting", "baked").stderr)
        self.assertTrue(SceneGlb(self.folder / "a.glb").binary == SceneGlb(self.folder / "b.glb").binary)

    def test_any_thread_count_gives_the_same_bytes(self):
        for jobs in (1, 5):
            self.succeed(DEMO, "--relight", "--light-quality", "draft", "--max-texture-size", 4, "-j", jobs,
                         "-o", f"{jobs}.glb")
        self.assertTrue(self.read("1.glb") == self.read("5.glb"))


@needs(CORPUS)
class AgainstTheCompilers(ConverterTest):
    def assert_alike(self, compiled, source, *flags):
        lit = []
        for path, more in ((compiled, []), (source, ["--relight"])):
            self.succeed(CORPUS / path, "-o", "a.glb", *FLAGS, *flags, *more)
            lit.append(LitMap(self.folder / "a.glb"))
        ratio, correlation = lit[0].compare(lit[1])
        print(f"{source}: ratio {ratio:.2f}, correlation {correlation:.2f}")
        self.assertTrue(0.8 < ratio < 1.25 and correlation > 0.85, source)

    def test_source(self):
        game = "--game", CORPUS / "source/misc/game_bisounours"
        for name in ("dm_hangar", "dom_oldbarn"):
            self.assert_alike(f"source/maps/{name}.bsp.bz2", f"source/vmf/{name}.vmf", *game)
        self.assert_alike(*["source/maps/dm_hangar.bsp.bz2"] * 2, *game)

    def test_quake_and_goldsrc(self):
        for name in ("e1m1", "e1m7", "dm4"):
            self.assert_alike(f"quake/id-maps/bsp/{name}.bsp", f"quake/id-maps/{name}.map")
        self.assert_alike("quake/nzp/common/maps/Loop.bsp", "quake/nzp/source/maps/loop/Loop.map")
