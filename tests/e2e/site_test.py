"""A site, as its owner builds it and as a visitor meets it."""
# CTest labels: recheck long
import subprocess

from support.converter import ConverterTest, snapshot
from support.corpus import MAPS
from support.editor import solid, world
from support.places import BINARY, CORPUS, ROOT, needs
from support.player import BrowserTest
from support.schemas import violations
from support.seen import hammer_entity
from support.simulation import START

FLOOR = solid((-512, -512, -16), (512, 512, 0))
HOSTILE = "<img src=x onerror=console.error(1)> \"#?%&"
NO_FRAMES = "requestAnimationFrame = () => {}"


def write_maps(test):
    way_on = hammer_entity("trigger_changelevel", solid((200, -99, 0), (232, 99, 99), "tools/toolstrigger"),
                           map="Index", landmark="gate")
    test.write("maps/ctf_a.vmf", world(FLOOR) + START + way_on + hammer_entity("info_landmark", targetname="gate",
                                                                               origin="200 0 0"))
    test.write("maps/index.vmf", world(FLOOR) + START + hammer_entity("info_landmark", targetname="gate",
                                                                      origin="-100 300 0"))
    test.write(f"maps/{HOSTILE}.vmf", world(FLOOR) + START)


class Building(ConverterTest):
    def test_it_is_built_in_steps_and_by_several_processes(self):
        write_maps(self)
        flags = ["--site", "--site-url", "https://example.org/maps"]
        self.succeed("maps", "--out-dir", "whole", *flags, "--site-title", "<b>Ours")
        self.assertEqual(violations("campaign", self.json("whole/campaign.json")), [])
        self.assertIn(b'"https://example.org/maps/maps/ctf_a.preview.jpg"', self.read("whole/maps/ctf_a.html"))
        self.assertIn(b"<h2>ctf_a</h2><span>Capture the flag</span>", self.read("whole/index.html"))
        self.assertLess(len(self.read("whole/maps/ctf_a.html")), 2000)
        workers = [subprocess.Popen([BINARY, path, "--out-dir", "parts", *flags, "--no-index", "-q"], cwd=self.folder)
                   for path in self.folder.glob("maps/*")]
        self.assertEqual([worker.wait() for worker in workers], [0] * 3)
        closing = self.succeed("maps", "--out-dir", "parts", *flags, "--site-title", "<b>Ours")
        self.assertIn("3 up to date", closing.stdout)
        self.assertEqual(snapshot(self.folder / "parts"), snapshot(self.folder / "whole"))


@needs(ROOT / "tools/node_modules/playwright-core")
class Visiting(BrowserTest):
    def visit(self, size=(1280, 720), **options):
        site = self.serve_folder()
        self.open(f"{site}/some/site/", size=size, before=NO_FRAMES, **options)

    def follow(self, selector, address):
        # Playwright's own click waits for frames.
        self.drive(f"await page.dispatchEvent({selector!r}, 'click'); await page.waitForURL({address!r})")

    def run_forward(self, seconds):
        self.drive("await page.evaluate(() => window.mapPage.then(() => 0)); await page.keyboard.down('KeyW')")
        self.evaluate(f"for (let i = 0; i < {seconds} * 10; i++) shown.advance(0.1)")
        self.drive("await page.keyboard.up('KeyW')")

    def test_names_stay_text_and_a_level_change_leads_to_its_landmark(self):
        write_maps(self)
        self.succeed("maps", "--out-dir", "some/site", "--site", "--site-title", HOSTILE)
        self.visit((400, 300))
        self.assertEqual(self.drive("return page.locator('h1, h2').allTextContents()"),
                         [HOSTILE] * 2 + ["ctf_a", "index"])
        self.follow("main a", "**/maps/*.html")
        self.assertEqual(self.evaluate("return [document.title, document.body.dataset.state]"), [HOSTILE, "ready"])
        self.follow("#back", "**/site/index.html")
        self.follow("a[href*=ctf_a]", "**/ctf_a.html")
        self.run_forward(1)
        self.drive("await page.waitForURL('**/maps/index.html#*')")
        x, y, _ = self.evaluate("return player.session.game.walker.feet")
        self.assertTrue(-130 < x < 50 and abs(y - 300) < 1, (x, y))

    @needs(CORPUS)
    def test_the_corpus_on_a_desktop_and_on_a_phone(self):
        self.succeed(MAPS, "--out-dir", "some/site", "--site", "--max-texture-size", 64)
        for size, options in (((1280, 720), {}), ((390, 780), dict(hasTouch=True, isMobile=True))):
            self.visit(size, **options)
            # Pictures load lazily, and a busy browser may leave the network idle before it asks for them.
            self.drive("""await page.waitForFunction(() => [...document.images].every((image) =>
                image.naturalWidth > 0 || image.getBoundingClientRect().top > innerHeight), null, { polling: 100 });
                await page.waitForLoadState('networkidle')""")
            loaded, width = self.evaluate("""return [document.documentElement.scrollWidth, performance.getEntries()
                .reduce((sum, { decodedBodySize = 0 }) => sum + decodedBodySize, 0)].reverse()""")
            self.assertTrue(20_000 < loaded < 1e6 and width <= size[0], (loaded, width))
            self.drive("await page.focus('input'); await page.keyboard.type('CAPTURE turb')")
            self.assertEqual(self.drive("return page.locator('a:not([hidden]) h2').allTextContents()"),
                             ["ctf_turbine_destructible_v2"])
            self.follow("main a:not([hidden])", "**/ctf_turbine_destructible_v2.html")
            place = "const { left, top } = document.querySelector('#you').style; return [left, top]"
            before = self.evaluate(f"shown.advance(0); {place}")
            self.run_forward(1)
            self.assertNotEqual(self.evaluate(place), before)
            self.assertEqual(self.evaluate("return document.querySelector('#overview').naturalWidth"), 640)
            self.follow("#back", "**/site/index.html")
