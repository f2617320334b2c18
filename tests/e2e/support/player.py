"""Drives the player in headless Chromium. A console error, or a request to any host, fails the test."""
import base64
import functools
import http.server
import json
import subprocess
import threading
from pathlib import Path

import numpy as np

from .converter import ConverterTest
from .glb import read_image
from .places import DEMO

SIDE = 65  # of a view, in pixels


def gltf_axes(point):
    return [point[0], point[2], -point[1]]


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class BrowserTest(ConverterTest):
    @classmethod
    def setUpClass(cls):
        cls.driver = subprocess.Popen(["node", Path(__file__).with_name("browser.mjs")], stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE, encoding="utf-8")
        cls.addClassCleanup(cls.driver.communicate)

    def drive(self, code, expects_problems=False):
        """The code has Playwright's `page`."""
        print(json.dumps(code), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline())
        self.assertIsNone(answer.get("error"))
        if not expects_problems:
            self.assertEqual(answer["problems"], [])
        return answer.get("value")

    def evaluate(self, code):
        """The code runs in the page, and has its `player`."""
        script = f"(async () => {{ const shown = await window.mapPage, player = shown?.player; {code} }})()"
        return self.drive(f"return page.evaluate({json.dumps(script)})")

    def serve_folder(self):
        """Serves the test's folder until the test ends, and returns its address."""
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietFiles, directory=self.folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def open(self, name, ending="", size=(SIDE, SIDE), before="", **options):
        address = name if name.startswith("http:") else (self.folder / name).as_uri() + ending
        options["viewport"] = {"width": size[0], "height": size[1]}
        self.drive(f"await open({json.dumps(address)}, {json.dumps(options)}, {json.dumps(before)})")
        return self.evaluate("return document.body.dataset.state")


class PlayerTest(BrowserTest):
    """Shows one file after another in the same page, and looks at its pixels."""
    has_page = False

    def show(self, source, *flags):
        if not type(self).has_page:
            self.succeed(DEMO, "-o", "page.html", "--no-props", "--max-texture-size", 4)
            self.open("page.html", before="requestAnimationFrame = () => {}")
            type(self).has_page = True
        self.succeed(source, "-o", "shown.glb", "--preset", "web", "--units", "source", "--texture-format", "png",
                     *flags)
        content = base64.b64encode(self.read("shown.glb")).decode()
        self.evaluate(f"await player.show(Uint8Array.from(atob('{content}'), (c) => c.charCodeAt(0)).buffer)")

    def picture(self, eye=None, target=None, time=None, without=()):
        """The points are in the map's axes. `without` names switches of the panel."""
        look = f"player.lookFrom({gltf_axes(eye)}, {gltf_axes(target)});" if eye else ""
        address = self.evaluate(f"""{look}
            for (const name of {list(without)}) player.settings.set(name, false);
            const picture = await player.snapshot({'' if time is None else time});
            for (const name of {list(without)}) player.settings.set(name, true);
            return picture;""")
        return read_image(base64.b64decode(address.split(",")[1]))[..., :3].astype(float)

    def pixel(self, eye, target, **options):
        return self.picture(eye, target, **options)[SIDE // 2, SIDE // 2]

    def from_above(self, x, y, height=8, **options):
        return self.pixel((x, y - 0.001, height), (x, y, height - 8), **options)

    def assert_colour(self, found, expected, slack=3):
        np.testing.assert_allclose(found, expected[:3], atol=slack)
