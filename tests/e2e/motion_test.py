"""The animations of a map, on movers that are small enough to work out by hand."""
import numpy as np
from numpy.testing import assert_allclose

from support.editor import brush, map_entity, solid
from support.motion import MovingGlb
from support.places import DEMO
from support.quake import PALETTE, Floor, QuakeMap
from support.seen import BLOCK, FLOOR, WHITE, SeenTest, hammer_entity, hammer_floor, vtf
from support.validator import findings


def mover(classname, **keys):
    return hammer_entity(classname, solid(*BLOCK), **{"origin": "0 0 0", **keys})


class MotionTest(SeenTest):
    def play(self, name, content, *flags):
        self.show(name, content, *flags)
        self.glb = MovingGlb(self.folder / "out.glb")
        self.ambient = self.glb.animations.get("ambient")

    def hammer(self, *entities, flags=()):
        self.play("a.vmf", hammer_floor() + "".join(entities), *flags)

    def assert_moves(self, action, seconds, travel=(0, 0, 0), turn=(0, 0, 0)):
        animation, = self.glb.of_entity(1)
        node = self.glb.find(entityIndex=1)
        self.assertEqual(animation["extras"]["action"], action)
        self.assertAlmostEqual(self.glb.duration(animation), seconds, places=3)
        assert_allclose(self.glb.travel(node, animation), travel, atol=0.01)
        assert_allclose(self.glb.turn(node, animation), turn, atol=0.1)
        self.glb.assert_starts_at_rest(animation)


class SourceMovers(MotionTest):
    def test_each_class_has_its_travel_and_duration(self):
        for classname, keys, expected in (
                ("func_door", dict(movedir="0 90 0", lip=2), ("open", 0.3, (0, 30, 0))),
                ("func_door", dict(movedir="-90 0 0", spawnpos=1, speed=8), ("close", 2, (0, 0, -16))),
                ("func_door_rotating", dict(distance=720, speed=360, spawnflags=64), ("open", 2, 0, (720, 0, 0))),
                ("func_door_rotating", dict(distance=90, spawnflags=130), ("open", 0.9, 0, (0, -90, 0))),
                ("func_door_rotating", dict(distance=9e16, speed=180), ("spin", 2, 0, (0, 0, 360))),
                ("func_button", dict(movedir="90 0 0"), ("press", 0.3, (0, 0, -12))),
                ("func_rot_button", dict(distance=20), ("press", 0.5, 0, (0, 0, 20))),
                ("func_movelinear", dict(movedistance=200, startposition=0.25), ("open", 1.5, (150, 0, 0))),
                ("func_platrot", dict(height=300, rotation=90), ("raise", 2, (0, 0, 300), (0, 0, 90))),
                ("func_rotating", dict(maxspeed=90, spawnflags=10), ("spin", 4, 0, (0, -360, 0)))):
            with self.subTest(classname, **keys):
                self.hammer(mover(classname, **keys))
                self.assert_moves(*expected)

    def test_a_button_that_stays_put_has_no_animation(self):
        self.hammer(mover("func_button", spawnflags=1))
        self.assertEqual(self.glb.animations, {})

    def test_a_prop_door_moves_without_its_model(self):
        for flags in ([], ["--no-props"]):
            self.hammer(hammer_entity("prop_door_rotating", model="absent.mdl", origin="1 2 3", opendir=2), flags=flags)
            self.assert_moves("open", 0.9, turn=(0, 0, 90))

    def test_names_are_readable_and_unique(self):
        self.hammer(*(mover("func_door", targetname=name) for name in ("gate", "twin", "twin", "twin_2")))
        self.assertEqual(len(self.glb.animations), 4)
        self.assertLess({"gate.open", "twin_3.open"}, set(self.glb.animations))

    def test_a_track_train_turns_into_its_bends(self):
        places = ["0 0 0", "400 0 0", "400 200 0"]
        track = [hammer_entity("path_track", targetname=f"p{i}", target=f"p{i + 1}", origin=origin)
                 for i, origin in enumerate(places)]
        self.hammer(mover("func_tracktrain", target="p0", startspeed=200, wheels=50), *track)
        self.assert_moves("run", 3, (400, 200, 0), (0, 0, 90))

    def test_absurd_keys_cost_the_animation(self):
        self.hammer(mover("func_door", speed="1e-30"), mover("func_rotating", maxspeed="1e38", spawnflags=1),
                    mover("func_movelinear", movedistance="1e38"))
        self.assertEqual(findings([self.folder / "out.glb"]), {})


class Ambient(MotionTest):
    def test_all_that_runs_by_itself_shares_one_loop_which_comes_first(self):
        corners = [hammer_entity("path_corner", targetname=name, target=target, origin=origin, wait=0.5)
                   for name, target, origin in (("a", "b", "0 0 0"), ("b", "a", "100 0 0"))]
        self.hammer(mover("func_door"), mover("func_rotating", maxspeed=180, spawnflags=1),
                    mover("func_rotating", maxspeed=72, targetname="switched"), mover("func_train", target="a"),
                    hammer_entity("logic_auto", OnMapSpawn="relay,Trigger,,0,-1"),
                    hammer_entity("logic_relay", targetname="relay", OnTrigger="switched,Start,,0,-1"), *corners)
        self.assertEqual(list(self.glb.animations), ["ambient", "func_door_1.open"])
        self.assertAlmostEqual(self.glb.duration(self.ambient), 30, places=3)
        self.glb.assert_loops(self.ambient)
        for entity, degrees in ((2, 1080), (3, 432)):
            assert_allclose(self.glb.turn(self.glb.find(entityIndex=entity), self.ambient, 6), (0, 0, degrees), atol=1)
        train = self.glb.find(entityIndex=4)
        assert_allclose((self.glb.pose(train, self.ambient, 4.2) - self.glb.pose(train))[:3, 3], (100, 0, 0), atol=0.1)

    def test_materials_scroll_and_pulse(self):
        self.write("materials/floor.vtf", vtf(WHITE))
        self.write("materials/floor.vmt", """UnlitGeneric { $basetexture floor $speed .5 Proxies {
            TextureScroll { texturescrollvar $baseTextureTransform texturescrollrate $speed texturescrollangle 90 }
            Sine { resultVar $alpha sineperiod 4 sinemin .2 sinemax .6 } } }""")
        self.hammer()
        keys = {channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"].rpartition("/")[2]:
                self.glb.keys(self.ambient["samplers"][channel["sampler"]]) for channel in self.ambient["channels"]}
        assert_allclose(keys["offset"][1], [[0, 0], [0, 2]])
        assert_allclose(np.interp([0, 1, 3], keys["baseColorFactor"][0], keys["baseColorFactor"][1][:, 3]),
                        [0.4, 0.6, 0.2], atol=1e-4)
        self.assertNotIn("extensionsRequired", self.glb.json)
        self.assertEqual(findings([self.folder / "out.glb"]), {})
        self.hammer(flags=["--no-animations"])
        self.assertEqual(self.glb.json["extensionsUsed"], ["KHR_materials_unlit"])

    def test_belts_and_flowing_textures_of_the_older_engines(self):
        self.write("gfx/palette.lmp", PALETTE)
        belt = QuakeMap(floors=[Floor(), Floor("scroll_belt", model=1)],
                        entities=[{"classname": "func_conveyor", "model": "*1", "speed": "32"}])
        self.play("a.bsp", belt.build("BSP30"))
        times, values = self.glb.keys(self.ambient["samplers"][0])
        assert_allclose(values[1] / times[1], (-2, 0), atol=1e-3)

    def test_the_demo_map_rings_its_bell_with_a_skin(self):
        self.play(DEMO, None, "--max-texture-size", 8)
        bell = self.glb.nodes[self.glb.find(targetname="bell")]
        skin = self.glb.json["skins"][bell["skin"]]
        self.glb.assert_loops(self.ambient)
        self.glb.assert_starts_at_rest(self.ambient)
        self.assertGreater(np.abs(self.glb.turn(skin["joints"][-1], self.ambient, 0.5)).max(), 10)
        self.assertRegex(" ".join(self.glb.animations),
                         r"^ambient hall_door.open func_plat_\d+.raise lift_gate.open gate_button.press$")


class Children(MotionTest):
    def family(self, *flags):
        self.hammer(mover("func_door", targetname="door", movedir="0 90 0", rendermode=10, origin="5 6 7"),
                    mover("func_door_rotating", targetname="flap", parentname="door", distance=90, angles="0 30 0"),
                    hammer_entity("info_target", targetname="mark", parentname="flap", origin="10 0 0"),
                    mover("func_brush", targetname="still", origin="1 1 1"), flags=["--collision-meshes", *flags])

    def test_children_and_colliders_follow_in_their_own_groups(self):
        for flags in ([], ["--no-hidden"]):
            self.family(*flags)
            door = self.glb.animations["door.open"]
            hulls = [index for index, node in enumerate(self.glb.nodes)
                     if "contents" in node["extras"] and node["extras"]["entityIndex"] in (1, 2)]
            followers = [self.glb.find(targetname="flap"), self.glb.find(targetname="mark"), *hulls]
            self.assertEqual(list(map(self.glb.group_of, followers)), ["entities", "points", "collision", "collision"])
            for node in followers:
                assert_allclose(self.glb.travel(node, door), (0, 32, 0), atol=0.01)
            self.assertEqual(len(door["samplers"]), 1)
            assert_allclose(self.glb.travel(followers[1], self.glb.animations["flap.open"]), (-10, 10, 0), atol=0.01)

    def test_the_rest_pose_is_that_of_a_still_file(self):
        def poses():
            return {(node["name"], self.glb.group_of(index)): self.glb.pose(index)
                    for index, node in enumerate(self.glb.nodes) if "entityIndex" in node["extras"]}
        self.family()
        moving = poses()
        self.assertIn("matrix", self.glb.nodes[self.glb.find(targetname="still")])
        self.family("--no-animations")
        self.assertEqual(self.glb.animations, {})
        self.assertEqual(moving.keys(), poses().keys())
        for key, pose in poses().items():
            assert_allclose(moving[key], pose, atol=1e-4)

    def test_a_long_chain_of_movers_converts(self):
        self.hammer(*(hammer_entity("func_rotating", targetname=f"n{i}", parentname=f"n{i - 1}", origin="0 0 0",
                                    spawnflags=1) for i in range(3000)))
        self.assertEqual(len(self.ambient["samplers"]), 3000)


class QuakeMovers(MotionTest):
    def test_each_engine_has_its_defaults(self):
        quake2, goldsrc = dict(texture="e1u1/wall"), dict(skyname="desert")
        for world, classname, keys, expected in (
                ({}, "func_door", dict(angle=-1), ("open", 0.08, (0, 0, 8))),
                ({}, "func_button", dict(angle=180), ("press", 1.5, (-60, 0, 0))),
                ({}, "func_plat", dict(height=300), ("raise", 2, (0, 0, 300))),
                ({}, "func_plat", dict(height=300, targetname="a"), ("lower", 2, (0, 0, -300))),
                ({}, "func_door_secret", {}, ("open", 96 / 50 + 1, (64, -32, 0))),
                (quake2, "func_door_rotating", {}, ("open", 0.9, 0, (0, 0, 90))),
                (quake2, "func_water", dict(angle=-2), ("open", 18 / 25, (0, 0, -18))),
                (goldsrc, "func_door", dict(angles="0 90 0", spawnflags=1), ("close", 0.32, (0, -32, 0))),
                (goldsrc, "func_rotating", dict(speed=60), ("spin", 6, 0, (0, 0, 360)))):
            with self.subTest(classname, **world, **keys):
                texture = world.get("texture", "wall") + " 0 0 0 1 1"
                self.play("a.map", map_entity("worldspawn", brush(*FLOOR, texture), **world)
                          + map_entity(classname, brush(*BLOCK, texture), **keys))
                self.assert_moves(*expected)
