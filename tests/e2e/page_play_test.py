"""Playing a map in its page. No frames are drawn unless a test asks, so the game's time is the test's."""
# CTest labels: recheck long
import base64

from support import effects
from support.bsp import Bsp
from support.editor import solid, world
from support.glb import read_image
from support.places import DEMO, ROOT, needs
from support.player import BrowserTest
from support.seen import hammer_entity
from support.simulation import GROUND, START, wired

WINDOW = 400, 300
NO_FRAMES = "requestAnimationFrame = () => {}"
HOSTILE = "<img src=x onerror=console.error(1)>"
TO_THE_BUTTON = [(-100, 0), (0, 160), (0, 350), (-196, 350), (-196, 370)]
LIFT = -326, 336


class Keys:
    def __init__(self, test):
        self.test = test

    def hold(self, key, code):
        self.test.drive(f"await page.keyboard.down('{key}')")
        self.test.game(code)
        self.test.drive(f"await page.keyboard.up('{key}')")

    def turn(self, degrees):
        self.hold("ArrowLeft" if degrees > 0 else "ArrowRight", f"shown.advance({abs(degrees)} * Math.PI / 360)")

    def run(self, code):
        self.hold("KeyW", code)

    def use(self):
        self.test.drive("await page.keyboard.press('KeyE')")


class Thumbs:
    def __init__(self, test):
        self.test = test
        test.drive("page.touches = await page.context().newCDPSession(page)")

    def drag(self, start, end, code=""):
        def touch(kind, *points):
            # Chromium delivers a move with the next frame.
            self.test.drive(f"""await page.touches.send('Input.dispatchTouchEvent',
                {{ type: '{kind}', touchPoints: {[dict(x=x, y=y) for x, y in points]} }});
                await page.waitForTimeout(60)""")
        touch("touchStart", start)
        touch("touchMove", end)
        self.test.game(code)
        touch("touchEnd")

    def turn(self, degrees):
        """A swipe that is too short would be a tap."""
        pixels = -degrees * 4.363
        for swipe in ([pixels / 4] * 4 if abs(pixels) > 100 else [pixels + 140, -140] if abs(pixels) > 1 else []):
            x = 210 if swipe > 0 else 390
            self.drag((x, 90), (x + swipe, 90))

    def run(self, code):
        self.drag((80, 220), (80, 150), code)

    def use(self):
        self.test.drive("await page.getByRole('button', { name: 'Use' }).tap()")


@needs(ROOT / "tools/node_modules/playwright-core")
class Play(BrowserTest):
    def game(self, code):
        return self.evaluate(f"""const {{ game, soundtrack }} = player.session, {{ walker }} = game;
            const pass = (seconds) => {{ for (; seconds > 0; seconds -= 0.05) shown.advance(0.05) }}; {code}""")

    def open_demo(self, **options):
        self.succeed(DEMO, "-o", "page.html", "--max-texture-size", 4)
        self.assertEqual(self.open("page.html", size=WINDOW, before=NO_FRAMES, **options), "ready")

    def open_map(self, *entities, before=""):
        self.succeed(self.write("a.vmf", world(GROUND) + START + "".join(entities)), "-o", "page.html", "--game", ".")
        self.open("page.html", size=WINDOW, before=f"{NO_FRAMES}; {before}")

    def picture(self, code=""):
        address = self.game(f"{code}; return player.snapshot()")
        return read_image(base64.b64decode(address.split(",")[1]))[..., :3].astype(float)

    def go(self, hands, x, y):
        way = f"[{x} - walker.feet[0], {y} - walker.feet[1]]"
        hands.turn(self.game(f"""const [x, y] = {way};
            return ((Math.atan2(y, x) * 180 / Math.PI - walker.yaw) % 360 + 540) % 360 - 180"""))
        # It slides on for a sixth of a second.
        hands.run(f"""for (let i = 0; i < 400 && Math.hypot(...{way}) > Math.hypot(...walker.velocity) / 6 + 2; i++)
            shown.advance(0.015)""")
        self.game("pass(0.6)")

    def assert_walks_the_demo(self, hands):
        for x, y in TO_THE_BUTTON:
            self.go(hands, x, y)
        hands.use()
        self.game("pass(3)")
        self.go(hands, *LIFT)
        self.assertAlmostEqual(self.game("pass(2.5); return walker.feet[2]"), 192, delta=0.1)

    def test_the_demo_is_walked_with_keys(self):
        self.open_demo()
        self.assert_walks_the_demo(Keys(self))

    def test_the_demo_is_walked_by_touch(self):
        self.open_demo(hasTouch=True, isMobile=True)
        self.assert_walks_the_demo(Thumbs(self))

    def test_a_gamepad_runs_and_jumps_and_a_key_flies(self):
        self.open_map(before="""navigator.getGamepads = () =>
            [null, { mapping: 'standard', axes: [0, -1, 0, 0], buttons: [{ pressed: window.jumps }] }]""")
        x, _, z = self.game("pass(1); window.jumps = true; pass(0.3); window.jumps = false; return walker.feet")
        self.assertTrue(x > 300 and z > 40, (x, z))
        self.drive("await page.keyboard.press('KeyF')")
        self.assertGreater(self.game("pass(1); return walker.feet[2]"), 40)
        self.assertEqual(self.drive("return page.getAttribute('body', 'data-mode')"), "fly")

    def test_the_panel_fires_traces_and_lists_and_text_stays_text(self):
        self.open_map(wired("logic_relay", "OnTrigger>sign,Display,,0,-1", "OnTrigger>rules,Win,,0,-1", targetname="r"),
                      hammer_entity("game_text", targetname="sign", message=HOSTILE, holdtime=2),
                      hammer_entity("tf_gamerules", targetname="rules"),
                      wired("trigger_once", solid((128, -64, 0), (192, 64, 128)), spawnflags=1))
        plain = self.picture()
        self.drive("""await page.keyboard.press('KeyL'); await page.keyboard.press('Space');
            for (const text of ['r', 'trigger']) { await page.keyboard.press('Tab'); await page.keyboard.type(text) }
            await page.keyboard.press('Enter')""")
        self.assertGreater(abs(self.picture("pass(0.1)") - plain).mean(), 1)
        texts, trace, unhandled = (self.drive(f"return page.textContent('#{name}')")
                                   for name in ("texts", "trace", "unhandled"))
        self.assertEqual(texts, HOSTILE)
        self.assertIn("r.ontrigger → sign.Display", trace)
        self.assertEqual(unhandled, "1 ×tf_gamerules.win")
        self.assertEqual(self.game("pass(2); return document.querySelectorAll('[src=x], #texts p').length"), 0)

    def test_the_bell_is_heard_and_a_key_mutes_it(self):
        self.open_demo()
        self.drive("await page.keyboard.press('KeyQ')")
        loudness = """const { context, output } = soundtrack.mixer, ear = new AnalyserNode(context);
            const samples = new Float32Array(ear.fftSize), wait = () => new Promise((done) => setTimeout(done, 50));
            output.connect(ear);
            await context.resume(); game.send('bell_sound', 'PlaySound'); pass(0.1);
            for (let i = 0; i < 40 && !samples.some(Boolean); i++) { await wait(); ear.getFloatTimeDomainData(samples) }
            return [Math.max(...samples), [...soundtrack.mixer.voices].map(({ path }) => path)]"""
        peak, paths = self.game(loudness)
        self.assertGreater(peak, 0)
        self.assertIn("sound/demo/bell.wav", paths)
        self.drive("await page.keyboard.press('KeyN'); await page.waitForTimeout(300)")
        self.assertEqual(self.game(loudness)[0], 0)

    def test_particles_show_the_frames_of_their_sheet(self):
        self.write("materials/puff.vmt", "SpriteCard { $basetexture puff $blendframes 0 }")
        self.write("materials/puff.vtf", effects.sheet_vtf((255, 0, 0, 255), (0, 255, 0, 255)))
        self.write("particles.txt", "particles_manifest { file a.pcf }")
        self.write("a.pcf", effects.pcf({"a": {
            "material": "puff.vmt", "radius": 20.0, "emitters": [effects.step("emit_instantaneously", num_to_emit=1)],
            "initializers": [effects.step("Position Within Sphere Random")],
            "renderers": [effects.step("render_animated_sprites", animation__rate=1.0)]}}))
        self.open_map(hammer_entity("info_particle_system", effect_name="a", origin="100 0 64", start_active=1))
        self.assertEqual([self.picture(f"pass({seconds})")[150, 200].argmax() for seconds in (0.2, 0.5)], [0, 1])

    def test_props_change_their_skins_and_sequences_and_are_spawned_and_killed(self):
        for name, content in Bsp(DEMO).packed_files().items():
            self.write(name, content)
        self.open_map(
            hammer_entity("prop_dynamic", targetname="lamp", model="models/demo/lantern.mdl", origin="60 20 56"),
            hammer_entity("prop_dynamic", targetname="bell", model="models/demo/bell.mdl", origin="90 -30 80"),
            wired("func_brush", solid((200, -64, 0), (220, 64, 128), "dev/b"), targetname="wall"),
            wired("point_template", "OnUser1>lamp,Skin,1,0,-1", "OnUser2>bell,SetAnimation,swing,0,-1",
                  targetname="t", Template01="wall", origin="0 0 0", spawnflags=2))
        last = self.picture("pass(0.5)")
        self.assertEqual(abs(self.picture("pass(0.3)") - last).max(), 0)
        for command in ("'t', 'FireUser1'", "'t', 'ForceSpawn'", "'wall', 'Kill'", "'t', 'FireUser2'"):
            before, last = last, self.picture(f"game.send({command}); pass(0.3)")
            self.assertGreater((abs(last - before).max(2) > 8).sum(), 50, command)
