"""Which maps a campaign takes, what it writes and prints, and what it skips."""
# CTest labels: threads
import bz2
import hashlib
import json
import os
import pty
import re
import struct
import subprocess
import zipfile

from support.bsp import ENTITIES
from support.campaign import DATA, QUICK, CampaignTest, gma, statuses, vpk
from support.converter import parse_json, snapshot
from support.glb import Glb
from support.places import BINARY, SEPARATOR
from support.quake import PALETTE, QuakeMap, pak
from support.schemas import violations

ROOF, PLASTER = "materials/demo/roof.vtf", "materials/demo/plaster.vtf"
BELL = "models/demo/bell"
GAME_INFO = '"GameInfo" { game Test FileSystem { SearchPaths { game |gameinfo_path|. } } }'


class Inputs(CampaignTest):
    def test_a_folder_gives_the_best_form_of_each_map(self):
        for name in ("maps/a.bsp", "maps/a.bsp.bz2", "mapsrc/A.vmf", "maps/deep/B.BSP", "maps/c.bsp.bz2",
                     "mapsrc/d.vmf", "mapsrc/e.map", "maps/a.nav", "maps/._a.bsp", ".git/f.bsp"):
            self.write(f"game/{name}", "")
        before = self.names()
        self.assertEqual(self.listed("game", "./game/maps/a.bsp"), [f"game/{name}" for name in (
            "maps/a.bsp", "maps/deep/B.BSP", "maps/c.bsp.bz2", "mapsrc/d.vmf", "mapsrc/e.map")])
        self.assertEqual(self.names(), before)

    def test_archives_and_their_members(self):
        self.write("pak01_dir.vpk", vpk({"maps/a.bsp": self.demo.data, "maps/a.txt": b"notes"}))
        self.write("pak01_000.vpk", "a part")
        self.write("addon.gma", gma({"maps/b.bsp": self.demo.data}))
        with zipfile.ZipFile(self.folder / "pack.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("C.bsp.bz2", bz2.compress(self.demo.data))
        archives = ["pak01_000.vpk", "pak01_dir.vpk", "addon.gma", "pack.zip"]
        members = self.listed(*archives)
        self.assertEqual(members, ["pak01_dir.vpk:maps/a.bsp", "addon.gma:maps/b.bsp", "pack.zip:c.bsp.bz2"])
        self.assertEqual(self.converted(*archives, *DATA), {"a", "b", "c"})
        self.assertEqual(self.converted(*members, *DATA), set())
        self.assert_equals_single_run("out/a.glb", "pak01_dir.vpk:Maps\\A.bsp", *DATA)
        self.assert_equals_single_run("out/c.glb", self.write("plain.bsp", self.demo.data), *DATA)
        self.refuse("addon.gma:maps/z.bsp", saying="addon.gma has no .*maps/z.bsp")
        self.refuse("addon.gma:maps/b.bsp", "-o", "addon.gma", saying="overwrite the input")

    def test_an_addon_supplies_the_assets_of_its_map(self):
        self.write("addon.gma", gma({"maps/a.bsp": self.without(ROOF), ROOF: self.packed[ROOF]}))
        self.converted("addon.gma", *QUICK)
        self.assertEqual(self.entries()["a"]["missingAssets"], [])
        self.assert_equals_single_run("out/a.glb", "addon.gma:maps/a.bsp", *QUICK)

    def test_the_maps_of_a_quake_pak(self):
        level = QuakeMap(entities=[{"classname": "trigger_changelevel", "map": "e1m2"}])
        self.write("id1/pak0.pak", pak({"maps/e1m1.bsp": level.build(), "gfx/palette.lmp": PALETTE}))
        self.converted("id1/pak0.pak", "--sidecars", "--strict")
        self.assertEqual(self.entries()["e1m1"]["levelChanges"], ["e1m2"])
        self.assert_equals_single_run("out/e1m1.glb", self.write("id1/maps/e1m1.bsp", level.build()), "--sidecars")

    def test_what_is_refused_before_any_work(self):
        self.copies("a", "b", "old/A")
        self.write("empty/notes.txt", "")
        self.write("addon.gma", gma({}))
        for arguments, saying in (
                ("maps --out-dir out", "two maps .*maps/a.bsp and maps/old/A.bsp".replace("/", re.escape(SEPARATOR))),
                ("maps/a.bsp mpas --out-dir out", "mpas"),
                ("empty --out-dir out", "no map was found in empty"),
                ("maps/a.bsp --out-dir out --game absent", "absent"),
                ("maps/a.bsp --out-dir maps/b.bsp", "folder maps/b.bsp"),
                ("maps/a.bsp maps/b.bsp", "--out-dir"), ("maps", "--out-dir"), ("addon.gma", "--out-dir"),
                ("maps/a.bsp --force", "--force needs --out-dir"),
                ("maps/a.bsp --out-dir out -o a.glb", "--sidecars"),
                ("maps/a.bsp --out-dir out --entities-out e.json", "--sidecars"),
                ("maps/a.bsp --out-dir out --preset data --shared-textures", "--preset scene")):
            with self.subTest(arguments):
                self.refuse(*arguments.split(), saying=saying)

    def test_each_map_finds_its_own_game(self):
        for game, roof in (("one", ROOF), ("two", PLASTER)):
            self.write(f"{game}/gameinfo.txt", GAME_INFO)
            self.write(f"{game}/{ROOF}", self.packed[roof])
            self.write(f"{game}/maps/{game}.bsp", self.without(ROOF))
        self.converted("one", "two", *QUICK)
        self.assertNotEqual(self.read("out/one.glb"), self.read("out/two.glb"))
        for game in ("one", "two"):
            self.assert_equals_single_run(f"out/{game}.glb", f"{game}/maps/{game}.bsp", *QUICK)


class Outputs(CampaignTest):
    def test_bad_maps_cost_only_themselves(self):
        self.copies("a", "z")
        self.write("maps/cut.bsp", self.demo.data[:5000])
        self.write("broken.vpk", "not an archive")
        result = self.export("maps", "broken.vpk", *DATA)
        self.assertEqual(result.returncode, 1)
        self.assertEqual(statuses(result), {"a": "converted", "z": "converted", "cut": "failed", "broken.vpk": "failed"})
        self.assertRegex(result.stderr, r"\A(\[\d/4] .*\n){4}error: 2 of 4 maps failed: broken.vpk, cut\n\Z")
        self.assertRegex(result.stdout, rf"\na +{self.entries()['a']['triangles']} +[\d.]+ MB +[\d.]+ s\n")
        self.assertRegex(result.stdout, r"\ncut .*failed: .*cut short")
        self.assertRegex(self.entries()["cut"]["error"], "cut short")
        self.assertEqual(violations("campaign", self.json("out/campaign.json")), [])
        self.assertEqual(set(os.listdir(self.folder / "out")), {".campaign", "campaign.json", "a.glb", "z.glb"})

    def test_the_index(self):
        self.write("maps/a.bsp", self.with_entities('{\n"classname" "trigger_changelevel"\n"map" "Next"\n}\n' * 2))
        self.write("maps/next.bsp", self.without(ROOF))
        printed = self.succeed("maps", "--out-dir", "out", "--sidecars", "--json", *DATA).stdout
        index = self.json("out/campaign.json")
        self.assertEqual(parse_json(printed), index)
        self.assertEqual(violations("campaign", index), [])
        first, second = index["maps"]
        self.assertEqual((first["levelChanges"], second["levelChanges"]), (["next"], []))
        self.assertEqual(second["missingAssets"], [{"kind": "texture", "path": ROOF}])
        self.assertEqual([warning["code"] for warning in second["warnings"]], ["missingTextures"])
        self.assertEqual({output["path"]: output["sha256"] for output in first["outputs"] + second["outputs"]},
                         {name: sha256 for name, sha256 in snapshot(self.folder / "out").items()
                          if name.startswith(("a.", "next."))})
        hashes = "".join(hashlib.sha256(json.dumps(entry, separators=(",", ":")).encode()).hexdigest()
                         for entry in index["maps"])
        self.assertEqual(index["fingerprint"], "sha256:" + hashlib.sha256(hashes.encode()).hexdigest())

        self.succeed("maps/a.bsp", "-o", "single/a.glb", "--sidecars", *DATA)
        self.assertEqual(snapshot(self.folder / "single"), {each["path"]: each["sha256"] for each in first["outputs"]})

    def test_nothing_stored_depends_on_folders_or_threads(self):
        damaged = vpk({ROOF: self.packed[ROOF]})[:-1] + b"?"
        for place, jobs in (("here", 1), ("else/where", 4)):
            self.write(f"{place}/maps/a.bsp", self.without(ROOF))
            self.write(f"{place}/maps/b.bsp", self.demo.data)
            self.write(f"{place}/maps/b_l_0.lmp", "short")
            self.write(f"{place}/game/damaged.vpk", damaged)
            self.write(f"{place}/game/unopenable.vpk", "junk")
            self.write(f"{place}/broken.zip", "junk")
            self.export(f"{place}/maps", f"{place}/broken.zip", "--game", f"{place}/game", "-j", jobs, *QUICK,
                        to=f"{place}/out")
        entries = self.entries("here/out")
        self.assertLess({"unreadableAsset", "unmountableArchive"}, {each["code"] for each in entries["a"]["warnings"]})
        self.assertIn("b_l_0.lmp", entries["b"]["error"])
        self.assert_same_folders("here/out", "else/where/out")

    def test_packed_files_of_one_name_are_not_mixed_up(self):
        self.copies("a")
        moved = bytearray(self.packed[f"{BELL}.vvd"])
        vertices, = struct.unpack_from("<i", moved, 56)
        struct.pack_into("<f", moved, vertices + 16, 99)
        self.write("maps/b.bsp", self.demo.with_packed_files({**self.packed, ROOF: self.packed[PLASTER]}))
        self.write("maps/c.bsp", self.demo.with_packed_files({**self.packed, f"{BELL}.vvd": bytes(moved)}))
        self.converted("maps", *QUICK)
        self.assertEqual(len({self.read(f"out/{name}.glb") for name in "abc"}), 3)
        for name in "abc":
            self.assert_equals_single_run(f"out/{name}.glb", f"maps/{name}.bsp", *QUICK)

    def test_shared_textures(self):
        self.copies("a", "b")
        self.converted("maps", "--shared-textures", *QUICK)
        self.succeed("maps/a.bsp", *QUICK)
        embedded = Glb(self.folder / "a.glb")
        images = [embedded.view(image["bufferView"]) for image in embedded.json["images"]]
        names = [f"{hashlib.sha256(image).hexdigest()}.png" for image in images]
        self.assertEqual(sorted(os.listdir(self.folder / "out/textures")), sorted(names))
        for name in "ab":
            uris = [image["uri"] for image in Glb(self.folder / f"out/{name}.glb").json["images"]]
            self.assertEqual(uris, [f"textures/{name}" for name in names])
            self.assertEqual([self.read(f"out/{uri}") for uri in uris], images)
            self.assertEqual({each["path"] for each in self.entries()[name]["outputs"]}, {f"{name}.glb", *uris})

        self.write(f"out/textures/{names[0]}", bytes(len(images[0])))
        self.assertTrue(self.converted("maps", "--shared-textures", *QUICK))
        self.assertEqual(self.read(f"out/textures/{names[0]}"), images[0])

    def test_only_a_terminal_gets_a_bar_and_no_name_steers_it(self):
        self.copies("a\x1b[31m")
        self.write("maps/b\x1b[31m.bsp", "")
        logged = self.export("maps", *DATA)
        self.assertNotIn("\x1b", logged.stdout + logged.stderr + self.succeed("maps", "--list").stdout)
        screen, terminal = pty.openpty()
        with open(screen, "rb", buffering=0) as reader, open(terminal, "wb", buffering=0) as writer:
            subprocess.run([BINARY, "maps", "--out-dir", "out", *DATA], cwd=self.folder, stdout=writer,
                           stderr=writer, check=False)
            writer.write(b"the end")
            shown = b""
            while b"the end" not in shown:
                shown += reader.read(4096)
        self.assertRegex(shown, rb"\[#{12} {12}] 1/2")
        self.assertNotIn(b"\x1b[31m", shown)


class Skipping(CampaignTest):
    def test_a_change_of_map_options_or_outputs(self):
        self.copies("a", "b")
        self.assertEqual(self.converted("maps", *DATA), {"a", "b"})
        first = snapshot(self.folder / "out")
        self.assertEqual(self.converted("-j", 1, *DATA, self.folder / "maps"), set())
        self.assertEqual(self.converted("maps", *DATA, "--force"), {"a", "b"})

        glb = self.read("out/a.glb")
        for name, content in (("a.glb", glb[:-1] + bytes([glb[-1] ^ 1])), ("a.glb", b""),
                              (".campaign/maps/a.json", "{"), (".campaign/maps/a.json", "[]")):
            self.write(f"out/{name}", content)
            self.assertEqual(self.converted("maps", *DATA), {"a"})
        os.remove(self.folder / "out/b.glb")
        self.assertEqual(self.converted("maps", *DATA), {"b"})
        self.assertEqual(snapshot(self.folder / "out"), first)

        self.write("maps/a.bsp", self.with_entities('{\n"classname" "info_target"\n}\n'))
        self.assertEqual(self.converted("maps", *DATA), {"a"})
        text = self.demo.lump(ENTITIES)
        self.write("maps/b_l_0.lmp", struct.pack("<5i", 20, ENTITIES, 0, len(text), self.demo.revision) + text)
        self.assertEqual(self.converted("maps", *DATA), {"b"})
        for options in ([*DATA, "--lightmap-set", "none"], [*DATA, "--lightmap-set", "ldr"], QUICK):
            self.assertEqual(self.converted("maps", *options), {"a", "b"})

    def test_a_record_without_exact_paths_still_counts(self):
        self.copies("a")
        self.converted("maps", *DATA)
        record = self.json("out/.campaign/maps/a.json")
        del record["exactPaths"]
        self.write("out/.campaign/maps/a.json", json.dumps(record))
        self.assertEqual(self.converted("maps", *DATA), set())

    def test_a_texture_reconverts_exactly_the_maps_that_use_or_miss_it(self):
        self.copies("packs_all")
        self.write("maps/roof.bsp", self.without(ROOF))
        self.write("maps/both.bsp", self.without(ROOF, PLASTER))
        self.write(f"game/{ROOF}", self.packed[ROOF])
        arguments = ["maps", "--game", "game", *QUICK]
        self.converted(*arguments)

        self.write(f"game/{ROOF}", self.packed[ROOF])
        self.write("game/materials/unused.vtf", self.packed[ROOF])
        self.assertEqual(self.converted(*arguments), set())
        before = os.stat(self.folder / "game" / ROOF)
        os.utime(self.write(f"game/{ROOF}", self.packed[PLASTER]), ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.converted(*arguments), {"roof", "both"})
        self.write(f"game/{PLASTER}", self.packed[PLASTER])
        self.assertEqual(self.converted(*arguments), {"both"})
        os.remove(self.folder / "game" / ROOF)
        self.assertEqual(self.converted(*arguments), {"roof", "both"})
        self.converted(*arguments, to="clean")
        self.assert_same_folders("out", "clean")

    def test_an_asset_whose_name_is_not_utf8(self):
        vmt = b'LightmappedGeneric { $basetexture "t\xe9%41" }'
        self.write("maps/a.bsp", self.demo.with_packed_files({**self.packed, "materials/demo/roof.vmt": vmt}))
        self.write("game/readme.txt", "")
        arguments = ["maps", "--game", "game", *DATA]
        self.converted(*arguments)
        self.assertEqual(self.converted(*arguments), set())
        self.write(os.fsdecode(b"game/materials/t\xe9%41.vtf"), self.packed[ROOF])
        self.assertEqual(self.converted(*arguments), {"a"})
