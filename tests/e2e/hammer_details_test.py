"""Lights, smoothing groups, the 3D skybox and instances of a Hammer file."""
import numpy as np

from support.editor import block, bounds, pieces, solid, world
from support.seen import FLOOR, SeenTest, hammer_entity, hammer_floor


class Lights(SeenTest):
    def lights(self, entities, *flags):
        self.show("a.vmf", hammer_floor() + entities, "--exposure", 1, *flags)
        return self.glb.json["extensions"]["KHR_lights_punctual"]["lights"]

    def test_every_class_gives_a_light(self):
        for classname, kind in {"light": "point", "light_spot": "spot", "light_environment": "directional",
                                "light_directional": "directional", "light_dynamic": "point",
                                "env_projectedtexture": "spot"}.items():
            with self.subTest(classname):
                light, = self.lights(hammer_entity(classname, _light="255 0 0 200", lightcolor="255 0 0 200"))
                self.assertEqual((light["type"], light["color"]), (kind, [1, 0, 0]))
                self.assertEqual(light.get("range", 0) > 0, kind != "directional")

    def test_units(self):
        sun = hammer_entity("light_environment", _light="255 255 255 255")
        found = [self.lights(sun, "--light-units", units)[0]["intensity"]
                 for units in ("unitless", "physical", "godot")]
        np.testing.assert_allclose(found, [np.pi, 683 * np.pi, 1], rtol=1e-4)


class Geometry(SeenTest):
    def test_sides_of_one_smoothing_group_share_their_normals(self):
        for groups, largest in ((0, 1), (1, 3 ** -0.5)):
            self.show("a.vmf", hammer_floor().replace('"uaxis"', f'"smoothing_groups" "{groups}"\n"uaxis"'))
            self.assertAlmostEqual(self.glb.attribute(self.glb.primitives()[0], "NORMAL").max(), largest, places=4)

    def test_the_3d_skybox_is_moved_and_enlarged(self):
        room = [solid(low, high, "tools/toolsskybox") for low, high in (
            ((900, -100, 0), (910, 100, 100)), ((1090, -100, 0), (1100, 100, 100)),
            ((900, -100, 0), (1100, -90, 100)), ((900, 90, 0), (1100, 100, 100)))]
        hill = solid((1020, 20, 10), (1030, 30, 20))
        camera = hammer_entity("sky_camera", origin="1000 0 10", scale=16)
        self.show("a.vmf", world(solid(*FLOOR), hill, *room) + camera)
        self.assertEqual(bounds(pieces(self.glb, "skybox_3d")), [[320, 320, 0], [480, 480, 160]])
        self.assertEqual(bounds(pieces(self.glb, "world")), [[0, 0, -16], [64, 64, 0]])


class Text(SeenTest):
    def test_an_escaped_quote_and_a_path_that_ends_in_a_backslash(self):
        self.show("a.vmf", hammer_entity("game_text", message='say \\"hi\\"', folder="c:\\") + hammer_floor())
        self.assertEqual(bounds(pieces(self.glb, "world")), [[0, 0, -16], [64, 64, 0]])

    def test_instances_without_a_name_are_numbered_among_instances(self):
        self.write("part.vmf", world() + hammer_entity("info_target", targetname="mark"))
        self.show("a.vmf", hammer_floor() + block("entity", classname="info_null")
                  + hammer_entity("func_instance", file="part.vmf")
                  + hammer_entity("func_instance", file="part.vmf", name="given"), "--sidecars")
        self.assertRegex(self.read("out.entities.json").decode(), "(?s)InstanceAuto1-mark.*given-mark")
