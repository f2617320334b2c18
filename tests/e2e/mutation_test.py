"""Seeded damage to real maps. BSP_TO_GLB_MUTATIONS is the number of mutants of each."""
# CTest labels: mutation
from support.corpus import MAPS, CorpusMap
from support.mutation import SEEDS, MutationTest
from support.places import CORPUS, needs
from support.validator import VALIDATOR


@needs(MAPS, VALIDATOR)
class Mutations(MutationTest):
    def test_terrain_and_overlays(self):
        self.survive(CorpusMap("bsp_tool_test2").packed, SEEDS)

    def test_a_3d_skybox(self):
        self.survive(CorpusMap("celeste_moonroom").packed, SEEDS)

    def test_strata(self):
        self.survive(CorpusMap("mp_lobby").packed, SEEDS)

    def test_a_small_game_map(self):
        self.survive(CorpusMap("ar_fy_funtimes").packed, SEEDS)

    def test_displacements(self):
        self.survive(CorpusMap("test_displacement_decompile").packed, SEEDS)

    def test_quake(self):
        self.survive(CORPUS / "quake/librequake/lq1/maps/b_bh25.bsp", SEEDS)

    def test_quake_2(self):
        self.survive(CORPUS / "quake/vgio/quake2/tests/test_data/test.bsp", SEEDS)

    def test_goldsrc(self):
        self.survive(CORPUS / "quake/trenchbroom/LoadBspModel/hl.bsp", SEEDS)

    def test_a_vmf(self):
        self.survive(CORPUS / "vmf/godotvmf/examples/displacement.vmf", SEEDS)

    def test_a_map(self):
        self.survive(CORPUS / "quake/ericw-tools/qbspfeatures.map", SEEDS)
