"""Campaigns of models and textures."""
# CTest labels: threads
import struct

from support.campaign import QUICK, CampaignTest, statuses, vpk
from support.glb import Glb
from support.schemas import violations
from support.textures import vtf

BELL = "models/demo/bell"
ROOF = "materials/demo/roof.vtf"


class Kinds(CampaignTest):
    def unpack(self):
        for name, content in {**self.packed, "maps/demo.bsp": self.demo.data}.items():
            self.write(f"game/{name}", content)

    def test_each_kind_keeps_its_folders_but_maps(self):
        self.unpack()
        self.assertEqual(self.listed("game"), ["game/maps/demo.bsp"])
        self.converted("game", "--kinds", "maps,models,textures", *QUICK)
        self.assertEqual(violations("campaign", self.json("out/campaign.json")), [])
        entries = self.entries()
        self.assertEqual([(entries[name].get("kind"), entries[name]["outputs"][0]["path"])
                          for name in ("demo", f"{BELL}.mdl", ROOF)],
                         [(None, "demo.glb"), ("model", f"{BELL}.glb"), ("texture", "materials/demo/roof.png")])
        self.assertEqual(entries[f"{BELL}.mdl"]["missingAssets"], [])
        self.assert_equals_single_run(f"out/{BELL}.glb", f"game/{BELL}.mdl", *QUICK)
        self.succeed(f"game/{ROOF}", *QUICK)
        self.assertEqual(self.read("roof.png"), self.read("out/materials/demo/roof.png"))
        self.assertEqual(self.converted("game", *QUICK), set())  # --kinds changes no output

    def test_only_what_changed_is_converted_again(self):
        self.unpack()
        arguments = "game", "--kinds", "models,textures"
        self.converted(*arguments)
        self.assertEqual(self.converted(*arguments), set())
        self.write(f"game/{ROOF}", vtf())
        self.write(f"game/{BELL}.vvd", self.packed[f"{BELL}.vvd"] + b"\0")
        self.assertEqual(self.converted(*arguments), {ROOF, f"{BELL}.mdl"})
        for name in self.packed:
            if name.startswith("materials/models/") and name.endswith(".vtf"):
                self.write(f"game/{name}", vtf())
        self.assertIn(f"{BELL}.mdl", self.converted(*arguments))

    def test_an_archive_and_its_members_give_the_same(self):
        self.write("pak01_dir.vpk", vpk({f"mod/{name}": content for name, content in self.packed.items()}))
        members = self.succeed("pak01_dir.vpk", "--kinds", "models", "--list").stdout.split()
        self.assertIn(f"mod/{BELL}.mdl", self.converted(*members, "--strict"))
        self.assertEqual(self.converted("pak01_dir.vpk", "--kinds", "models", "--strict"), set())

    def test_shared_textures_are_found_from_any_folder(self):
        self.unpack()
        self.converted("game", "--kinds", "models", "--shared-textures")
        glb = self.folder / f"out/{BELL}.glb"
        uri = Glb(glb).json["images"][0]["uri"]
        self.assertRegex(uri, r"^\.\./\.\./textures/\w+\.png$")
        self.assertTrue((glb.parent / uri).is_file())

    def test_the_parts_of_a_goldsrc_model_are_passed_over(self):
        def goldsrc(bones):
            return struct.pack("<4sI132xI36xI60x", b"IDST", 10, bones, 1)
        files = {"m/man.mdl": goldsrc(1), "m/manT.mdl": goldsrc(0), "m/man01.mdl": b"IDSQ" + bytes(72),
                 "m/cat.mdl": goldsrc(1), "m/man02.mdl": self.packed[f"{BELL}.mdl"], ".campaign/x.mdl": b""}
        for name, content in files.items():
            self.write(f"game/{name}", content)
        self.write("a.vpk", vpk({name.lower(): content for name, content in files.items()}))
        for source, prefix in (("game", "game/"), ("a.vpk", "a.vpk:")):
            self.assertEqual(self.listed(source, "--kinds", "models"),
                             [f"{prefix}m/{name}.mdl" for name in ("cat", "man", "man02")])

    def test_a_bad_file_costs_only_itself(self):
        self.write("in/a/good.vtf", vtf(mips=2))
        self.write("in/a/bad.vtf", vtf()[:90])
        result = self.export("in", "--kinds", "textures", "--texture-mip", 1, "--texture-format", "jpeg")
        self.assertEqual(statuses(result), {"a/good.vtf": "converted", "a/bad.vtf": "failed"})
        self.assertIn("1 of 2 textures failed", result.stderr)
        self.assertEqual([path.name for path in (self.folder / "out/a").iterdir()], ["good.jpg"])

    def test_what_is_refused_before_any_work(self):
        for name in ("in/x.mdl", "in/x.md2", "in/x.vtf"):
            self.write(name, "")
        for arguments, saying in (("in --out-dir out", "no map was found in in; --kinds"),
                                  ("in --out-dir out --kinds sounds", '--kinds takes .* not "sounds"'),
                                  ("in --out-dir out --kinds models", "two models would be written to x.glb"),
                                  ("in --out-dir out --kinds models --texture-mip 1", "--kinds textures"),
                                  ("in/x.vtf --kinds textures", "--kinds needs --out-dir")):
            with self.subTest(arguments):
                self.refuse(*arguments.split(), saying=saying)
