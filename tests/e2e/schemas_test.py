"""The schemas describe the demo map's output, and refuse what differs from it."""
import jsonschema

from support.compare import without
from support.converter import EVERY_OUTPUT, ConverterTest, parse_json, read_json
from support.schemas import SCHEMAS, SIDECARS, violations


class Schemas(ConverterTest):
    def test_each_is_a_valid_schema(self):
        for path in SCHEMAS.glob("*.json"):
            jsonschema.Draft202012Validator.check_schema(read_json(path))

    def test_output_fits_and_altered_output_does_not(self):
        documents = {"report": self.convert(*EVERY_OUTPUT, "--json"),
                     "statistics": self.convert("--out", "other.glb"),
                     "build-metadata": parse_json(self.succeed("--version-json").stdout),
                     **{name: self.json(f"map.{name}.json") for name in SIDECARS}}
        for name, document in documents.items():
            with self.subTest(name):
                self.assertEqual(violations(name, document), [])
                self.assertEqual(violations(name, {**document, "added": 1}, allow_added_keys=True), [])
                for key in document:
                    self.assertTrue(violations(name, without(document, key)), key)
                    self.assertTrue(violations(name, {**document, key: [[0.5]]}), key)

    def test_each_bare_group_of_statistics_fits(self):
        for arguments in (["--entities-out", "a"], ["--collision-out", "a"],
                          ["--physics-manifest", "a", "--physics-binary", "b"]):
            self.assertEqual(violations("statistics", self.convert(*arguments)), [])

    def test_the_mount_plan_is_closed(self):
        mount = {"id": "tf", "kind": "vpk", "path": "tf2_misc_dir.vpk"}
        self.assertEqual(violations("mount-plan", {"schemaVersion": 1, "mounts": [mount]}), [])
        for change in ({"id": "a b"}, {"kind": "zip"}, {"order": 1}):
            plan = {"schemaVersion": 1, "mounts": [{**mount, **change}]}
            self.assertTrue(violations("mount-plan", plan, allow_added_keys=True), change)
