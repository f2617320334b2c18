"""Seeded damage to maps. Set BSP_TO_GLB_MUTATIONS for more than 40 of each."""
# CTest labels: converted
import os

from support.corpus import MAPS, CorpusMap
from support.mutation import MutationTest
from support.places import DEMO, needs
from support.validator import VALIDATOR

SEEDS = range(int(os.environ.get("BSP_TO_GLB_MUTATIONS", 40)))


@needs(MAPS, VALIDATOR)
class Mutations(MutationTest):
    def test_the_demo_map(self):
        self.survive(DEMO, SEEDS)

    def test_a_map_with_terrain_and_overlays(self):
        self.survive(CorpusMap("bsp_tool_test2").bsp, SEEDS)

    def test_a_map_with_a_3d_skybox(self):
        self.survive(CorpusMap("celeste_moonroom").bsp, SEEDS)

    def test_a_strata_map(self):
        self.survive(CorpusMap("mp_lobby").bsp, SEEDS)
