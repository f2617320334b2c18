"""The schemas describe what real maps and models give."""
# CTest labels: converted recheck
from support.converter import ConverterTest, read_json
from support.corpus import all_maps
from support.samples import physics_files
from support.schemas import SIDECARS, violations


class CorpusSchemas(ConverterTest):
    maxDiff = None

    def test_sidecars_and_statistics(self):
        for each in all_maps():
            with self.subTest(each.name):
                found = violations("statistics", read_json(each.results / "statistics.json"))
                for name in SIDECARS:
                    found += violations(name, each.sidecar(name))
                self.assertEqual(found[:5], [])

    def test_decoded_physics_files(self):
        for path in physics_files(self.folder, "models/*.phy"):
            for binary in ([], ["--binary-out", "a.bin"]):
                self.succeed("decode-phy", "--input", path, "--out", "a.json", *binary)
                self.assertEqual(violations("phy", self.json("a.json")), [], path)
