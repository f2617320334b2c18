"""The data preset's command line."""
# CTest labels: threads
import os
import re

from support.bsp import LIGHTING, Bsp
from support.converter import EVERY_OUTPUT, ConverterTest, parse_json, run
from support.places import DEMO

GLB = ["--out", "map.glb"]
ENTITIES = ["--entities-out", "entities.json"]
PHYSICS = ["--physics-manifest", "physics.json", "--physics-binary", "physics.bin"]
PAK = ["--pak-output", "pak", "--pak-manifest", "pak.json"]
TEXTURES = [*GLB, "--texture-output", "textures"]

# A flag, its value, and the flag without which it is refused.
NEEDS = [
    ("--physics-manifest", "a.json", "--physics-binary"), ("--physics-binary", "a.bin", "--physics-manifest"),
    ("--pak-output", "a", "--pak-manifest"), ("--pak-manifest", "a.json", "--pak-output"),
    ("--visibility-out", "a.json", "--out"), ("--props-out", "a.json", "--out"),
    ("--lightmap-atlas", "a.png", "--out"), ("--lightmap-manifest", "a.json", "--out"),
    ("--material-manifest", "a.json", "--out"), ("--material-mount-plan", "plan.json", "--out"),
    ("--texture-output", "a", "--out"), ("--decal-overlays-out", "a.json", "--out"),
    ("--texture-manifest", "a.json", "--texture-output"), ("--texture-mip", "0", "--texture-output"),
    ("--texture-frame", "0", "--texture-output"), ("--texture-face", "0", "--texture-output"),
]


class Rules(ConverterTest):
    def test_a_flag_without_the_one_it_needs_is_refused(self):
        for flag, value, needed in NEEDS:
            with self.subTest(flag):
                other_output = ENTITIES if needed == "--out" else GLB
                self.refuse("--bsp", DEMO, *other_output, flag, value, saying=f"{flag}.*{needed}")

    def test_a_map_and_an_output_are_required(self):
        self.refuse(*GLB, saying="map")
        self.refuse("--bsp", DEMO, saying="--out")
        bare = run(cwd=self.folder)
        self.assertEqual((bare.returncode, bare.stdout), (1, ""))
        self.assertIn("--help", bare.stderr)

    def test_bad_values_are_refused(self):
        for flag, value in [("--lightmap-set", "both"), ("--atlas-width", "-1"), ("--atlas-width", "wide"),
                            ("--atlas-width", 2**32), ("--texture-mip", 256), ("--texture-frame", 65536),
                            ("--texture-face", 256), ("--texture-mip", "1.5"), ("--jobs", "many")]:
            with self.subTest(flag, value=value):
                self.refuse("--bsp", DEMO, *TEXTURES, flag, value, saying=flag)

    def test_the_largest_values_are_accepted(self):
        self.convert(*TEXTURES, "--texture-manifest", "t.json", "--atlas-width", 2**32 - 1,
                     "--texture-mip", 255, "--texture-frame", 65535, "--texture-face", 255)
        self.assertEqual(self.json("t.json")["selection"], {"mip": 255, "frame": 65535, "face": 255})
        self.assertEqual({source["status"] for source in self.json("t.json")["sources"]}, {"invalid"})
        self.assertNotIn("textures", self.names())

    def test_unknown_flags_and_missing_values_are_refused(self):
        self.refuse("--bsp", DEMO, *GLB, "--colour", "red", saying="--colour")
        self.refuse("--bsp", DEMO, "--out", saying="--out needs a value")

    def test_a_slip_earns_a_hint(self):
        for slip, hint in [("--sidecar", r"did you mean --sidecars\?"), ("--gmae=tf", r"did you mean --game\?"),
                           ("--zzzzzz", "see --help"), ("web.glb", "write -o web.glb")]:
            with self.subTest(slip):
                self.refuse(DEMO, slip, saying=hint)

    def test_order_is_free_and_the_last_repeat_wins(self):
        self.succeed("--out", "first.glb", "--bsp", "absent.bsp", "--out=last.glb", "--bsp", DEMO)
        self.assertEqual(self.names(), {"last.glb"})

    def test_folders_are_made_and_files_replaced(self):
        self.write("entities.json", "stale " * 100_000)
        self.convert("-o", "a/b/map.glb", *ENTITIES)
        self.assertEqual(self.names(), {"a", "a/b", "a/b/map.glb", "entities.json"})
        self.assertEqual(self.json("entities.json")["schema"], "bsp-to-glb.entity-graph")

    def test_sidecars_lie_beside_the_glb(self):
        self.convert("--out", "web/de.mo.glb", "--sidecars")
        self.assertEqual(set(os.listdir(self.folder / "web")), {f"de.mo.{suffix}" for suffix in (
            "glb", "entities.json", "props.json", "collision.json", "physics.json", "physics.bin",
            "materials.json", "visibility.json", "lightmaps.json", "lightmap.png",
            "lightmap.bump-0.png", "lightmap.bump-1.png", "lightmap.bump-2.png")})


class Statistics(ConverterTest):
    def test_one_group_is_printed_bare(self):
        self.assertEqual(self.convert(*ENTITIES), self.json("entities.json")["inventory"])
        self.assertEqual(self.convert("--collision-out", "c.json"), self.json("c.json")["stats"])
        self.assertEqual(self.convert(*PHYSICS), self.json("physics.json")["stats"])
        self.assertGreater(self.convert(*GLB, "--props-out", "props.json")["triangles"], 0)

    def test_several_groups_are_named(self):
        self.assertEqual(self.convert(*GLB, *ENTITIES), {
            "render": self.convert(*GLB), "entityGraph": self.convert(*ENTITIES),
            "collision": None, "staticPhysics": None, "bspPak": None})

    def test_the_pakfile_is_always_named(self):
        self.assertEqual(self.convert(*PAK), {
            "render": None, "entityGraph": None, "collision": None, "staticPhysics": None,
            "bspPak": self.json("pak.json")})


class Reporting(ConverterTest):
    def unlit_run(self):
        """Arguments that earn one warning."""
        self.write("unlit.bsp", Bsp(DEMO).with_lumps({LIGHTING: b""}))
        return ["--bsp", "unlit.bsp", *GLB, "--lightmap-manifest", "lightmaps.json"]

    def test_a_clean_run_passes_strict_in_silence(self):
        self.assertEqual(self.succeed("--bsp", DEMO, *TEXTURES, *ENTITIES, "--strict").stderr, "")

    def test_strict_fails_on_a_warning(self):
        self.refuse(*self.unlit_run(), "--strict", saying="lightmap")
        self.refuse(*self.unlit_run(), "--strict", "--quiet", saying="lightmap")

    def test_quiet_drops_warnings_and_keeps_the_statistics(self):
        loud, quiet = self.succeed(*self.unlit_run()), self.succeed(*self.unlit_run(), "--quiet")
        self.assertRegex(loud.stderr, r"\Awarning: .*lightmap.*\n\Z")
        self.assertEqual((quiet.stdout, quiet.stderr), (loud.stdout, ""))

    def test_json_reports_files_warnings_and_statistics(self):
        report = parse_json(self.succeed(*self.unlit_run(), "--json").stdout)
        self.assertEqual({each["path"]: each["byteLength"] for each in report["outputs"]},
                         {name: len(self.read(name)) for name in ("map.glb", "lightmaps.json")})
        self.assertEqual([each["code"] for each in report["warnings"]], ["noLightmaps"])
        self.assertEqual(report["statistics"]["render"], parse_json(self.succeed(*self.unlit_run()).stdout))

    def test_timings_list_only_the_stages_that_ran(self):
        full = self.succeed("--bsp", DEMO, *GLB, "--timings")
        self.assertEqual(parse_json(full.stdout), self.convert(*GLB))
        self.assertRegex(full.stderr, r"(?s)triangulate +\d.*total +\d")
        entities_only = self.succeed("--bsp", DEMO, *ENTITIES, "--timings").stderr
        self.assertRegex(entities_only, r"entities +\d")
        self.assertNotRegex(entities_only, "triangulate|faces|lightmap|material")


class About(ConverterTest):
    def test_the_versions_agree(self):
        metadata = self.succeed("--version-json").stdout
        self.assertEqual(metadata.count("\n"), 1)
        version = parse_json(metadata)["version"]
        self.assertEqual(self.succeed("--version").stdout, f"bsp-to-glb {version}\n")
        self.convert(*GLB)
        self.assertIn(f'"bsp-to-glb {version}"'.encode(), self.read("map.glb"))

    def test_a_version_flag_stands_alone(self):
        for flag in ("--version", "--version-json"):
            self.refuse(flag, "--bsp", DEMO, *GLB, saying="version")

    def test_help_has_every_flag_and_examples(self):
        text = self.succeed("--help").stdout
        flags = {word for word in EVERY_OUTPUT if word.startswith("--")} | {rule[0] for rule in NEEDS} | {
            "--bsp", "--collision-out", "--entities-out", "--lightmap-set", "--atlas-width", "--lightmaps",
            "--game", "--jobs", "--strict", "--quiet", "--timings", "--json", "--version", "--version-json"}
        self.assertEqual(flags - set(re.findall(r"--[a-z-]+", text)), set())
        self.assertRegex(text, r"Examples:\n +bsp-to-glb ")
        self.assertLess(text.count("\n"), 80)
        self.assertRegex(self.succeed("--help-all").stdout, r"--atlas-width N +The widest atlas")
