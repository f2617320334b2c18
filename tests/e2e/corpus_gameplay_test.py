"""The running game on real maps: the movers of "Test maps" in the rules, random walks, and what is handled."""
# CTest labels: converted recheck
import collections
import struct

import numpy as np

from support.bsp import Bsp
from support.corpus import CorpusMap, all_maps
from support.places import CORPUS, ROOT, needs
from support.scene import game_flags
from support.simulation import SimulationTest

PLANES, NODES, LEAVES = 1, 5, 10
SOLID = 1


def is_in_open_leaf(bsp, points):
    """By the map's own tree, which the simulation never sees."""
    planes = np.frombuffer(bsp.lump(PLANES), "<f4").reshape(-1, 5)
    nodes = np.frombuffer(bsp.lump(NODES), "<i4").reshape(-1, 12 if bsp.version == 25 else 8)
    at = np.zeros(len(points), int)
    while (inner := at >= 0).any():
        plane = planes[nodes[at[inner], 0]]
        is_behind = (plane[:, :3] * points[inner]).sum(1) < plane[:, 3]
        at[inner] = nodes[at[inner], 1 + is_behind]
    leaves = bsp.lump(LEAVES)
    size = len(leaves) // -nodes[:, 1:3].min()
    return np.array([not struct.unpack_from("<i", leaves, size * (-1 - leaf))[0] & SOLID for leaf in at])


@needs(CORPUS, ROOT / "tools/node_modules/esbuild")
class TestMaps(SimulationTest):
    def open_map(self, name):
        self.load(CorpusMap(name).bsp)
        self.js("game.isTracing = true")

    def stroke(self, name, send="Open", state="open"):
        """Returns the seconds, the shift and the turn."""
        return self.js(f"""const mover = one({name!r}), [origin, angles] = [mover.origin, mover.angles];
            mover.handlerOf('Unlock')({{}}); mover.handlerOf({send!r})({{ value: '' }});
            const isSlider = mover.actor.kind === 'slider';
            const seconds = run.until(() => isSlider ? !mover.isMoving : mover.state === {state!r});
            return [seconds, mover.origin.map((v, k) => v - origin[k]), mover.angles.map((v, k) => v - angles[k])]""")

    def assert_stroke(self, found, seconds, shift=(0, 0, 0), turn=(0, 0, 0)):
        self.assert_seconds(found[0], seconds)
        self.assert_near(found[1:], [shift, turn], 0.05)

    def assert_teleports(self, index, place, yaw):
        found = self.js(f"""const trigger = one({index}); trigger.isEnabled = true; trigger.settings.filter = '';
            trigger.hold(game.player); return [...walker.feet, (walker.yaw + 360) % 360]""")
        self.assert_near(found, [*place, yaw], 2.1)

    def test_iceworld(self):
        self.open_map("deathrun_iceworld_v3fix")
        self.assert_stroke(self.stroke("t1b", "Use"), 2.6, (0, 0, -13))
        opened = [(time, text) for time, text in self.js("return events()") if text.startswith("t1p")]
        self.assert_near([time for time, text in opened if text == "t1p4.Open()"], [0.015] * 2, 0.001)
        self.assert_seconds([time for time, text in opened if text == "t1p1.Open()"], [0.3] * 2)
        self.restart()
        self.assert_stroke(self.stroke(271), 0.25, turn=(-90, 0, 0))
        self.assert_seconds(self.js("return run.until(() => one(271).state === 'closing')"), 4)
        self.assert_stroke(self.stroke("t6p1"), 0.5, (0, 0, -256))
        self.assert_stroke(self.stroke("t2p1"), 0.333, (0, 0, -232))
        spins = self.js("""const fans = [one('t9p1'), one('t9p2')];
            for (const fan of fans) fan.handlerOf('Start')({});
            const before = fans.map((fan) => fan.angles[1]); run.pass(3);
            return fans.map((fan, i) => [(fan.angles[1] - before[i]) / 3, Number(fan.isSolid)])""")
        self.assert_near(spins, [[150, 0], [-150, 0]])
        seconds = self.js("""one('t4timer').handlerOf('Enable')({});
            return run.until(() => one('t4counter').settings.value === 255)""")
        self.assert_seconds(seconds, 20 * 3 * 0.015)
        self.assert_teleports(457, (0, 3136, -2302), 270)

    def test_minecraft(self):
        self.open_map("deathrun_minecraft")
        self.assert_stroke(self.stroke("blade1"), 0.387, (0, 0, -174))
        self.assert_seconds(self.js("return run.until(() => one('blade1').state === 'closing')"), 2)
        cycle = self.js("""game.send('blade1aika', 'Enable');
            const next = () => run.until(() => one('blade1').state === 'closed')
                + run.until(() => one('blade1').state === 'opening');
            next(); return next()""")
        self.assert_seconds(cycle, 3)
        self.restart()
        self.assert_near(self.js("return one('elevetor_secretend').position[2]"), 664)
        self.assert_stroke(self.stroke("elevetor_secretend", "Close", "closed"), 10.2, (0, 0, 510))
        self.assert_stroke(self.stroke("action_10"), 2.88, turn=(0, 0, 720))
        self.assertEqual(self.js("run.pass(30); return one('action_10').state"), "open")

    def test_ashworks(self):
        self.open_map("vip_ashworks")
        *place, yaw, children = self.js("""const train = one('vip_chopper');
            return [...train.position, train.angles[1], train.children.size]""")
        self.assert_near([*place, yaw, children], [-4576, 2672, 1216, 109.2, 29])
        self.assert_stroke(self.stroke("door_any_trackdoor_1"), 0.233, (0, 0, 128))
        self.js("""game.send('vip_chopper', 'StartForward');
            run.until(() => one('vip_chopper_blades').state === 'opening')""")
        turned = self.js("""const blades = one('vip_chopper_blades'), before = blades.angles[1];
            run.pass(3); return (blades.angles[1] - before) / 3""")
        self.assert_near(abs(turned), 600)
        points, lap = self.js("""const train = one('vip_chopper'), passed = [];
            const next = () => { const from = train.from; run.until(() => train.from !== from); return train.from };
            while (!passed.includes(train.from)) { passed.push(train.from); next() }
            const [first, start] = [train.from, game.time];
            while (next() !== first);
            return [passed.length - passed.indexOf(first), game.time - start]""")
        self.assertEqual(points, 8)
        self.assert_seconds(lap, 3034 / 350)

    def test_rainbowride(self):
        self.open_map("pl_rainbowride_b7e")
        self.assert_near(self.js("return one('sspl_train').position"), (-448, -64, -2256))
        self.assert_stroke(self.stroke("door_pools_closed", "Close", "closed"), 3.62, (-256, -256, 0))
        points, seconds = self.js("""const train = one('sspl_train'), points = new Set();
            for (let point = train.from; point && !points.has(point); point = point.next) points.add(point);
            for (const point of points) Object.assign(point, { wires: [], isEnabled: true });
            train.settings.heedsPoints = false; train.handlerOf('StartForward')({});
            return [points.size, run.until(() => train.speed === 0)]""")
        self.assertEqual(points, 202)
        self.assert_seconds(seconds, 10212 / 90)

    def test_the_tutorial(self):
        self.open_map("ntre_class_tut")
        self.assert_near(self.js("return one('fx_komatrain').position"), (0, -1920, 104))
        self.assertEqual(self.js("""const points = new Set();
            for (let at = one('fx_komatrain').from; at && !points.has(at); at = at.next) points.add(at);
            return points.size"""), 15)
        seconds, shift = self.js("""const lift = one('therange_lift'), top = lift.position[2];
            lift.handlerOf('Open')({}); return [run.until(() => !lift.isMoving), lift.position[2] - top]""")
        self.assert_seconds(seconds, 2.743)
        self.assert_near(shift, -192)
        self.assert_teleports(163, (384, -4672, 96), 270)

    def test_a_conveyor(self):
        self.open_map("pd_sfoth")
        self.assert_near(self.js("const belt = one(57).settings; return belt.direction.map((v) => v * belt.speed)"),
                         (-500, 0, 0))

    def test_e1m1_from_its_start_to_the_first_lift(self):
        for name in ("bsp/e1m1.bsp", "e1m1.map"):
            self.load(CORPUS / "quake/id-maps" / name)
            # The first door opens as one comes near, and the button beside the lift takes it down.
            self.js("run.walkFromStart(); run.runTo(480, 576); run.runTo(0, 576)")
            self.js("walker.yaw = 180; run.pass(1, { forward: 1 }); run.pass(4)")
            self.assertLess(self.js("return walker.feet[2]"), -200, name)


@needs(CORPUS, ROOT / "tools/node_modules/esbuild")
class EveryMap(SimulationTest):
    def check_walks(self, each):
        for start in range(3):
            self.restart()
            found = self.js(f"""if (game.player.starts().length === 0) return null;
                run.walkFromStart({start});
                const path = [], inWalls = [];
                run.wander(60, {start}, () => {{
                    if (run.placeInWall()) inWalls.push(walker.feet);
                    if (game.ticks % 4 === 0) path.push(walker.centre);
                }});
                return {{ path, inWalls: inWalls.slice(0, 1), ...game.player.deaths }}""")
            if found is None:
                return
            path = np.array(found.pop("path"))
            self.assertEqual((found["inWalls"], found["fell"]), ([], 0))
            self.assertEqual(path[~is_in_open_leaf(Bsp(each.bsp), path)][:1].tolist(), [])
            self.assertGreater(np.ptp(path, axis=0).max(), 30)

    def test_walks_buttons_and_connections(self):
        shares, unhandled = [], collections.Counter()
        for each in all_maps():
            with self.subTest(each.name):
                self.load(each.bsp, *game_flags(each))
                census = self.js("return takeCensus(game)")
                if census["live"] and each.name != "demo":
                    shares.append(census["handled"] / census["live"])
                    unhandled.update({name: count / census["live"] for name, count in census["unhandled"]})
                self.assertTrue(self.js("""run.walkFromStart();
                    for (let round = 0; round < 12; round++) { run.pressEveryButton(); run.wander(10, round) }
                    return [...game.entities.all].every(({ position }) => position.every(Number.isFinite))"""))
                self.check_walks(each)
        print(f"{np.mean(shares):.1%} handled; not:",
              ", ".join(f"{name} {share / len(shares):.1%}" for name, share in unhandled.most_common(10)))
        self.assertGreater(np.mean(shares), 0.75)
