"""The movers of real maps have the travels and durations that the games' rules give."""
# CTest labels: converted recheck
import numpy as np
from numpy.testing import assert_allclose

from support.converter import ConverterTest
from support.corpus import CorpusMap
from support.motion import MovingGlb, drop_to_floor
from support.places import CORPUS, needs
from support.scene import game_flags, showcase_maps

QUICK = ["--units", "source", "--lighting", "none", "--max-texture-size", 4]


@needs(CORPUS)
class RealMovers(ConverterTest):
    def load(self, path, *flags):
        self.succeed(path, "-o", "out.glb", *QUICK, *flags)
        self.glb = MovingGlb(self.folder / "out.glb")

    def source(self, name):
        self.load(CorpusMap(name).bsp, "--no-props")

    def assert_moves(self, which, seconds, travel=0, turn=0, rest=None):
        node = self.glb.find(**{"targetname" if isinstance(which, str) else "entityIndex": which})
        animation = self.glb.of_entity(self.glb.nodes[node]["extras"]["entityIndex"])[0]
        with self.subTest(which):
            assert_allclose(self.glb.duration(animation), seconds, rtol=0.005)
            self.glb.assert_starts_at_rest(animation)
            if travel is not None:
                assert_allclose(self.glb.travel(node, animation), travel, atol=0.1)
                assert_allclose(self.glb.turn(node, animation), turn, atol=0.2)
            if rest:
                assert_allclose(self.glb.pose(node)[:3, 3], rest, atol=0.5)

    def test_deathrun_iceworld(self):
        self.source("deathrun_iceworld_v3fix")
        self.assert_moves("t1b", 2.6, (0, 0, -13))
        self.assert_moves(271, 0.25, turn=(0, -90, 0))
        self.assertEqual(self.glb.of_entity(271)[0]["extras"]["returnsAfter"], 4)
        self.assert_moves("t6p1", 0.5, (0, 0, -256))
        self.assert_moves("t2p1", 0.333, (0, 0, -232))
        for name, speed in (("t9p1", 150), ("t9p2", -150)):
            node = self.glb.find(targetname=name)
            turns = [self.glb.turn(node, each, 1) for each in self.glb.animations.values()
                     if any(channel["target"].get("node") == node for channel in each["channels"])]
            assert_allclose(turns, [(0, 0, speed)], rtol=0.02, atol=0.1)

    def test_deathrun_minecraft(self):
        self.source("deathrun_minecraft")
        self.assert_moves("blade1", 0.387, (0, 0, -174))
        self.assert_moves("elevetor_secretend", 10.2, (0, 0, 510))
        self.assert_moves("action_10", 2.88, turn=(720, 0, 0))

    def test_vip_ashworks(self):
        self.source("vip_ashworks")
        self.assert_moves("door_any_trackdoor_1", 0.233, (0, 0, 128))
        chopper = self.glb.find(targetname="vip_chopper")
        pose = self.glb.pose(chopper)
        assert_allclose([*pose[:3, 3], np.degrees(np.arctan2(pose[1, 0], pose[0, 0]))], (-4576, 2672, 1216, 109.2),
                        atol=0.1)
        ambient = self.glb.animations["ambient"]
        blades = self.glb.find(targetname="vip_chopper_blades")
        laps = self.glb.duration(ambient) / 8.67
        assert_allclose(laps, round(laps), rtol=0.01)
        assert_allclose(self.glb.pose(chopper, ambient, 8.67)[:3, 3], pose[:3, 3], atol=30)
        self.assertGreater(np.linalg.norm((self.glb.pose(blades, ambient, 4) - self.glb.pose(blades))[:3, 3]), 100)
        own_turn = self.glb.turn(blades, ambient, 0.5) - self.glb.turn(chopper, ambient, 0.5)
        assert_allclose(np.linalg.norm(own_turn), 300, rtol=0.02)

    def test_e1m1(self):
        for name in ("e1m1.map", "bsp/e1m1.bsp"):
            self.load(CORPUS / "quake/id-maps" / name, "--no-props")
            self.assert_moves("t1", 2.32, (0, 0, -232))
            self.assert_moves("t2", 0.4, (0, 240, 0))
            self.assert_moves("t3", 144 / 50 + 1, (16, -128, 0))
            self.assert_moves("t4", 0.66, (0, 0, 66))
            self.assert_moves("t11", 0.16, (0, 0, 16))
        self.assert_moves(14, 96 / 400, (0, -96, 0))
        self.assert_moves(70, 152 / 150, (0, 0, 152))
        self.assert_moves(188, 400 / 150, (0, 0, 400))

    def test_pl_rainbowride(self):
        self.source("pl_rainbowride_b7e")
        self.assert_moves("sspl_train", 113.5, None, rest=(-448, -64, -2256))
        self.assert_moves("door_pools_closed", 3.62, (-256, -256, 0))

    def test_ntre_class_tut(self):
        self.source("ntre_class_tut")
        assert_allclose(self.glb.pose(self.glb.find(targetname="fx_komatrain"))[:3, 3], (0, -1920, 104), atol=0.1)
        self.assert_moves("therange_lift", 2.743, (0, 0, -192))

    def test_the_showcase_maps_loop_and_have_ground_under_their_starts(self):
        for each in showcase_maps():
            with self.subTest(each.name):
                self.load(each.bsp, *game_flags(each), "--collision-meshes")
                if "ambient" in self.glb.animations:
                    self.glb.assert_loops(self.glb.animations["ambient"])
                triangles = np.concatenate([shape for _, shape in self.glb.colliders()])
                starts = [self.glb.pose(index)[:3, 3] for index, node in enumerate(self.glb.nodes)
                          if node["extras"].get("classname", "").startswith("info_player_") and "camera" not in node]
                # Two of rc_deathmatch2's starts hang 7 m above their platforms.
                metres = 7.1 if each.name == "rc_deathmatch2" else 2
                self.assertLess(max(drop_to_floor(triangles, start + (0, 0, 1)) for start in starts), metres / 0.0254)
