"""A run that fails says why, once, and leaves the folder as it found it."""
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

from support.bsp import HEADER_SIZE, Bsp
from support.converter import EVERY_OUTPUT, TIMEOUT_SECONDS, ConverterTest, snapshot
from support.places import BINARY, DEMO, needs


class Failures(ConverterTest):
    def setUp(self):
        super().setUp()
        self.write("map.bsp", DEMO.read_bytes())
        for name in ("map.glb", "map.entities.json", "map.lightmap.png", "textures/kept.png"):
            self.write(name, f"the {name} of an earlier run")

    def refuse_map(self, content, saying):
        self.write("bad.bsp", content)
        self.refuse("--bsp", "bad.bsp", *EVERY_OUTPUT, saying=f"bad.bsp.*({saying})")

    def test_a_truncated_map(self):
        for size in (6, HEADER_SIZE - 1, HEADER_SIZE, 5000, 50_000):
            with self.subTest(size):
                self.refuse_map(DEMO.read_bytes()[:size], "cut short|truncated")

    def test_files_that_are_not_maps(self):
        self.refuse_map(b"", "empty")
        self.refuse_map("<!DOCTYPE html>\n<html><title>404 Not Found</title></html>\n", "HTML|web page")
        self.refuse_map(b"PSBV" + DEMO.read_bytes()[4:], "console")
        self.refuse("--bsp", "absent.bsp", *EVERY_OUTPUT, saying="absent.bsp")

    def test_a_damaged_lump_is_named(self):
        surfedges = 13
        demo = Bsp(DEMO)
        self.refuse_map(demo.with_lumps({surfedges: demo.lump(surfedges)[:400]}), "(?i:surfedges)")

    def test_a_full_disk(self):
        for limit in (0, 100_000):
            with self.subTest(limit):
                self.refuse("--bsp", "map.bsp", *EVERY_OUTPUT, saying="write.*too large",
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))

    @needs(Path("/dev/full"))
    def test_a_full_disk_under_stdout(self):
        with open("/dev/full", "wb") as full:
            self.refuse("--version", stdout=full, saying="stdout")

    def test_an_output_that_is_the_input(self):
        (self.folder / "soft.glb").symlink_to("map.bsp")
        os.link(self.folder / "map.bsp", self.folder / "hard.glb")
        for name in ("map.bsp", "./textures/../map.bsp", self.folder / "map.bsp", "soft.glb", "hard.glb"):
            with self.subTest(name):
                self.refuse("--bsp", "map.bsp", "--out", name, saying="input")
        self.refuse("--bsp", "map.bsp", "--entities-out", "map.bsp", saying="input")

    def test_two_outputs_in_one_file(self):
        self.refuse("--bsp", "map.bsp", "--out", "a", "--entities-out", "./a", saying="two outputs")
        self.refuse("--bsp", "map.bsp", "--out", "a.bump-1.png", "--lightmap-atlas", "a.png",
                    saying="two outputs")

    def test_an_output_that_cannot_be_written(self):
        self.refuse("--bsp", "map.bsp", "--out", "textures", saying="textures")
        self.refuse("--bsp", "map.bsp", "--out", "new/map.glb", "--entities-out", "map.glb/e.json",
                    saying="map.glb")

    def test_an_interruption(self):
        # Nobody writes to this input, so the run stops there, with other outputs under way.
        os.mkfifo(self.folder / "atlas.json")
        before = snapshot(self.folder)
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number.name):
                self.assert_failed(self.interrupt(number), "interrupted")
                self.assertEqual(snapshot(self.folder), before)

    def interrupt(self, number):
        names = set(os.listdir(self.folder))
        with subprocess.Popen(
                [BINARY, "--bsp", "map.bsp", "--out", "map.glb", "--lightmaps", "atlas.json", "--jobs", "8",
                 "--entities-out", "map.entities.json", "--collision-out", "new/collision.json"],
                cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
            try:
                deadline = time.monotonic() + TIMEOUT_SECONDS
                while set(os.listdir(self.folder)) == names:
                    self.assertTrue(process.poll() is None and time.monotonic() < deadline)
                    time.sleep(0.01)
                process.send_signal(number)
                stdout, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
            finally:
                process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)
