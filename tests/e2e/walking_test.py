"""What an engine needs to walk through a map: colliders, points and cameras."""
import numpy as np
from numpy.testing import assert_allclose

from support.bsp import ENTITIES, Bsp
from support.editor import block, solid, world
from support.motion import MovingGlb, drop_to_floor
from support.places import DEMO
from support.seen import BLOCK, FLOOR, SeenTest, hammer_entity, hammer_floor


class WalkingTest(SeenTest):
    def load(self, content, *flags, name="a.vmf"):
        self.show(name, content, "--max-texture-size", 8, *flags)
        self.glb = MovingGlb(self.folder / "out.glb")

    def contents(self, group):
        return sorted(node["extras"]["contents"] for node, _ in self.glb.colliders(group))


class Colliders(WalkingTest):
    def test_volumes_are_marked_and_kept_apart(self):
        self.load(world(solid(*FLOOR), solid(*BLOCK, "water/pool"), solid(*BLOCK, "tools/toolsinvisibleladder"))
                  + hammer_entity("trigger_hurt", solid(*BLOCK, "tools/toolstrigger")), "--collision-meshes")
        self.assertEqual(self.contents("collision"), ["solid"])
        self.assertEqual(self.contents("volumes"), ["ladder", "trigger", "water"])
        self.assertFalse(any("colonly" in node["name"] for node, _ in self.glb.colliders("volumes")))

    def test_the_world_becomes_one_body_and_a_door_keeps_its_own(self):
        self.load(world(solid(*FLOOR), solid(*BLOCK)) + hammer_entity("func_detail", solid(*BLOCK))
                  + hammer_entity("func_door", solid(*BLOCK)), "--join-colliders")
        self.assertEqual({node["name"]: len(triangles) for node, triangles in self.glb.colliders()},
                         {"world-colonly": 36, "brush_3-convcolonly": 12})

    def test_a_displacement_can_let_players_through(self):
        for flags, count in ((0, 1), (2, 1), (4, 0)):
            terrain = block("dispinfo", power=2, startposition="[0 0 0]", flags=flags)
            self.load(world(solid(*FLOOR, on_top=terrain)), "--collision-meshes")
            self.assertEqual(len(self.contents("collision")), count)

    def test_a_prop_is_as_solid_as_it_says(self):
        for name, content in Bsp(DEMO).packed_files().items():
            self.write(name, content)
        for model, solidity, height in (("fountain", 6, 22), ("fountain", 2, 93), ("fountain", 0, None),
                                        ("bush", 6, None)):
            prop = hammer_entity("prop_static", model=f"models/demo/{model}.mdl", origin="500 0 0", solid=solidity)
            self.load(hammer_floor() + prop, "--collision-meshes")
            triangles = np.concatenate([each for _, each in self.glb.colliders()])
            self.assertAlmostEqual(200 - drop_to_floor(triangles, (540, 1, 200)), height or -np.inf, places=2)

    def test_the_demo_map_has_ground_under_its_start(self):
        self.load(None, "--collision-meshes", name=DEMO)
        start = self.glb.pose(self.glb.find(classname="info_player_start"))[:3, 3] + (0, 0, 16)
        self.assertLess(drop_to_floor(np.concatenate([each for _, each in self.glb.colliders()]), start), 20)
        self.assertIn("trigger", self.contents("volumes"))


class PointsAndCameras(WalkingTest):
    def cameras(self):
        nodes = sorted((node["camera"], index) for index, node in enumerate(self.glb.nodes) if "camera" in node)
        return {self.glb.nodes[index]["name"]: self.glb.pose(index) for _, index in nodes}

    def test_point_entities_are_empty_nodes_and_props_are_named_after_their_models(self):
        self.load(hammer_floor() + hammer_entity("ambient_generic", origin="1 2 3", message="wind.wav")
                  + hammer_entity("prop_static", model="models\\props\\Crate01.mdl", origin="0 0 0"))
        sound = self.glb.find(classname="ambient_generic")
        self.assertEqual(self.glb.group_of(sound), "points")
        assert_allclose(self.glb.pose(sound)[:3, 3], (1, 2, 3))
        self.assertIn("wind.wav", str(self.glb.nodes[sound]["extras"]["keyValues"]))
        self.assertEqual(self.glb.nodes[self.glb.find(classname="prop_static")]["name"], "Crate01_2")

    def test_the_maps_cameras_and_a_start_of_each_team_follow_the_first(self):
        starts = [hammer_entity("info_player_teamspawn", origin=f"{x} 32 0", angles="60 0 0", TeamNum=team)
                  for x, team in ((0, 2), (1, 2), (2, 3))]
        self.load(hammer_floor() + "".join(starts)
                  + hammer_entity("point_viewcontrol", targetname="top", origin="0 0 99", target="mark")
                  + hammer_entity("info_target", targetname="mark", origin="0 0 0"))
        cameras = self.cameras()
        self.assertEqual(list(cameras), ["camera", "camera_top", "camera_info_player_teamspawn_3"])
        # In the map's axes, a camera looks along its own +Y.
        assert_allclose(cameras["camera_top"][:3, 1], (0, 0, -1), atol=1e-5)

    def test_a_start_that_faces_a_bare_wall_turns_round(self):
        demo = Bsp(DEMO)
        text = demo.lump(ENTITIES).replace(b"-120 -266 4", b"-200 -448 8").replace(b"-6 68 0", b"0 270 0")
        self.load(demo.with_lumps({ENTITIES: text}), name="a.bsp")
        assert_allclose(self.cameras()["camera"][:3, 1], (0, 1, 0), atol=1e-5)
