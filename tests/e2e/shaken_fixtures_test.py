"""Every prefix and seeded mutations of our fixtures go through each fuzz target."""
# CTest labels: mutation
import json

from support.converter import ConverterTest, succeed
from support.places import BINARY, needs
from support.seeds import TARGET_ENVIRONMENT, TARGETS, write_seeds
from support.validator import VALIDATOR, breaches, findings

MUTATIONS = {"pipeline": 400, "source_model": 400}
# The products target chooses among this many by the size of its input.
PRODUCTS = 6


class Shaking(ConverterTest):
    def shake(self, target, mutations, files):
        printed = succeed(target, mutations, self.folder, *files,
                          program=BINARY.with_name("shake"), env=TARGET_ENVIRONMENT)
        return [json.loads(line) for line in printed.stdout.splitlines()]

    def shake_seeds(self, target):
        seeds = sorted((self.folder / "seeds" / target).iterdir())
        mutations = MUTATIONS.get(target, 2000)
        accepted = dict(zip((seed.name for seed in seeds), self.shake(target, mutations, seeds)))
        self.assertEqual([name for name, count in accepted.items() if not count["whole"]], [])
        total = sum(count["mutations"] for count in accepted.values())
        # Like the compilers, the reader of .rad files passes over any line that it cannot use.
        if target != "texture_lights":
            self.assertTrue(0 < total < mutations * len(seeds), "the mutations test only one outcome")

    def test_the_parsers(self):
        write_seeds(self.folder / "seeds")
        for target in set(TARGETS) - {"pipeline", "products"}:
            with self.subTest(target):
                self.shake_seeds(target)

    def test_each_seed_gives_each_product(self):
        """mutation_test.py damages the maps that products are made of."""
        write_seeds(self.folder / "seeds")
        padded = [self.write(f"{seed.name}-{length}", seed.read_bytes() + b"\n" * length)
                  for seed in (self.folder / "seeds/products").iterdir() for length in range(PRODUCTS)]
        counts = self.shake("products", 0, padded)
        self.assertEqual([file.name for file, count in zip(padded, counts, strict=True) if not count["whole"]], [])

    @needs(VALIDATOR)
    def test_the_pipeline(self):
        write_seeds(self.folder / "seeds")
        self.shake_seeds("pipeline")
        accepted = list(self.folder.glob("*.glb"))
        self.assertGreater(len(accepted), 100)
        self.assertEqual(findings(accepted), {})

    def test_the_checker_sees_each_kind_of_breach(self):
        write_seeds(self.folder / "seeds")
        self.succeed("--bsp", "seeds/pipeline/strata", "--out", "good.glb")
        good = self.read("good.glb")
        self.assertEqual(breaches([self.folder / "good.glb"]), "")
        up = b"\0\0\0\0\0\0\x80\x3f\0\0\0\x80"
        for breach, content in [("not of unit length", good.replace(up, bytes(12))),
                                ("not finite", good.replace(up, b"\xff" * 12)),
                                ("no whole triangles", good.replace(b'"count":6,', b'"count":0,')),
                                ("not a whole GLB", good[:-4])]:
            with self.subTest(breach):
                self.assertIn(breach, breaches([self.write("bad.glb", content)]))
        self.assertIn("not JSON", breaches([self.write("bad.json", '{"a": NaN}')]))
