"""Loose textures, materials, archives and physics files, ours and the corpus's, through the binary."""
import hashlib
import json
import struct

from support.bsp import Bsp
from support.campaign import vpk
from support.converter import ConverterTest
from support.places import BINARY, DEMO
from support.samples import corpus_files, demo_files, physics_files


class Materials(ConverterTest):
    def test_every_texture_decodes(self):
        demo = Bsp(DEMO)
        material = b'LightmappedGeneric { $basetexture "sample" }'
        for path in demo_files(self.folder, ".vtf") + corpus_files("vtf/*.vtf"):
            with self.subTest(path.name):
                self.write("map.bsp", demo.with_packed_files(
                    {"materials/demo/roof.vmt": material, "materials/sample.vtf": path.read_bytes()}))
                self.convert("--out", "map.glb", "--texture-output", "t", "--texture-manifest", "t.json",
                             bsp="map.bsp")
                source, = self.json("t.json")["sources"]
                self.assertEqual(source["status"], "decoded", source.get("error"))
                self.assertEqual((source["output"]["width"], source["output"]["height"]),
                                 struct.unpack_from("<2H", path.read_bytes(), 16))

    def test_every_material_is_read_unless_it_patches_an_absent_one(self):
        demo = Bsp(DEMO)
        for path in demo_files(self.folder, ".vmt") + corpus_files("vmt/*.vmt"):
            with self.subTest(path.name):
                self.write("map.bsp", demo.with_packed_files({"materials/demo/roof.vmt": path.read_bytes()}))
                self.convert("--out", "map.glb", "--material-manifest", "m.json", bsp="map.bsp")
                manifest = self.json("m.json")
                roof, = (each for each in manifest["materials"] if each["name"] == "demo/roof")
                lacks_include = any((each["referencedBy"], each["role"]) == ("demo/roof", "materialDefinition")
                                    for each in manifest["unresolvedAssets"])
                is_patch = b'"include"' in path.read_bytes().lower()
                self.assertEqual(("metadata" in roof, lacks_include), (not is_patch, is_patch))

    def test_every_vpk_mounts(self):
        archives = [self.write("demo.vpk", vpk(Bsp(DEMO).packed_files())),
                    *corpus_files("vpk/*.vpk"), *corpus_files("vpk/*/*_dir.vpk")]
        self.write("plan.json", json.dumps({"schemaVersion": 1, "mounts": [
            {"id": f"vpk{index}", "kind": "vpk", "path": str(path)} for index, path in enumerate(archives)]}))
        report = self.convert("--out", "map.glb", "--material-mount-plan", "plan.json", "--json")
        self.assertEqual(len(report["mounts"]), len(archives))


class DecodePhy(ConverterTest):
    def setUp(self):
        super().setUp()
        self.files = physics_files(self.folder, "**/*.phy")
        self.arguments = ["--input", self.files[0], "--out", "out.json"]

    def test_every_file_decodes_and_its_binary_agrees(self):
        for path in self.files:
            with self.subTest(path.name):
                result = self.succeed("decode-phy", "--input", path, "--out", "a.json", "--binary-out", "a.bin")
                self.assertEqual(result.stdout + result.stderr, "")
                report, binary = self.json("a.json"), self.read("a.bin")
                solids = report["decoded"]["solids"]
                self.assertEqual([solid["status"] for solid in solids],
                                 [{"status": "decoded"}] * struct.unpack_from("<i", path.read_bytes(), 8)[0])
                self.assertEqual(report["binary"]["sha256"], hashlib.sha256(binary).hexdigest())
                convexes = [convex for solid in solids for convex in solid["convexes"]]
                counts = [sum(len(convex[key]) for convex in convexes) for key in ("vertices", "faces")]
                self.assertEqual(struct.unpack_from("<4I", binary, 20), (len(solids), len(convexes), *counts))

    def test_the_name_of_the_binary_selects_the_command(self):
        self.succeed("decode-phy", *self.arguments)
        self.assertNotIn("binary", self.json("out.json"))
        (self.folder / "decode-phy").symlink_to(BINARY)
        self.succeed(*self.arguments, "--out", "named.json", program=self.folder / "decode-phy")
        self.assertEqual(self.read("named.json"), self.read("out.json"))

    def test_failures(self):
        self.write("cut.phy", self.files[0].read_bytes()[:100])
        self.refuse("decode-phy", *self.arguments, "--input", "cut.phy", saying="cut.phy")
        self.refuse("decode-phy", "--input", "cut.phy", "--out", "cut.phy", saying="input")
        self.refuse("decode-phy", *self.arguments[:2], saying="--out")
        self.refuse("decode-phy", *self.arguments[2:], saying="--input")
        self.refuse("decode-phy", *self.arguments, "--version", saying="--version")
