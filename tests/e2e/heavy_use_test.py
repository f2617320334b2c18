"""What happens over many real maps: odd faces, streams, files that change, and too little memory."""
# CTest labels: recheck
import os
import re
import resource
import struct
import subprocess
import threading

from support.bsp import TEXDATA, TEXINFO
from support.campaign import QUICK, CampaignTest, statuses
from support.converter import run
from support.editor import brush, map_entity
from support.places import BINARY, DEMO, SEPARATOR
from support.quake import PALETTE, QuakeMap
from support.seen import FLOOR, RED, hammer_entity, hammer_floor, picture


class OddMaps(CampaignTest):
    def test_a_face_whose_texinfo_names_no_texdata_costs_that_face(self):
        texinfos = bytearray(self.demo.lump(TEXINFO))
        struct.pack_into("<i", texinfos, 72 * int(self.demo.faces()["texinfo"][0]) + 68, -1)
        self.write("a.bsp", self.demo.with_lumps({TEXINFO: bytes(texinfos)}))
        for form in (["a.bsp", *QUICK], ["--bsp", "a.bsp", "--out", "a.glb"]):
            self.assertRegex(self.succeed(*form).stderr, "warning: .*name no material.*face 0")

    def test_a_warning_names_the_material(self):
        texdata = bytearray(self.demo.lump(TEXDATA))
        for start in range(0, len(texdata), 32):
            struct.pack_into("<4i", texdata, start + 16, 0, 0, 0, 0)
        self.write("a.bsp", self.demo.with_lumps({TEXDATA: bytes(texdata)}))
        self.assertRegex(self.succeed("a.bsp", *QUICK).stderr, "(?i)warning: .*size.*demo/")


class Streams(CampaignTest):
    def test_a_map_from_stdin_to_stdout(self):
        self.succeed(DEMO, *QUICK, "-o", "file.glb")
        for name in ("-", "/dev/stdout"):
            result = subprocess.run([BINARY, "-", "-o", name, *QUICK], input=self.demo.data, capture_output=True,
                                    cwd=self.folder, check=True)
            self.assertTrue(result.stdout == self.read("file.glb"))
            self.assertIn(b"Wrote stdout", result.stderr)
        self.assertEqual(self.names(), {"file.glb"})

    def test_only_one_file_can_go_there(self):
        self.refuse(DEMO, "-o", "-", "--entities-out", "-", saying="two outputs.*stdout")


class Campaigns(CampaignTest):
    def test_a_map_that_is_cut_short_during_the_run_costs_that_map(self):
        self.write("maps/b.map", map_entity("worldspawn", brush(*FLOOR)))
        victim = self.write("maps/a.bsp", QuakeMap().build() + bytes(1 << 20))
        os.mkfifo(self.folder / "slow.json")

        # The converter opens the pipe once it has mapped the file, and then waits for its end.
        def cut():
            with open(self.folder / "slow.json", "w") as pipe:
                os.truncate(victim, 0)
                os.replace(self.write("plain.json", '{"version": 1, "materials": {}}'), self.folder / "slow.json")
                pipe.write('{"version": 1, "materials": {}}')
        threading.Thread(target=cut, daemon=True).start()
        result = self.export("maps", "--qsmat", "slow.json", "--jobs", 1)
        self.assertEqual(statuses(result), {"a": "failed", "b": "converted"})
        self.assertIn("changed while", result.stderr)

    def test_maps_of_one_name_are_listed_and_refused_with_a_remedy(self):
        for name in ("one/a", "two/a", "one/b", "two/b"):
            self.write(f"{name}.bsp", QuakeMap().build())
        self.assertEqual(self.succeed("one", "two", "--out-dir", "out", "--list").stdout.count(".bsp"), 4)
        message = "one/a.bsp and two/a.bsp.*one/b.bsp and two/b.bsp.*rename"
        self.refuse("one", "two", "--out-dir", "out", saying=message.replace("/", re.escape(SEPARATOR)))

    def test_a_compiled_map_replaces_its_source_in_another_folder(self):
        self.write("game/maps/a.bsp", QuakeMap().build())
        self.write("game/mapsrc/a.vmf", hammer_floor())
        listed = self.succeed("game", "--out-dir", "out", "--list").stdout
        self.assertIn("a.bsp", listed)
        self.assertNotIn("a.vmf", listed)

    def test_quake_and_editor_maps_are_skipped_until_what_they_read_changes(self):
        self.write("gfx/palette.lmp", PALETTE)
        self.write("maps/quake.bsp", QuakeMap().build())
        self.write("maps/source.map", map_entity("worldspawn", brush(*FLOOR)))
        self.write("maps/hammer.vmf", hammer_floor() + hammer_entity("func_instance", file="part.inc.vmf"))
        maps = ["maps/quake.bsp", "maps/source.map", "maps/hammer.vmf"]
        self.assertEqual(self.converted(*maps), {"quake", "source", "hammer"})
        self.assertEqual(self.converted(*maps), set())
        for name, content, user in (("maps/quake.ent", map_entity("worldspawn"), "quake"),
                                    ("textures/wall.png", picture(RED, "PNG"), "source"),
                                    ("maps/part.inc.vmf", hammer_floor(), "hammer")):
            self.write(name, content)
            self.assertEqual(self.converted(*maps), {user})

    def test_the_table_has_words_and_a_total(self):
        self.write("maps/a.bsp", self.without(*(name for name in self.packed if name.endswith(".mdl"))))
        result = self.succeed("maps", "--out-dir", "out", *QUICK)
        self.assertRegex(result.stdout, r"models were not found")
        self.assertRegex(result.stdout, r"(?m)^total +\d+ +[\d.]+ [kM]i?B")


class Exhaustion(CampaignTest):
    def test_too_little_memory_is_said_and_never_passes_for_missing_files(self):
        self.succeed(DEMO, "-o", "whole.glb")
        failures = 0
        for mebibytes in (20, 28, 36, 44, 52, 64, 80, 112, 160):
            limit = (mebibytes << 20,) * 2
            result = run(DEMO, "--jobs", 4, "-o", "a.glb", cwd=self.folder,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, limit))
            if result.returncode == 0:
                self.assertTrue(self.read("a.glb") == self.read("whole.glb"), mebibytes)
            else:
                self.assert_failed(result, "out of (memory|threads)")
                failures += 1
        self.assertGreater(failures, 0)
