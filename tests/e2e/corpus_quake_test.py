"""Every compiled Quake-family map of the corpus."""
# CTest labels: recheck
from support.converter import ConverterTest, parse_json
from support.glb import Glb
from support.places import CORPUS, needs
from support.validator import findings

QUAKE = CORPUS / "quake"
LIBREQUAKE = QUAKE / "librequake/lq1"


@needs(QUAKE)
class QuakeCorpus(ConverterTest):
    def test_every_map_is_valid_in_every_lighting_mode(self):
        for index, path in enumerate(sorted(QUAKE.rglob("*.bsp"))):
            for mode in ("baked", "lightmap", "dynamic", "none"):
                with self.subTest(path.name, mode=mode):
                    result = self.succeed(path, "--game", LIBREQUAKE, "--lighting", mode, "--json",
                                          "-o", f"{index}-{path.stem}-{mode}.glb")
                    codes = {warning["code"] for warning in parse_json(result.stdout)["warnings"]}
                    self.assertLessEqual(codes, {"missingTextures", "missingWads", "guessedTextureSize"})
        self.assertEqual(findings(sorted(self.folder.glob("*.glb"))), {})

    def test_librequake_lacks_nothing_and_threads_change_no_byte(self):
        for path in sorted(LIBREQUAKE.glob("maps/*.bsp")):
            for jobs in (1, 3):
                self.succeed(path, "--strict", "--jobs", jobs, "-o", f"{jobs}.glb")
            self.assertEqual(self.read("1.glb"), self.read("3.glb"))

    def test_quake_2_has_the_colliders_of_its_source(self):
        def boxes(path):
            self.succeed(path, "--collision-meshes", "--units", "source", "-o", "map.glb")
            glb = Glb(self.folder / "map.glb")
            hulls = [glb.attribute(glb.json["meshes"][node["mesh"]]["primitives"][0], "POSITION").round(1)
                     for node in glb.json["nodes"] if node["name"].endswith("-convcolonly")]
            return sorted((*hull.min(axis=0), *hull.max(axis=0)) for hull in hulls)

        source = boxes(QUAKE / "bsp_tool/mapsrc/TrenchBroom/Quake 2/mp_lobby.map")
        self.assertTrue(source)
        self.assertEqual(boxes(QUAKE / "bsp_tool/maps/Quake 2/mp_lobby.bsp"), source)
        # The QBSP is the same level, with one brush fewer in its lump.
        wide, narrow = (set(boxes(QUAKE / f"qbsp-crate/example-{name}.bsp")) for name in ("qbism", "quake2"))
        self.assertEqual((len(wide - narrow), len(narrow - wide)), (0, 1))
