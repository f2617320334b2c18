"""`info` says what a file holds, and writes nothing."""
from support.campaign import QUICK, CampaignTest, vpk
from support.converter import parse_json, run
from support.editor import solid, world
from support.glb import Glb
from support.places import DEMO
from support.quake import QuakeMap
from support.schemas import violations
from support.textures import vtf

BELL = "models/demo/bell"
ROOF, PLASTER = "materials/demo/roof.vtf", "materials/demo/plaster.vmt"


class Info(CampaignTest):
    def info(self, kind, *arguments):
        """The JSON's section for that kind. The text is then in `self.text`."""
        before = self.names()
        document = parse_json(self.succeed("info", *arguments, "--json").stdout)
        self.text = self.succeed("info", *arguments).stdout
        self.assertEqual(self.names(), before)
        self.assertEqual(violations("info", document), [])
        self.assertEqual(document["kind"], kind)
        return document[kind]

    def test_a_source_map_agrees_with_its_conversion(self):
        info = self.info("map", DEMO)
        statistics = self.convert("--out", "map.glb", "--entities-out", "entities.json")["render"]
        for name, key in (("faces", "faces"), ("displacements", "displacementFaces"), ("staticProps", "staticProps")):
            self.assertEqual(info["counts"][name], statistics[key])
        classes = [entity["classname"] for entity in self.json("entities.json")["entities"]]
        self.assertEqual({row["name"]: row["count"] for row in info["entityClasses"]},
                         {name: classes.count(name) for name in classes})
        self.assertEqual({row["path"]: row["byteLength"] for row in info["packedFiles"]},
                         {name: len(content) for name, content in self.packed.items()})
        self.assertTrue(info["light"]["lightmaps"])
        self.assertRegex(self.text, r"compiled Valve BSP.*\n(.*\n)*  Missing: +no material")

    def test_what_is_missing_until_a_game_supplies_it(self):
        names = ROOF, PLASTER, f"{BELL}.mdl"
        self.write("map.bsp", self.without(*names))
        missing = self.info("map", "map.bsp")["missingAssets"]
        self.assertEqual({asset["path"] for asset in missing}, set(names))
        self.assertEqual(missing, parse_json(self.succeed("map.bsp", *QUICK, "--json").stdout)["missingAssets"])
        self.assertIn("1 material, 1 model, 1 texture", self.text)
        self.write("pak_dir.vpk", vpk({name: self.packed[name] for name in names}))
        self.assertEqual(self.info("map", "map.bsp", "--game", "pak_dir.vpk")["missingAssets"], [])

    def test_the_likely_game_and_text_that_would_steer_a_terminal(self):
        self.write("map.bsp", self.with_entities('{ "classname" "item_teamflag" } { "classname" "a\x1b[31m" }'))
        self.assertEqual(self.info("map", "map.bsp")["likelyGame"],
                         {"name": "Team Fortress 2", "evidence": "its item_teamflag entity"})
        self.assertNotIn("\x1b", self.text)

    def test_other_maps(self):
        self.write("a.vmf", world(solid((0, 0, 0), (64, 32, 16))))
        info = self.info("map", "a.vmf")
        self.assertEqual((info["bounds"], info["counts"]["triangles"]), ({"min": [0, 0, 0], "max": [64, 32, 16]}, 12))
        self.write("b.bsp", QuakeMap().build())
        info = self.info("map", "b.bsp")
        self.assertEqual((info["bspVersion"], info["likelyGame"]["evidence"]), (29, "its format"))

    def test_an_archive_and_a_model_in_it(self):
        self.write("pak_dir.vpk", vpk({**self.packed, "maps/a.bsp": b""}))
        archive = self.info("archive", "pak_dir.vpk")
        self.assertEqual((archive["files"], archive["maps"]), (len(self.packed) + 1, ["maps/a.bsp"]))
        self.assertIn({"name": ".bsp", "count": 1}, archive["extensions"])
        model = self.info("model", f"pak_dir.vpk:{BELL}.mdl")
        report = parse_json(self.succeed(f"pak_dir.vpk:{BELL}.mdl", "--json").stdout)
        self.assertEqual(model["counts"]["triangles"], report["statistics"]["render"]["triangles"])
        materials = Glb(self.folder / "bell.glb").json["materials"]
        self.assertEqual(model["materials"], sorted(each["name"] for each in materials))

    def test_a_texture_and_a_material(self):
        self.write("materials/a.vtf", vtf(side=16, mips=3, frames=2, faces=6))
        self.assertEqual(self.info("texture", "materials/a.vtf"), {
            "version": "7.5", "width": 16, "height": 16, "slices": 1, "frames": 2, "faces": 6, "mips": 3,
            "pixelFormat": "RGBA8888", "supported": True, "flags": ["cubemap"]})
        self.assertIn("3 mips, 2 frames, 6 faces, 1 slice", self.text)
        self.write("materials/m.vmt", "Water { $basetexture a $normalmap b $fog 1 Proxies { Sine {} } }")
        material = self.info("material", "materials/m.vmt")
        self.assertEqual((material["shader"], material["textures"], material["proxies"], material["missingAssets"]),
                         ("Water", {"$basetexture": "a", "$normalmap": "b"}, ["Sine"],
                          [{"kind": "texture", "path": "materials/b.vtf"}]))

    def test_a_glb_and_a_gltf(self):
        for name in ("map.glb", "map.gltf"):
            self.succeed(DEMO, *QUICK, "-o", name)
        glb = Glb(self.folder / "map.glb")
        binary, text = self.info("gltf", "map.glb"), self.info("gltf", "map.gltf")
        self.assertEqual(binary["counts"], text["counts"])
        self.assertEqual(binary["counts"]["triangles"], sum(len(glb.triangles(each)) for each in glb.primitives()))
        self.assertEqual(binary["imageBytes"], sum(len(glb.view(each["bufferView"])) for each in glb.json["images"]))
        self.assertIn("map.bin", text["externalUris"])
        self.write("cut.glb", self.read("map.glb")[:-4])
        self.refuse("info", "cut.glb", saying="cut.glb: the file is cut short")

    def test_of_several_files_a_bad_one_costs_only_itself(self):
        self.write("a.vtf", vtf())
        result = run("info", "absent", "a.vtf", "a.vtf", "--json", cwd=self.folder)
        self.assertEqual([parse_json(line)["kind"] for line in result.stdout.splitlines()], ["texture"] * 2)
        self.assertEqual(result.returncode, 1)
        self.assertIn("1 of 3 files", result.stderr)

    def test_what_is_refused(self):
        self.write("a.gltf", '{"asset": {"version": "2.0"}, "meshes": 1}')
        self.write("notes.txt", "words")
        self.refuse("info", saying="no file was given")
        self.refuse("info", ".", saying="is a folder")
        self.refuse("info", "a.gltf", saying="not valid glTF")
        self.refuse("info", "notes.txt", saying="notes.txt: this is no")
