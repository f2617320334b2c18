"""Runs the page's simulation of a map under Node.js."""
import json
import subprocess
from pathlib import Path

import numpy as np

from .converter import ConverterTest
from .editor import block, solid, world
from .seen import hammer_entity

TICK = 0.015
GROUND = solid((-4096, -4096, -16), (4096, 4096, 0))
START = hammer_entity("info_player_start", origin="0 0 1")


def wired(classname, *parts, **keys):
    """A part is a brush, or a connection as "Output>target,input,parameter,delay,times"."""
    wires = [part.split(">", 1) for part in parts if not part.lstrip().startswith("solid")]
    connections = "".join(f'"{output}" "{rest}"\n' for output, rest in wires)
    solids = [part for part in parts if part.lstrip().startswith("solid")]
    return block("entity", *solids, block("connections", connections), classname=classname, **keys)


class SimulationTest(ConverterTest):
    @classmethod
    def setUpClass(cls):
        cls.driver = subprocess.Popen(["node", Path(__file__).with_name("simulation.mjs")], stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE, encoding="utf-8")
        cls.addClassCleanup(cls.driver.communicate)

    def js(self, code):
        """simulation.mjs says what the code has."""
        print(json.dumps(code), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline())
        if "error" in answer:
            self.fail(answer["error"])
        return answer.get("value")

    def load(self, source, *flags):
        self.succeed(source, "-o", "run.glb", "--preset", "web", "--max-texture-size", 1, *flags)
        self.restart()

    def restart(self):
        self.js(f"await open({json.dumps(str(self.folder / 'run.glb'))})")

    def play(self, *entities, walls=(), ground=GROUND):
        """A Hammer map with a floor, on which the player stands at the origin and faces +X."""
        self.load(self.write("a.vmf", world(ground, *walls) + START + "".join(entities)))
        self.js("game.isTracing = true; run.walkFromStart(); run.pass(0.06)")

    def events(self):
        return [text for _, text in self.js("return events()")]

    def assert_near(self, found, expected, slack=0.1):
        np.testing.assert_allclose(found, expected, atol=slack)

    def assert_seconds(self, found, expected):
        self.assert_near(found, expected, TICK + 1e-4)
