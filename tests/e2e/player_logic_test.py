"""What the entities of a running map do, under Node.js."""
from support.editor import brush, map_entity, solid
from support.places import ROOT, needs
from support.seen import hammer_entity
from support.simulation import SimulationTest, wired

AHEAD = solid((64, -64, 0), (128, 64, 128))
HERE = solid((-32, -32, 0), (32, 32, 64))
# Whatever is sent to it shows in the trace.
LOG = hammer_entity("info_target", targetname="log", origin="0 0 0")


def relay(name, *wires, **keys):
    return wired("logic_relay", *(f"OnTrigger>{wire}" for wire in wires), targetname=name, origin="0 0 0", **keys)


def logging(*outputs):
    return [f"{output}>log,{output},,0,-1" for output in outputs]


@needs(ROOT / "tools/node_modules/esbuild")
class Logic(SimulationTest):
    def send(self, *commands, then=0.03):
        """Each is "target input value". Returns what has reached the log since the last call."""
        for command in commands:
            self.js(f"game.send(...{command.split(' ', 2)}); run.pass({then})")
        logged = [text[4:] for text in self.events() if text.startswith("log.")]
        self.js("run.cues.length = 0")
        return logged

    def cues(self, kind):
        return self.js(f"return run.cues.filter((cue) => cue.kind === {kind!r}).map(({{ entity, ...rest }}) => rest)")

    def test_the_order_of_the_queue(self):
        self.play(LOG, relay("a", "log,Late,,0.1,-1", "log,First,,0,-1", "b,Trigger,,0,-1", "LOG,Once,x,0,1"),
                  relay("b", "lo*,Nested,,0,-1", "info_target,ByClass,,0,-1"))
        self.assertEqual(self.send("a Trigger"), ["Once(x)", "First()", "ByClass()", "Nested()"])
        # It is deaf until its longest delay has passed.
        self.assertEqual(self.send("a Trigger", then=0.12), ["Late()"])
        self.assertEqual(self.send("a Trigger", "a CancelPending", then=0.06), ["First()", "ByClass()", "Nested()"])
        self.assertEqual(self.send("a Trigger", "a Kill", then=0.06)[-1], "Late()")
        self.assertEqual(self.js("return game.unhandled.get('info_target.late')"), 2)

    def test_a_loop_with_no_delay_is_capped(self):
        self.play(relay("a", "a,Trigger,,0,-1", "a,Trigger,,0,-1", spawnflags=2))
        delivered, dropped = self.js("""game.send('a', 'Trigger'); run.pass(1.5);
            return [events().length, game.queue.dropped]""")
        self.assertEqual(delivered, 100 * 500)
        self.assertGreater(dropped, 0)

    def test_counters_cases_branches_and_comparisons(self):
        self.play(LOG, wired("math_counter", *logging("OnHitMax", "OutValue"), targetname="n", max=3),
                  wired("logic_case", *logging("OnCase02", "OnDefault"), targetname="c", Case01="1", Case02="Two"),
                  wired("logic_branch", *logging("OnTrue", "OnFalse"), targetname="b"),
                  wired("logic_branch_listener", *logging("OnAllTrue"), Branch01="b"),
                  wired("math_remap", *logging("OutValue"), targetname="r", in2=10, out1=100, out2=200),
                  wired("logic_compare", *logging("OnLessThan", "OnEqualTo"), targetname="k", CompareValue=5))
        self.assertEqual(self.send("n Add 2", "n Add 2", "n Add 1"),
                         ["OutValue(2)", "OnHitMax()", "OutValue(3)", "OutValue(3)"])
        self.assertEqual(self.send("c InValue two", "c InValue 1.0", "c PickRandom"),
                         ["OnCase02()", "OnDefault(1.0)", "OnCase02()"])
        self.assertEqual(self.send("b SetValue 1", "b Test", "b ToggleTest"), ["OnAllTrue()", "OnTrue()", "OnFalse()"])
        self.assertEqual(self.send("k Compare", "k SetValueCompare 5", "r InValue 5"),
                         ["OnLessThan(0)", "OnEqualTo(5)", "OutValue(150)"])

    def test_a_timer_and_the_start_of_the_map(self):
        self.play(LOG, wired("logic_auto", *logging("OnMapSpawn", "OnNewGame"), "OnMapSpawn>t,Enable,,0,-1"),
                  wired("logic_timer", *logging("OnTimer"), targetname="t", RefireTime=0.3, StartDisabled=1))
        found = self.js("run.pass(0.8); return events().filter(([, text]) => text.startsWith('log'))")
        self.assertEqual([text for _, text in found], ["log.OnNewGame()", "log.OnMapSpawn()"] + 2 * ["log.OnTimer()"])
        self.assert_seconds([time for time, _ in found], [0.2, 0.2, 0.5, 0.8])

    def test_add_output_and_a_filter(self):
        self.play(LOG, wired("trigger_multiple", HERE, *logging("OnStartTouch", "OnEndTouch"), spawnflags=1,
                             targetname="t", filtername="f"),
                  wired("trigger_multiple", HERE, *logging("OnTrigger"), spawnflags=2),
                  wired("filter_multi", targetname="f", Filter01="g", Filter02="h"),
                  wired("filter_activator_name", targetname="g", filtername="vi*"),
                  wired("filter_activator_class", targetname="h", filterclass="npc_*", Negated=1))
        self.assertEqual(self.send("t AddOutput OnEndTouch log:Added:x:0:1"), [])
        self.assertEqual(self.send("!player AddOutput targetname vip"), ["OnStartTouch()"])
        self.assertEqual(self.send("t Disable"), ["Added(x)", "OnEndTouch()"])

    def test_a_trigger_fires_at_its_interval_or_once(self):
        self.play(LOG, wired("trigger_multiple", HERE, "OnTrigger>log,Again,,0,-1", spawnflags=1, wait=0.3),
                  wired("trigger_once", HERE, *logging("OnTrigger"), spawnflags=1))
        self.assertEqual(sorted(self.send("log Wait", then=0.6)), ["Again()"] * 3 + ["OnTrigger()", "Wait()"])

    def test_teleports_pushes_gravity_and_harm(self):
        goal = hammer_entity("info_target", targetname="goal", origin="500 500 8", angles="0 90 0")
        self.play(goal, wired("trigger_teleport", AHEAD, spawnflags=1, target="goal"))
        found = self.js("run.until(() => walker.yaw, { forward: 1 }); return [...walker.feet, walker.velocity[0]]")
        self.assert_near(found, (500, 500, 8, 320))
        self.play(goal, LOG, wired("trigger_teleport", AHEAD, spawnflags=1, target="goal", landmark="log"))
        self.js("run.until(() => walker.feet[1], { forward: 1 })")
        self.assert_near(self.js("return [walker.feet[0], walker.yaw]"), (550, 0), 3)
        self.play(wired("trigger_push", HERE, spawnflags=1, pushdir="-90 0 0", speed=2400))
        self.assertGreater(self.js("run.pass(0.6); return walker.feet[2]"), 150)
        self.play(wired("trigger_gravity", HERE, gravity=0.5))
        self.assert_near(self.js("run.until(() => walker.velocity[2] < 0, { jump: true }); return walker.feet[2]"), 90)
        self.play(goal, wired("trigger_catapult", HERE, spawnflags=1, launchTarget="goal", playerSpeed=700))
        self.assert_near(self.js("run.until(() => walker.ground); return walker.feet"), (490, 490, 0), 30)
        self.play(wired("trigger_hurt", AHEAD, spawnflags=1, damage=80))
        self.assert_seconds(self.js("run.runTo(56, 0); return run.until(() => game.player.deaths.hurt)"), 0.965)
        self.assert_near(self.js("return walker.feet"), (0, 0, 1))

    def test_buttons_and_doors_answer_the_use_key_and_a_touch(self):
        self.play(LOG, wired("func_button", AHEAD, *logging("OnPressed", "OnUseLocked", "OnOut"), targetname="b",
                             spawnflags=1 + 1024 + 2048))
        press = "run.pass(0.03, { use: true }); run.pass(1.2)"
        self.js(f"""{press}; game.send('b', 'Unlock'); run.pass(0.03);
            walker.yaw = 180; {press}; walker.yaw = 0; {press}""")
        self.assertEqual(self.send(), ["OnUseLocked()", "OnPressed()", "OnOut()"])
        for hinge, yaw in (("66 32 0", 90), ("66 -32 0", -90)):
            self.play(wired("func_door_rotating", solid((64, -32, 0), (68, 32, 99)), targetname="d", origin=hinge,
                            distance=90, wait=-1, spawnflags=1024))
            self.assert_near(self.js("run.pass(2, { forward: 1 }); return one('d').angles[1]"), yaw)
            self.assertGreater(self.js("return walker.feet[0]"), 140)

    def test_trains_follow_their_paths_and_carry_their_children(self):
        corners = [hammer_entity("path_corner", targetname="p", target="q", origin="0 200 0"),
                   wired("path_corner", *logging("OnPass"), targetname="q", target="p", origin="90 200 0", wait=0.3)]
        self.play(LOG, *corners, wired("func_train", solid((-8, -8, -8), (8, 8, 8)), targetname="t", target="p"),
                  hammer_entity("info_target", targetname="child", parentname="t", origin="0 0 50"))
        self.assertEqual(self.send("t Start", then=1.2), ["OnPass()"])
        self.assert_near(self.js("return one('child').position"), (90, 200, 50))
        self.send("child ClearParent", then=0.3)
        self.assert_near(self.js("return [one('child').position[0], one('t').position[0]]"), (90, 60), 2)
        track = [hammer_entity("path_track", targetname="p", target="q", altpath="r", origin="0 200 0"),
                 hammer_entity("path_track", targetname="q", origin="90 200 0"),
                 wired("path_track", *logging("OnPass"), targetname="r", origin="0 290 0")]
        self.play(LOG, *track,
                  wired("func_tracktrain", HERE, targetname="t", target="p", startspeed=100, origin="0 0 0"))
        self.assertEqual(self.send("p EnableAlternatePath", "t StartForward", then=1.2), ["OnPass()"])
        self.assert_near(self.js("return one('t').position"), (0, 290, 0))
        self.send("t StartBackward", then=0.465)
        self.assert_near(self.js("return [...one('t').position, one('t').angles[1]]"), (0, 245, 0, 90))

    def test_copies_of_a_template_keep_their_pose_and_call_each_other(self):
        self.play(wired("func_breakable", AHEAD, "OnBreak>tag,Kill,,0,-1", targetname="crate", health=10),
                  hammer_entity("info_target", targetname="tag", origin="96 0 0"),
                  wired("point_template", targetname="t", origin="0 0 0", Template01="crate", Template02="tag"),
                  wired("env_entity_maker", targetname="m", origin="0 0 0", angles="0 90 0", EntityTemplate="t"))
        names = "return game.entities.find('tag*').map(({ name }) => name)"
        self.assertEqual(self.js(names), [])
        self.send("m ForceSpawn", "t ForceSpawn")
        self.assertEqual(self.js(names), ["tag&0001", "tag&0002"])
        self.assert_near(self.js("walker.yaw = 90; run.pass(1, { forward: 1 }); return walker.feet"), (0, 48, 0))
        self.assertEqual(self.js(f"run.pass(0.03, {{ attack: true }}); {names}"), ["tag&0002"])
        self.js("for (let i = 0; i < 999; i++) { game.send('t', 'ForceSpawn'); game.tick() }")
        self.assertEqual(len(self.js(names)), 512)

    def test_a_brush_that_is_switched_on_blocks_the_way(self):
        self.play(wired("func_brush", AHEAD, targetname="a", StartDisabled=1))
        self.send("a Enable")
        self.assert_near(self.js("run.pass(1, { forward: 1 }); return walker.feet[0]"), 48)
        self.send("a Toggle")
        self.assertGreater(self.js("run.pass(1, { forward: 1 }); return walker.feet[0]"), 200)

    def test_what_the_page_is_told_to_show(self):
        self.play(hammer_entity("light", targetname="a", style=32, origin="0 0 0"),
                  hammer_entity("env_fog_controller", targetname="a", fogend=100, fogcolor="255 0 0"),
                  hammer_entity("env_tonemap_controller", targetname="a"),
                  hammer_entity("env_shake", targetname="a", origin="100 0 36", radius=200, amplitude=8, duration=1),
                  hammer_entity("point_viewcontrol", targetname="a", origin="0 0 0", wait=1))
        self.js("""for (const input of ['TurnOff', 'TurnOn', 'StartShake', 'Enable']) game.send('a', input);
            game.send('a', 'SetAutoExposureMax', '3'); run.pass(0.9)""")
        self.assertEqual([cue["values"] for cue in self.cues("style")], [[0], [1], [1]])
        self.assertEqual([cue.get("fog", {}).get("color") for cue in self.cues("fog")], [None, [1, 0, 0]])
        self.assertEqual(self.cues("exposure")[0]["change"], {"max": 3})
        self.assert_near(self.cues("shake")[0]["amplitude"], 4)
        self.assertEqual(self.js("return game.camera.name"), "a")
        self.assertIsNone(self.js("run.pass(0.2); return game.camera"))

    def test_the_nearest_soundscape_in_sight_takes_over_and_stays(self):
        def soundscape(name, origin, radius):
            return hammer_entity("env_soundscape", targetname=name, soundscape=name, origin=origin, radius=radius)
        self.play(soundscape("walled", "0 80 64", -1), soundscape("near", "-100 0 64", 200),
                  soundscape("far", "1500 0 64", 300), walls=[solid((-99, 40, 0), (3000, 50, 200))])
        ruling = "run.pass(0.7); return game.soundscape.name"
        self.assertEqual([self.js(f"run.runTo({x}, 0); {ruling}") for x in (0, 700, 1400)], ["near", "near", "far"])

    def test_quakes_targets(self):
        def box(low, high):
            return brush(low, high, "a 0 0 0 1 1")
        self.load(self.write("a.map", "".join([
            map_entity("worldspawn", box((-512, -512, -16), (512, 512, 0))),
            map_entity("info_player_start", origin="0 0 24"),
            map_entity("func_button", box((64, -32, 0), (72, 32, 64)), target="count", angle=0, wait=0.1),
            map_entity("trigger_counter", targetname="count", target="gate", killtarget="wall", message="Done",
                       delay=1),
            map_entity("func_door", box((200, 0, 0), (208, 64, 64)), targetname="gate", angle=-1, wait=-1),
            map_entity("func_door", box((200, -64, 0), (208, 0, 64)), angle=-2, wait=-1),
            map_entity("func_wall", box((300, 0, 0), (308, 64, 64)), targetname="wall")])))
        self.js("run.walkFromStart(); run.until(() => one('count').settings.value === 2, { forward: 1 })")
        self.assert_seconds(self.js("return run.until(() => !one('wall'))"), 1)
        self.assertEqual(self.js("run.pass(1); return [one(4).position[2], one(5).position[2]]"), [56, -56])
        self.assertEqual(self.cues("text")[0]["text"], "Done")
