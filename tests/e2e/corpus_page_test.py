"""Every real map opens as a page from the disk, with no console error and no request to a host."""
# CTest labels: converted recheck
from support.corpus import corpus_maps
from support.glb import Glb
from support.places import CORPUS, ROOT, needs
from support.player import BrowserTest
from support.scene import game_flags


@needs(CORPUS, ROOT / "tools/node_modules/playwright-core")
class RealPages(BrowserTest):
    def open_map(self, path, *flags):
        """Returns how many primitives the first frame drew."""
        self.succeed(path, "-o", "page.html", *flags)
        self.assertEqual(self.open("page.html", size=(96, 54), before="requestAnimationFrame = () => {}"), "ready")
        return self.evaluate("return player.renderer.drawnPrimitives")

    def test_source_maps(self):
        for each in corpus_maps():
            with self.subTest(each.name):
                drawn = self.open_map(each.bsp, *game_flags(each))
                self.assertGreater(drawn, 0)
                if each.name == "dm_hangar":
                    self.assertLess(len(self.read("page.html")), 5e6)
                if each.name == "pl_rainbowride_b7e":
                    self.succeed(each.bsp, "-o", "map.glb", "--preset", "web", "--no-hidden")
                    self.assertLessEqual(drawn, len(Glb(self.folder / "map.glb").primitives()) / 2)

    def test_a_map_of_each_older_engine(self):
        for name in ("id-maps/bsp/e1m1.bsp", "id-maps/e1m1.map", "qbsp-crate/example-quake2.bsp"):
            with self.subTest(name):
                self.assertGreater(self.open_map(CORPUS / "quake" / name), 0)
