"""The page as a visitor meets it, opened from the disk."""
# CTest labels: recheck long
import base64
import json
import subprocess

from support.bsp import Bsp
from support.editor import solid, world
from support.glb import read_image
from support.places import DEMO, ROOT, needs
from support.player import BrowserTest
from support.seen import FLOOR, hammer_entity

SMALL = ["--max-texture-size", 16]
WINDOW = 400, 300
HOSTILE = "</script><img src=x onerror=console.error(1)>"


@needs(ROOT / "tools/node_modules/playwright-core")
class Page(BrowserTest):
    def open_floor(self, name="floor.vmf", ending="", **options):
        start = hammer_entity("info_player_start", origin="8 32 0", angles="30 0 0")
        door = hammer_entity("func_door", solid((96, 0, 0), (104, 64, 64), "a/<b>door"), targetname=HOSTILE)
        self.succeed(self.write(name, world(solid(*FLOOR)) + start + door), "-o", "page.html")
        return self.open("page.html", ending, WINDOW, **options)

    def text(self, identifier):
        return self.drive(f"return page.textContent('#{identifier}')")

    def place(self):
        return self.evaluate("return player.world.file.inMap(player.camera.position)")

    def hold(self, start, condition, end):
        """Waits on the outcome, as frames are slow here."""
        self.evaluate("window.camera = player.camera; window.from = camera.clone()")
        self.drive(f"{start}; await page.waitForFunction(() => {condition}); {end}")

    def test_the_keyboard_alone_flies_turns_identifies_and_sets(self):
        self.assertEqual(self.open_floor(ending="#view=8,32,40,0,0"), "ready")
        self.drive("await page.keyboard.press('Enter')")
        self.assertRegex(self.text("facts"), r"func_door \(2\).*a/<b>door.*96 32 40")
        self.hold("await page.keyboard.down('KeyS')", "camera.position.x < from.position.x - 0.2",
                  "await page.keyboard.up('KeyS')")
        self.assertAlmostEqual(self.place()[1], 32, delta=0.01)
        self.hold("await page.keyboard.down('ArrowLeft')", "camera.rotation.y !== from.rotation.y",
                  "await page.keyboard.up('ArrowLeft')")
        self.drive("await page.waitForFunction(() => !location.hash.startsWith('#view=8,'))")
        self.drive("await page.keyboard.press('KeyM'); await page.keyboard.press('End')")
        self.assertEqual(self.evaluate("return [player.settings.quality, document.querySelector('canvas').width]"),
                         ["low", 300])
        self.drive("await page.keyboard.press('Tab'); await page.keyboard.press('Space')")
        self.assertFalse(self.evaluate("return player.settings.isOn('props')"))

    def test_a_drag_turns_and_a_click_names_what_is_under_it_as_text(self):
        self.open_floor("<i>&.vmf", "#view=8,32,40,0,0")
        self.assertEqual((self.drive("return page.title()"), self.text("title")), ("<i>&", "<i>&"))
        self.drive("await page.mouse.click(200, 150)")
        self.assertIn(HOSTILE, self.text("facts"))
        self.assertEqual(self.drive("return page.locator('img[src=x], b, i').count()"), 0)
        self.hold("await page.mouse.move(300, 200); await page.mouse.down(); await page.mouse.move(350, 200)",
                  "camera.rotation.y < from.rotation.y", "await page.mouse.up()")

    def test_the_left_thumb_flies(self):
        self.open_floor(ending="#view=8,32,40,0,0", hasTouch=True, isMobile=True)
        self.assertEqual(self.evaluate("return player.settings.quality"), "medium")
        self.hold("""const session = await page.context().newCDPSession(page);
                  const touch = (type, ...touchPoints) =>
                      session.send('Input.dispatchTouchEvent', { type, touchPoints });
                  await touch('touchStart', { x: 80, y: 220 }); await touch('touchMove', { x: 80, y: 150 })""",
                  "camera.position.x > from.position.x + 0.2", "await touch('touchEnd')")

    def drop(self, name):
        content = base64.b64encode(self.read(name)).decode()
        self.evaluate(f"""const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob('{content}'), (c) => c.charCodeAt(0))], '{name}'));
            dispatchEvent(new DragEvent('drop', {{ dataTransfer }}));""")
        self.drive("await page.waitForSelector('[data-state=ready]', { state: 'attached' })")

    def test_a_dropped_file_replaces_the_map_unless_it_is_no_glb(self):
        self.open_floor()
        self.write("notes.txt", "not a map")
        self.drop("notes.txt")
        self.assertIn("Cannot show notes.txt: it is not a GLB", self.text("facts"))
        self.assertEqual(self.text("title"), "floor")
        self.succeed(DEMO, "--no-props", *SMALL)
        self.drop("demo.glb")
        self.assertEqual(self.text("title"), "demo.glb")
        self.assertGreater(self.evaluate("return player.renderer.drawnPrimitives"), 5)

    def test_it_says_when_it_cannot_draw(self):
        self.assertEqual(self.open_floor(before="HTMLCanvasElement.prototype.getContext = () => null"), "error")
        self.assertIn("needs WebGL 2", self.text("message"))
        self.open_floor()
        self.evaluate("""const context = document.querySelector('canvas').getContext('webgl2');
                      context.getExtension('WEBGL_lose_context').loseContext()""")
        self.drive("await page.waitForSelector('[data-state=error]', { state: 'attached' })")
        self.assertIn("run out of memory", self.text("message"))
        self.write("cut.html", self.read("page.html")[:-200])
        self.assertEqual(self.open("cut.html"), "error")
        self.assertIn("cut short", self.text("message"))

    def test_a_model_has_its_sequences_and_skins(self):
        for name, content in Bsp(DEMO).packed_files().items():
            self.write(name, content)

        def picture(time):
            address = self.evaluate(f"shown.stop(); return player.snapshot({time})")
            return read_image(base64.b64decode(address.split(",")[1]))[..., :3].astype(float)

        def choose(label, choice):
            self.drive(f"await page.keyboard.press('KeyM'); await page.getByLabel('{label}').selectOption('{choice}')")

        self.succeed("models/demo/bell.mdl", "-o", "bell.html")
        self.open("bell.html", size=WINDOW)
        self.assertGreater(abs(picture(0) - picture(0.4)).mean(), 0.5)
        choose("Sequence", "None")
        self.assertEqual(abs(picture(0) - picture(0.4)).max(), 0)
        self.succeed("models/demo/lantern.mdl", "-o", "lantern.html")
        self.open("lantern.html", size=WINDOW)
        first = picture(0)
        choose("Skin", "skin 1")
        self.assertGreater(abs(picture(0) - first).mean(), 0.5)

    def test_the_viewer_draws_shared_textures_as_it_does_embedded_ones(self):
        self.write("maps/a.bsp", DEMO.read_bytes())
        for preset in ("scene", "web"):
            pictures = []
            for flags in ([], ["--shared-textures"]):
                self.succeed("maps", "--out-dir", "out", "--preset", preset, "--no-props", *SMALL, *flags)
                subprocess.run(["node", ROOT / "tools/viewer/screenshot.mjs", "out/a.glb", "a.png", "--size", "64x36"],
                               cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
                pictures.append(read_image(self.folder / "a.png"))
            self.assertGreater(pictures[0].std(), 20, json.dumps(preset))
            self.assertTrue((pictures[0] == pictures[1]).all())
