"""The scene preset's structure and flags, on the demo map."""
# CTest labels: threads
import numpy as np

from support.bsp import LIGHTING, LIGHTING_HDR, PAKFILE, WORLD_LIGHTS, WORLD_LIGHTS_HDR, Bsp
from support.converter import ConverterTest, parse_json
from support.glb import read_image
from support.places import DEMO
from support.scene import SceneGlb
from support.schemas import violations


class Scene(ConverterTest):
    def scene(self, *arguments, source=DEMO):
        self.succeed(source, "-o", "map.glb", *arguments)
        return SceneGlb(self.folder / "map.glb")

    def images(self, glb):
        return [glb.view(image["bufferView"]) for image in glb.json["images"]]

    def test_a_bare_map_gives_its_name_here_and_a_summary(self):
        result = self.succeed(DEMO, "--strict")
        self.assertEqual((self.names(), result.stderr), ({"demo.glb"}, ""))
        self.assertRegex(result.stdout, r"\AWrote demo.glb .*\n.* triangles")
        self.assertEqual(self.succeed(DEMO, "--quiet").stdout, "")

    def test_the_preset_is_the_same_in_both_forms(self):
        self.scene()
        self.succeed("--bsp", DEMO, "--out", "other.glb", "--preset", "scene")
        self.assertTrue(self.read("map.glb") == self.read("other.glb"))

    def test_nodes_are_grouped_and_tell_what_they_were(self):
        glb = self.scene()
        self.assertLessEqual({"world", "entities", "props", "sky", "camera"}, set(glb.roots()))
        self.assertEqual([scene["name"] for scene in glb.json["scenes"]], ["map", "hidden"])
        shown, hidden = ({node["extras"].get("classname"): node for node in glb.nodes(scene)}
                         for scene in (0, 1))
        self.assertIn({"key": "classname", "value": "func_door"}, shown["func_door"]["extras"]["keyValues"])
        self.assertGreater(shown["func_door"]["extras"]["bspModelIndex"], 0)
        self.assertIn("camera", shown["info_player_start"])
        self.assertIn("func_brush", hidden)
        self.assertEqual([name for name in shown if name and name.startswith("trigger_")], [])
        self.assertEqual(len(set(self.images(glb))), len(glb.json["images"]))

    def test_no_hidden_leaves_out_only_the_second_scene(self):
        whole, shown = self.scene(), self.scene("--no-hidden")
        self.assertEqual([scene["name"] for scene in shown.json["scenes"]], ["map"])
        self.assertEqual([node["name"] for node in shown.nodes(0)], [node["name"] for node in whole.nodes(0)])
        self.assertLess(len(shown.json["meshes"]), len(whole.json["meshes"]))

    def test_missing_assets_earn_advice_that_fits_the_game_given(self):
        self.write("bare.bsp", Bsp(DEMO).with_packed_files({}))
        self.write("wrong/readme.txt", "")
        self.write("other/materials/unused.vmt", "")
        for game, advice in [([], "Supply them with --game"), (["--game", "wrong"], "has no gameinfo.txt"),
                             (["--game", "other"], "Add a --game")]:
            with self.subTest(game):
                self.assertIn(advice, self.succeed("bare.bsp", "--lighting", "none", *game).stdout)

    def test_units(self):
        def extent(glb):
            first = glb.primitives_of(glb.roots()["world"])[0]
            return np.ptp(glb.attribute(first, "POSITION"), axis=0)
        np.testing.assert_allclose(extent(self.scene()), extent(self.scene("--units", "source")) * 0.0254, 1e-5)

    def test_each_lighting_mode(self):
        for mode, attributes, extensions in [
                ("baked", {"COLOR_0"}, {"KHR_materials_unlit"}),
                ("lightmap", {"TEXCOORD_1"}, {"KHR_materials_unlit", "MOZ_lightmap"}),
                ("dynamic", set(), {"KHR_materials_unlit", "KHR_lights_punctual"}),
                ("none", set(), {"KHR_materials_unlit"})]:
            glb = self.scene("--lighting", mode)
            wall = glb.primitives_of(glb.roots()["world"])[0]
            self.assertEqual(set(wall["attributes"]) - {"POSITION", "NORMAL", "TEXCOORD_0"}, attributes)
            ripples = {"KHR_animation_pointer", "KHR_texture_transform"}
            self.assertEqual(set(glb.json["extensionsUsed"]) - ripples, extensions)
            self.assertEqual(any("normalTexture" in each for each in glb.json["materials"]), mode != "baked")

    def test_a_map_that_was_baked_without_lights_is_at_full_brightness(self):
        demo = Bsp(DEMO)

        def converted(lumps):
            self.scene(source=self.write("a.bsp", demo.with_lumps(lumps)))
            return self.read("map.glb")

        no_lights = {WORLD_LIGHTS: b"", WORLD_LIGHTS_HDR: b""}
        unlit = converted({LIGHTING: b"", LIGHTING_HDR: b""})
        for sample in (bytes(4), b"\xcc\xcc\xcc\xf5"):
            black = {lump: sample * (len(demo.lump(lump)) // 4) for lump in (LIGHTING, LIGHTING_HDR)}
            self.assertTrue(converted(black | no_lights) == unlit)
            self.assertFalse(converted(black) == unlit, "a dark map with lights stays dark")
        self.assertFalse(converted(no_lights) == unlit, "light that was baked is kept")

    def test_exposure_scales_the_shadows(self):
        def shade(exposure):
            glb = self.scene("--exposure", exposure)
            return glb.light(glb.primitives_of(glb.roots()["props"])[0]).min()
        self.assertAlmostEqual(shade(0.5) / shade(0.25), 2, delta=0.05)

    def test_placements_share_geometry(self):
        glb = self.scene()
        placed = glb.primitives_of(glb.roots()["props"])
        self.assertLess(len({each["attributes"]["POSITION"] for each in placed}), len(placed) / 2)

    def test_props_and_sky_can_be_left_out(self):
        self.assertEqual({"props", "sky"} & set(self.scene("--no-props", "--no-sky").roots()), set())

    def test_texture_size_and_format(self):
        images = self.images(self.scene("--max-texture-size", 16, "--texture-format", "jpeg"))
        self.assertEqual(max(max(read_image(image).shape[:2]) for image in images), 16)
        for image in images:
            self.assertEqual(image.startswith(b"\xff\xd8"), read_image(image)[..., 3].min() == 255)

    def test_chunks_are_regions_with_clusters(self):
        whole = self.scene()
        glb = self.scene("--chunks", 6, "--visibility-out", "visibility.json")
        regions = [node["mesh"] for node in glb.under(glb.roots()["world"]) if "mesh" in node]
        self.assertEqual((len(regions), glb.triangle_count()), (6, whole.triangle_count()))
        sidecar = self.json("visibility.json")
        clusters = np.reshape(sidecar["chunkClusterWords"], (-1, sidecar["clusterWordCount"]))
        self.assertEqual(violations("visibility", sidecar), [])
        for chunk, primitive in zip(sidecar["chunks"], glb.primitives(), strict=True):
            self.assertEqual(primitive["extras"]["visibilityChunkIndex"], chunk["index"])
            self.assertEqual(chunk["staticPvs"], chunk["meshIndex"] in regions)
            self.assertEqual(clusters[chunk["index"]].any(), chunk["staticPvs"])

    def test_sidecars_are_the_same_in_both_presets(self):
        self.succeed(DEMO, "-o", "scene/map.glb", "--sidecars")
        self.convert("--out", "data/map.glb", "--sidecars")
        differing = {file.name for file in (self.folder / "data").iterdir()
                     if file.read_bytes() != self.read(f"scene/{file.name}")}
        self.assertEqual(differing, {"map.glb", "map.visibility.json"})

    def test_without_its_files_a_map_keeps_its_colours_and_says_what_is_missing(self):
        bare = self.write("bare.bsp", Bsp(DEMO).with_lumps({PAKFILE: b""}))
        self.assertRegex(self.succeed(bare).stdout, r"Missing: \d+ materials, \d+ models.*\n.*--game")
        self.refuse(bare, "--strict", saying="not found")
        report = parse_json(self.succeed(bare, "--json").stdout)
        self.assertEqual(violations("report", report), [])
        self.assertEqual({asset["kind"] for asset in report["missingAssets"]}, {"material", "model"})
        glb = SceneGlb(self.folder / "bare.glb")
        self.assertEqual([image["name"] for image in glb.json["images"]], ["sky gradient"])
        colours = {tuple(each["pbrMetallicRoughness"]["baseColorFactor"]) for each in glb.json["materials"]}
        self.assertGreater(len(colours), 5)
        props = list(glb.under(glb.roots()["props"]))[1:]
        self.assertTrue(props and all("mesh" not in node and node["extras"]["modelPath"] for node in props))

    def test_the_game_is_found_above_the_map(self):
        files = Bsp(DEMO).packed_files()
        for name, content in files.items():
            self.write(f"mod/{name}", content)
        self.write("mod/gameinfo.txt", "GameInfo { game Demo FileSystem { SearchPaths { game |gameinfo_path|. } } }")
        light = {name: content for name, content in files.items() if name.endswith(".vhv")}
        source = self.write("mod/download/maps/demo.bsp", Bsp(DEMO).with_packed_files(light))
        self.assertIn("Mounted: Demo", self.succeed(source, "--strict").stdout)
        self.scene()
        self.assertTrue(self.read("demo.glb") == self.read("map.glb"))

    def test_flags_that_do_not_fit_are_refused(self):
        self.refuse("--bsp", DEMO, "--out", "map.glb", "--no-sky", saying="--no-sky needs --preset scene")
        self.refuse(DEMO, "--lighting", "bright", saying="baked|lightmap")
        self.refuse(DEMO, "--exposure", "nan", saying="--exposure")
        self.refuse(DEMO, "--game", "nowhere", saying="nowhere")
