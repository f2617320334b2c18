"""Seeded damage to the demo map. mutation_test.py does the same to real maps, and needs the corpus."""
# CTest labels: mutation
from support.mutation import MutationTest
from support.places import DEMO, needs
from support.validator import VALIDATOR


@needs(VALIDATOR)
class DamagedDemo(MutationTest):
    def test_it_is_refused_cleanly_or_gives_valid_gltf(self):
        self.survive(DEMO, range(20))
