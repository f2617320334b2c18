"""A damaged GLB ends in a running map or in a plain message, however it reaches the player."""
# CTest labels: recheck long mutation
import base64
import copy
import json
import random
import struct
import zlib

from support.glb import Glb
from support.places import DEMO, ROOT, needs
from support.player import BrowserTest

SMALL = ["--no-props", "--max-texture-size", 4]
SEEDS = range(20)
WRONG_VALUES = [None, -1, 0, 0.5, 2 ** 31, 1e308, -1e308, "", "text", True, [], {}, [[]], [1e308] * 3]
PART = b'<script type="application/json" class="part">'
# Frames come only when `runFrames` asks for them, a tenth of a second apart. It returns how many errors they logged.
FRAMES_ON_REQUEST = """
    let waiting = [], now = 0, errors = 0;
    requestAnimationFrame = (frame) => waiting.push(frame);
    console.error = () => errors++;
    window.runFrames = (count) => {
        errors = 0;
        for (let i = 0; i < count; i++) for (const frame of waiting.splice(0)) frame(now += 100);
        return errors;
    };"""
# No test here looks at pixels, and software WebGL would spend most of the time on them.
NO_DRAWING = """
    for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced'])
        WebGL2RenderingContext.prototype[name] = () => {};"""


def packed(document, binary):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def with_wrong_values(document, chance):
    """Walks down from the top, so that a short table is as likely to be hit as a long one."""
    document = copy.deepcopy(document)
    for _ in range(chance.choice([1, 2, 8])):
        holder = document
        key = chance.choice(["extensions"] * 6 + ["nodes", "meshes", "materials", "accessors", "bufferViews"])
        while isinstance(holder[key], (dict, list)) and holder[key] and (holder is document or chance.random() < 0.9):
            holder = holder[key]
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = copy.deepcopy(chance.choice(WRONG_VALUES))
    return document


def extension(document, name):
    return document["extensions"][f"BSPTOGLB_{name}"]


def add_actor(document, kind, name, settings, *wires):
    """A wire is an output, a target, an input and a delay."""
    actors = extension(document, "logic")["actors"]
    wires = [dict(zip(("output", "target", "input", "delay"), wire)) for wire in wires]
    actors.append({"entityIndex": 1000 + len(actors), "classname": kind, "kind": kind, "name": name,
                   "origin": [0, 0, 0], "settings": settings, "wires": wires})


@needs(ROOT / "tools/node_modules/playwright-core")
class Damage(BrowserTest):
    def setUp(self):
        super().setUp()
        self.succeed(DEMO, "--preset", "web", *SMALL)
        self.glb = Glb(self.folder / "demo.glb")
        self.whole = self.read("demo.glb")

    def drive(self, code, expects_problems=True):
        """A load that has failed may leave rejected promises, which the browser reports at any later time."""
        return super().drive(code, expects_problems)

    def open_page(self, glb):
        """The page holds these bytes in place of its map."""
        self.succeed(DEMO, "-o", "page.html", *SMALL)
        player = self.read("page.html").split(PART)[0]
        self.write("page.html", player + PART + b'"' + base64.b64encode(zlib.compress(glb)) + b'"</script>\n')
        return self.visit("page.html")

    def visit(self, name):
        self.open(name, size=(320, 240), before=FRAMES_ON_REQUEST + NO_DRAWING)
        return self.outcome()

    def choose(self, glb):
        path = json.dumps(str(self.write("chosen.glb", glb)))
        self.drive(f"await page.setInputFiles('#chooser', []); await page.setInputFiles('#chooser', {path})")
        return self.outcome()

    def wait_for(self, condition):
        """Unlike `evaluate`, this gives up on a page that is frozen."""
        self.drive(f"await page.waitForFunction(() => {condition}, null, {{ polling: 20 }})")

    def outcome(self):
        """The message that the visitor sees, or "" for a map that runs without one."""
        self.wait_for("document.body.dataset.state !== 'loading'")
        self.wait_for("(window.logged = [runFrames(3), runFrames(1), runFrames(1)])")
        state, logged = self.evaluate("return [document.body.dataset.state, logged]")
        self.assertIn(0, logged, "each frame logs an error")
        message = "".join(self.drive("return page.locator('#message:visible, #facts:visible dd').allTextContents()"))
        if message or state != "ready":
            self.assertRegex(message, r"(?s)^Cannot show [\w.]+: .+\.$")
            self.assertEqual(message.count("Cannot show"), 1)
        return message

    def edited(self, edit):
        document = copy.deepcopy(self.glb.json)
        edit(document)
        return packed(document, self.glb.binary)

    def assert_runs(self):
        before = self.evaluate("return player.session.time")
        self.assertGreater(self.evaluate("runFrames(1); return player.session.time"), before)

    def test_in_a_page(self):
        self.assertIn("the page is damaged", self.open_page(b"short"))
        self.assertIn("the page is cut short", self.open_page(self.whole[:-1]))
        self.assertIn("damaged", self.open_page(self.whole.replace(b'"nodes":', b'"nodes";')))

    def test_in_a_site(self):
        self.write("maps/demo.bsp", DEMO.read_bytes())
        self.succeed("maps", "--out-dir", "site", "--site", *SMALL)
        site = self.serve_folder()
        for content, reason in [(self.whole[:-1], "it is cut short"), (b"", "it is not a GLB")]:
            self.write("site/maps/demo.glb", content)
            self.assertIn(reason, self.visit(f"{site}/site/maps/demo.html"))

    def test_a_file_that_cannot_be_loaded_leaves_the_last_map_running(self):
        def add_diamonds(document):
            first = len(document["nodes"])
            document["nodes"] += [{"children": [first + i + 1] * 2} for i in range(64)] + [{}]
            document["scenes"][0]["nodes"].append(first)

        def blank_the_first_compressed_buffer():
            length = self.glb.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["byteLength"]
            return packed(self.glb.json, bytes(length) + self.glb.binary[length:])

        self.assertEqual(self.open_page(self.whole), "")
        for glb, reason in [
            (self.whole[:6], "it is cut short"),
            (blank_the_first_compressed_buffer(), "damaged"),
            (self.edited(add_diamonds), "two parents"),
            (self.edited(lambda d: d["nodes"][1].update(children=[0])), "loop"),
            (self.edited(lambda d: d["nodes"][1].update(children=[10 ** 6])), "does not exist"),
            (self.edited(lambda d: d["accessors"].append({"count": 10 ** 9})), "impossible length"),
            (self.edited(lambda d: d["meshes"][0]["primitives"][0].update(indices=10 ** 6)), "damaged"),
        ]:
            with self.subTest(reason):
                self.assertIn(reason, self.choose(glb))
        self.assert_runs()

    def test_a_later_failure_ends_the_map_and_the_next_file_runs(self):
        def fail_in_the_third_frame(document):
            add_actor(document, "auto", "", {}, ("onmapspawn", None, "Trigger", 0.05))

        def add_endless_work(document):
            primitive = document["meshes"][0]["primitives"][0]
            primitive["extras"]["bspFaceTriangleCounts"] = [-1e15, 1e15]
            primitive["extensions"] = {"BSPTOGLB_shading": {"faceLifts": [0, 0]}}
            proxy = {"kind": "abs", "inputs": {}, "result": {"variable": "color", "component": 2 ** 31}}
            document["materials"][0]["extensions"]["BSPTOGLB_shading"]["proxies"] = [proxy]
            collision = extension(document, "collision")
            collision["pieces"] = len(document["bufferViews"])
            pieces = zlib.compress(struct.pack("<5I", 2 ** 32 - 2, 0, 0, 0, 0))
            uri = "data:application/octet-stream;base64," + base64.b64encode(pieces).decode()
            document["bufferViews"].append({"buffer": len(document["buffers"]), "byteLength": len(pieces)})
            document["buffers"].append({"uri": uri, "byteLength": len(pieces)})
            add_actor(document, "filter", "knot", {"test": "and", "negated": False, "filters": ["knot"] * 200})
            add_actor(document, "relay", "loop", {}, *[("ontrigger", "loop", "Trigger", 0)] * 2)
            add_actor(document, "auto", "", {}, ("onmapspawn", "loop", "Trigger", 0),
                      ("onmapspawn", "knot", "TestActivator", 0))

        self.assertIn("damaged", self.open_page(self.edited(fail_in_the_third_frame)))
        without_scale = self.edited(lambda d: d["asset"]["extras"].update(unitScale=0))
        self.assertIn("not a usable number", self.choose(without_scale))
        self.assertEqual(self.choose(self.edited(add_endless_work)), "")
        self.assert_runs()

    def test_broken_images_are_left_out(self):
        binary = bytearray(self.glb.binary)
        for image in self.glb.json["images"]:
            binary[self.glb.json["bufferViews"][image["bufferView"]]["byteOffset"]] ^= 0xFF
        self.assertEqual(self.open_page(packed(self.glb.json, binary)), "")
        self.assert_runs()

    def test_seeded_damage(self):
        self.open_page(b"")
        for seed in SEEDS:
            chance = random.Random(seed)
            document, binary = self.glb.json, bytearray(self.glb.binary)
            if seed % 4:
                document = with_wrong_values(document, chance)
            else:
                for _ in range(8):
                    binary[chance.randrange(len(binary))] = chance.randrange(256)
            with self.subTest(seed=seed):
                self.choose(packed(document, binary))
