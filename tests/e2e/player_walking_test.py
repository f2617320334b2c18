"""How the player of a page moves, under Node.js."""
import math

from support.editor import brush, map_entity, solid
from support.places import DEMO, ROOT, needs
from support.seen import hammer_entity
from support.simulation import TICK, SimulationTest, wired


def ramp(foot, top, height, side=2048):
    """A wedge that rises from x = `foot` to `top`."""
    planes = [((foot, -side, 0), (foot, side, 0), (top, side, height)),
              ((top, side, 0), (top, -side, 0), (top, -side, height)),
              ((foot, side, 0), (foot, -side, 0), (top, -side, 0)),
              ((foot, -side, 0), (top, -side, height), (top, -side, 0)),
              ((foot, side, 0), (top, side, 0), (top, side, height))]
    sides = "".join('side { "plane" "%s" "material" "a" "uaxis" "[1 0 0 0] 1" "vaxis" "[0 1 1 0] 1" }\n'
                    % " ".join("(%g %g %g)" % point for point in plane) for plane in planes)
    return f"solid {{ {sides} }}\n"


def stopping_distance(speed, friction):
    """The speed falls by a share of itself in each tick, and evenly once it is under 100."""
    distance = 0
    while (speed := speed - friction * max(speed, 100) * TICK) > 0:
        distance += speed * TICK
    return distance


@needs(ROOT / "tools/node_modules/esbuild")
class Walking(SimulationTest):
    def feet_after(self, code):
        return self.js(f"{code}; return walker.feet")

    def assert_moves_by(self, gravity, jump, speed, friction=4):
        height, top, distance = self.js("""const floor = walker.feet[2]; let highest = 0;
            run.pass(0.015, { jump: true });
            run.until(() => (highest = Math.max(highest, walker.feet[2] - floor), walker.ground));
            run.pass(2, { forward: 1 });
            const [top, from] = [walker.velocity[0], walker.feet[0]];
            run.pass(2); return [highest, top, walker.feet[0] - from]""")
        self.assert_near([height, top, distance], [jump ** 2 / 2 / gravity, speed, stopping_distance(speed, friction)],
                         0.03)

    def test_the_jump_the_top_speed_and_the_stop_follow_from_each_games_constants(self):
        for sign, constants in (("info_null", (800, 268.3, 320)), ("item_suit", (600, 160, 190)),
                                ("tf_gamerules", (800, 289, 300))):
            self.play(hammer_entity(sign, origin="0 0 0"))
            self.assert_moves_by(*constants)
        self.load(self.write("a.map", map_entity("worldspawn", brush((-99, -99, -16), (2048, 99, 0), "a 0 0 0 1 1"))
                             + map_entity("info_player_start", origin="0 0 24")))
        self.assert_near(self.js("run.walkFromStart(); run.pass(0.1); return walker.eye[2]"), 46)
        self.assert_moves_by(800, 270, 320)

    def test_a_step_of_18_is_climbed_and_one_of_19_takes_a_jump(self):
        self.play(walls=[solid((64, -64, 0), (900, 64, 18)), solid((128, -64, 0), (900, 64, 37))])
        self.assert_near(self.feet_after("run.pass(2, { forward: 1 })"), (112, 0, 18))
        self.assert_near(self.feet_after("run.pass(2, { forward: 1, jump: true })")[2], 37)

    def test_ducking_passes_under_a_beam_and_onto_a_high_ledge(self):
        self.play(walls=[solid((64, -64, 40), (128, 64, 200)), solid((256, -64, 0), (2000, 64, 60))])
        self.assert_near(self.feet_after("run.pass(1, { forward: 1 })")[0], 48)
        self.assert_near(self.js("run.pass(1, { forward: 1, duck: true }); return walker.velocity[0]"), 320 / 3)
        self.assertTrue(self.js("run.pass(0.2); return walker.isDucked"))
        self.assert_near(self.feet_after("run.pass(2, { forward: 1 }); run.pass(1, { forward: 1, jump: true })"),
                         (240, 0, 0))
        self.js("run.pass(0.1); run.pass(0.1, { jump: true }); run.pass(1, { forward: 1, duck: true })")
        self.assert_near(self.feet_after("")[2], 60)

    def test_a_gentle_slope_is_walked_up_and_a_steep_one_is_surfed(self):
        self.play(walls=[ramp(64, 464, 300)])
        self.assertGreater(self.feet_after("run.pass(1.2, { forward: 1 })")[2], 100)
        self.play(walls=[ramp(64, 464, 600)])
        self.assertLess(self.feet_after("run.pass(2, { forward: 1 })")[2], 50)
        surf = """game.player.teleport([250, -1500, 310], [0, 90, 0]); walker.velocity = [0, 900, 0];
            run.pass(2, { right: %d }); return [walker.feet[2], walker.velocity[1]]"""
        height, speed = self.js(surf % 1)
        self.assertGreater(height, 250)
        self.assert_near(speed, 900, 1)
        self.assertLess(self.js(surf % 0)[0], 1)

    def test_turning_while_strafing_in_the_air_gains_speed(self):
        self.play()
        speed = self.js("""run.pass(1, { forward: 1 }); run.pass(0.015, { jump: true });
            for (let i = 0; i < 40; i++) {
                walker.yaw = Math.atan2(walker.velocity[1], walker.velocity[0]) * 180 / Math.PI;
                run.pass(0.015, { right: 1 });
            }
            return Math.hypot(...walker.velocity.slice(0, 2))""")
        self.assert_near(speed, math.sqrt((320 * 0.94) ** 2 + 40 * 30 ** 2), 25)
        self.assertGreater(speed, 345)

    def test_a_ladder_leads_onto_its_wall(self):
        for ladder in (dict(walls=[solid((60, -16, 0), (64, 16, 256), "tools/toolsinvisibleladder")]),
                       dict(entity=wired("func_ladder", solid((56, -16, 0), (64, 16, 256))))):
            self.play(ladder.get("entity", ""), walls=[solid((64, -64, 0), (900, 64, 256)), *ladder.get("walls", [])])
            self.assert_near(self.js("run.pass(0.9, { forward: 1 }); return walker.velocity[2]"), 200)
            self.assert_near(self.js("const z = walker.feet[2]; run.pass(1); return walker.feet[2] - z"), 0)
            self.assert_near(self.feet_after("run.pass(2, { forward: 1 })")[2], 256)

    def test_the_use_key_gets_on_a_ladder_without_a_shape(self):
        self.play(hammer_entity("func_useableladder", origin="40 0 0", point0="40 0 2", point1="40 0 258"),
                  walls=[solid((60, -64, 0), (900, 64, 256))])
        self.assert_near(self.feet_after("run.pass(3, { forward: 1, use: true })")[2], 256)

    def test_he_sinks_swims_and_climbs_out(self):
        banks = [solid((-64, -64, -300), (32, 64, 0)), solid((400, -64, -300), (2000, 64, 0))]
        self.play(walls=[*banks, solid((32, -64, -300), (400, 64, -8), "nature/water_a")],
                  ground=solid((-64, -64, -316), (2000, 64, -300)))
        self.assert_near(self.js("run.pass(0.5, { forward: 1 }); run.pass(2); return walker.velocity[2]"), -48, 8)
        self.assertEqual(self.js("return walker.depth"), 3)
        self.assert_near(self.feet_after("run.pass(4, { forward: 1, jump: true })")[2], 0)

    def test_he_rides_a_lift_a_turntable_and_a_belt(self):
        deck = solid((-64, -64, -8), (64, 64, 0))
        pit = dict(ground=solid((-900, -900, -64), (900, 900, -48)))
        self.play(wired("func_movelinear", deck, targetname="a", movedir="-45 0 0", movedistance=283, speed=400), **pit)
        self.assert_near(self.feet_after("game.send('a', 'Open'); run.pass(1)"), (200.1, 0, 200.1), 0.2)
        self.assert_near(self.feet_after("game.send('a', 'Close'); run.pass(1)"), (0, 0, 0), 0.2)
        self.play(wired("func_rotating", deck, targetname="a", origin="32 0 0", maxspeed=100), **pit)
        self.assert_near(self.js("game.send('a', 'Start'); run.pass(0.915); return [...walker.feet, walker.yaw]"),
                         (32, -32, 0, 90), 0.2)
        self.play(wired("func_conveyor", deck, movedir="0 90 0", speed=50), **pit)
        self.assert_near(self.js("const y = walker.feet[1]; run.pass(0.6); return walker.feet[1] - y"), 30)

    def test_a_door_pushes_him_and_turns_back_or_crushes_him(self):
        for forces, deaths in ((0, 0), (1, 1)):
            door = wired("func_door", solid((32, -64, 0), (160, 64, 99)), targetname="a", movedir="0 180 0", wait=-1,
                         forceclosed=forces)
            self.play(door, walls=[solid((-80, -64, 0), (-64, 64, 99))])
            self.assertLess(self.feet_after("game.send('a', 'Open'); run.pass(0.6)")[0], -40)
            self.assertEqual(self.js("run.pass(0.9); return game.player.deaths.crushed"), deaths)
            self.assertEqual(self.js("return one('a').state"), "open" if forces else "closed")

    def test_falling_out_returns_him_to_the_start(self):
        self.play(ground=solid((-32, -32, -16), (32, 32, 0)))
        self.assert_near(self.feet_after("run.until(() => game.player.deaths.fell, { forward: 1 })"), (0, 0, 1))

    def test_the_demo_from_the_start_to_the_button_through_the_gate_and_up_the_lift(self):
        self.load(DEMO)
        self.js("""run.walkFromStart();
            for (const [x, y] of [[-100, 0], [0, 160], [0, 350], [-196, 350]]) run.runTo(x, y)""")
        self.assertGreater(self.feet_after("walker.yaw = 180; run.pass(2, { forward: 1 })")[0], -216)
        self.js("run.runTo(-196, 370); walker.yaw = 90; run.pass(0.1, { use: true }); run.pass(3)")
        self.assertIn("demo.bell", self.js("return run.cues.map(({ name }) => name)"))
        self.assert_near(self.feet_after("run.runTo(-326, 336); run.pass(3)")[2], 192)
