"""--contract head: version 2 of the texture package, and the longer material manifest."""
from support.campaign import CampaignTest
from support.converter import parse_json
from support.glb import read_image
from support.places import DEMO
from support.schemas import violations
from support.textures import A8, UV88, colour_of, vtf

ROOF = "materials/demo/roof"
OUTPUTS = ["--out", "map.glb", "--material-manifest", "materials.json", "--texture-output", "png",
           "--texture-manifest", "textures.json"]


class HeadContract(CampaignTest):
    def export_roof(self, material, *flags, **files):
        """Gives the roof's entry in the material manifest, and the texture sources by file name."""
        packed = {f"materials/{name.replace('_', '.')}": content for name, content in files.items()}
        self.write("map.bsp", self.demo.with_packed_files({**self.packed, f"{ROOF}.vmt": material.encode(), **packed}))
        self.convert(*OUTPUTS, "--contract", "head", *flags, bsp="map.bsp")
        materials, textures = self.json("materials.json"), self.json("textures.json")
        self.assertEqual(violations("materials", materials) + violations("textures", textures), [])
        [roof] = [each for each in materials["materials"] if each["name"].lower() == "demo/roof"]
        return roof, {source["lookupPath"].split("/")[-1]: source for source in textures["sources"]}

    def colour(self, output):
        return tuple(read_image(self.folder / "png" / output["fileName"])[0, 0])

    def test_the_default_is_the_released_contract(self):
        self.convert(*OUTPUTS)
        self.assertEqual(self.json("textures.json")["version"], 1)
        self.assertNotIn(b"proxyDefinitions", self.read("materials.json"))
        self.refuse("--bsp", DEMO, *OUTPUTS, "--texture-slice", 1, saying="--texture-slice needs --contract head")
        for flags, version in (([], 1), (["--contract", "head"], 2)):
            metadata = parse_json(self.succeed("--version-json", *flags).stdout)
            self.assertEqual(metadata["components"]["materialTextures"], version)
            self.assertEqual(violations("build-metadata", metadata), [])

    def test_roles_includes_and_proxies(self):
        base = b"""VertexLitGeneric { $wrinkle w $normalmap n $detail 0.5 $iris $other $envmap editor/cubemap
                   $basetexture _rt_camera Proxies { Sine { sineMax 1 resultVar $alpha } } }"""
        roof, _ = self.export_roof("patch { include materials/Base.vmt replace { Proxies { Sine { sinemax 2 } } } }",
                                   base_vmt=base)
        self.assertEqual([each["lookupPath"] for each in roof["dependencies"]], ["materials/Base.vmt"])
        self.assertEqual([(each["role"], each["parameter"], each["semantic"], each.get("builtInBinding"))
                          for each in roof["textures"]],
                         [("baseTexture", "$basetexture", "color", "renderTarget"),
                          ("bumpMap", "$normalmap", "normal", None), ("normalMap", "$normalmap", "normal", None),
                          ("envMap", "$envmap", "environment", "environmentLookup"),
                          ("wrinkle", "$wrinkle", "normal", None)])
        self.assertEqual(list(roof["metadata"]["textures"]), ["baseTexture", "bumpMap", "normalMap", "envMap"])
        self.assertEqual(roof["metadata"]["proxyDefinitions"], [{"name": "Sine", "parameters": [
            {"key": "sineMax", "value": "2"}, {"key": "resultVar", "value": "$alpha"}]}])
        paths = [each["path"].lower() for each in self.json("materials.json")["embeddedResources"]]
        self.assertEqual(paths, sorted(paths))

    def test_every_image_is_written_and_the_selection_names_some(self):
        _, sources = self.export_roof("x { $basetexture a }", "--texture-slice", 1,
                                      a_vtf=vtf(mips=2, frames=2, depth=2, inline=((b"CRC", 7),)))
        source = sources["a.vtf"]
        self.assertEqual([(each["frame"], each["mip"], each["slice"], self.colour(each["output"]))
                          for each in source["strictSubresourceOutputs"]],
                         [(frame, mip, layer, colour_of(mip, frame, 0, layer))
                          for frame in (0, 1) for mip, layer in ((0, 0), (0, 1), (1, 0))])
        self.assertEqual([self.colour(each) for each in (source["output"], *source["frameOutputs"])],
                         [colour_of(frame=frame, depth=1) for frame in (0, 0, 1)])
        self.assertEqual(source["metadata"]["resources"],
                         [{"tag": "0x300000", "flags": 0, "inline": False, "offset": 96},
                          {"tag": "CRC", "flags": 2, "inline": True, "inlineData": 7}])
        self.assertEqual(sources.pop("plaster.vtf")["status"], "invalid")  # it has one slice

    def test_its_channels_and_its_stricter_limits(self):
        _, sources = self.export_roof(
            "x { $basetexture a $detail b $iris c $masks1 d }", a_vtf=vtf(pixel_format=A8),
            b_vtf=vtf(pixel_format=UV88), c_vtf=vtf(side=1, frames=257), d_vtf=vtf(inline=((b"LOD", 0), (b"CRC", 0))))
        self.assertEqual(self.colour(sources["a.vtf"]["output"]), (10, 10, 10, 10))
        self.assertEqual(self.colour(sources["b.vtf"]["output"]), (10, 20, 0, 0))
        self.assertEqual([sources[name]["status"] for name in ("c.vtf", "d.vtf")], ["unsupported", "invalid"])
        self.assertEqual({each["fileName"] for each in self.json("textures.json")["outputs"]},
                         {path.name for path in (self.folder / "png").iterdir()})
