"""The demo map in the viewer's page, in headless Chromium."""
# CTest labels: recheck
import re
import subprocess

import numpy as np

from support.bsp import Bsp
from support.converter import TIMEOUT_SECONDS, ConverterTest
from support.glb import read_image
from support.places import DEMO, ROOT, needs


def psnr(first, second):
    return 10 * np.log10(255 ** 2 / ((first - second) ** 2).mean())


@needs(ROOT / "tools/node_modules/playwright-core")
class Browser(ConverterTest):
    flags = []

    def render(self, lighting, *options, source=DEMO, preset="scene"):
        self.succeed(source, "-o", "map.glb", "--lighting", lighting, "--preset", preset, "--texture-format", "png",
                     *self.flags)
        subprocess.run(["node", ROOT / "tools/viewer/screenshot.mjs", "map.glb", "map.png", "--size",
                        "480x270", *options], cwd=self.folder, timeout=TIMEOUT_SECONDS, check=True)
        return read_image(self.folder / "map.png")[..., :3].astype(float)

    def test_baked_light_in_a_stock_loader_looks_like_the_bound_lightmap(self):
        # At this exposure no light is beyond white, where only baked light can follow it.
        self.flags = ["--exposure", 0.3]
        baked = self.render("baked", "--stock")
        self.assertGreater(baked.std(axis=(0, 1)).min(), 25, "the frame is blank")
        self.assertLess((baked.max(2) < 16).mean(), 0.01, "part of the frame is black")
        self.assertGreater(psnr(baked, self.render("lightmap")), 35)
        # The same measure does tell other light apart.
        self.assertLess(psnr(baked, self.render("none")), 25)

    def test_with_its_gains_baked_light_comes_nearer_to_the_game_than_the_lightmap_does(self):
        self.flags = ["--exposure", 2]
        demo = Bsp(DEMO)
        clear = self.write("clear.bsp", demo.with_lumps({0: demo.lump(0).replace(b'"fogenable" "1"', b'"fogenable" "0"')}))
        # Only the sunlit wall of the gallery is in view.
        view = ["--from", "6,4.2,0", "--to", "9,4.2,0"]
        game = self.render("lightmap", *view, source=clear, preset="web")
        self.assertGreater(psnr(game, self.render("baked", "--stock", *view)),
                           psnr(game, self.render("lightmap", *view)) + 2)

    def test_instances_look_like_props_with_meshes_of_their_own(self):
        # Every second prop loses its stored light, and so takes an ambient cube and lights.
        demo = Bsp(DEMO)
        files = {name: file for name, file in demo.packed_files().items() if not re.search(r"[02468]\.vhv", name)}
        source = self.write("mixed.bsp", demo.with_packed_files(files))
        self.assertGreater(psnr(self.render("lightmap", source=source),
                                self.render("lightmap", "--no-player", source=source, preset="web")), 42)
