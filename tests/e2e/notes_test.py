"""Notes: advice that fails no run."""
from support.converter import ConverterTest, parse_json
from support.editor import solid, world
from support.places import DEMO
from support.quake import QuakeMap
from support.schemas import violations


class Notes(ConverterTest):
    def setUp(self):
        super().setUp()
        self.write("maps/quake.bsp", QuakeMap().build())
        self.write("maps/hammer.vmf", world(solid((0, 0, 0), (64, 64, 64))))
        self.write("maps/source.bsp", DEMO.read_bytes())

    def report(self, *arguments):
        report = parse_json(self.succeed(*arguments, "--json").stdout)
        self.assertEqual(violations("report", report), [])
        return report

    def test_a_flag_that_does_nothing_for_the_input_earns_a_note(self):
        for name, *flags in (("quake.bsp", "--lightmap-set", "none"), ("hammer.vmf", "--qsmat", "absent.json"),
                             ("source.bsp", "--no-csg"), ("source.bsp", "--skin", "1"),
                             ("quake.bsp", "--prop-lod", "1")):
            with self.subTest(flags):
                [note] = self.report(f"maps/{name}", *flags)["notes"]
                self.assertEqual(note["code"], "idleFlags")
                self.assertRegex(note["items"][0], f"^{flags[0]} on a ")

    def test_a_flag_that_applies_earns_none(self):
        self.assertNotIn("notes", self.report("maps/source.bsp", "--lightmap-set", "none"))

    def test_strict_ignores_a_note_and_quiet_hides_it(self):
        self.assertRegex(self.succeed(DEMO, "--no-csg", "--strict").stderr, r"\Anote: .*--no-csg.*\n\Z")
        self.assertEqual(self.succeed(DEMO, "--no-csg", "--quiet").stderr, "")

    def test_in_a_mixed_campaign_a_flag_applies_where_it_can(self):
        self.write("empty.json", '{"materials": {}}')
        result = self.succeed("maps", "--out-dir", "site", "--collision-meshes", "--qsmat", "empty.json")
        self.assertNotIn("note", result.stderr)
        self.assertEqual([b"convcolonly" in self.read(f"site/{name}.glb") for name in ("quake", "hammer", "source")],
                         [False, True, True])

    def test_the_bsp_form_reports_the_preset_that_an_editor_file_got(self):
        self.assertEqual(self.report("--bsp", "maps/hammer.vmf", "--out", "map.glb")["preset"], "scene")
        self.assertIn(b'"preset":"scene"', self.read("map.glb"))
