"""The corpus's models of Quake, Quake II and GoldSrc, on their own and in maps."""
# CTest labels: recheck
import subprocess
import sys

import numpy as np

from support.converter import ConverterTest, read_json
from support.places import AUDITOR, CORPUS, needs
from support.scene import SceneGlb
from support.validator import findings

MOTION = CORPUS / "motion"


def expected(kind):
    return [each for each in read_json(MOTION / "expected.json")[kind]
            if each["model"].startswith(("goldsrc", "quake")) and not each["model"].endswith(".spr")]


@needs(MOTION)
class QuakeModelCorpus(ConverterTest):
    def export(self, path, *arguments):
        out = self.folder / f"{path.stem}.glb"
        self.succeed(path, "--units", "source", "-o", out, *arguments)
        return SceneGlb(out)

    def test_every_model_is_valid_and_has_its_counts(self):
        for facts in expected("models"):
            with self.subTest(facts["model"]):
                glb = self.export(MOTION / facts["model"], "--strict")
                if "bones" in facts:
                    self.assertEqual(len(glb.json["skins"][0]["joints"]), facts["bones"])
                    self.assertEqual(len(glb.json["animations"]), facts["sequences"])
                    continue
                primitive, = glb.primitives()
                self.assertEqual(glb.triangle_count(), facts["triangles"])
                self.assertEqual(len(primitive.get("targets", [0])),
                                 sum(facts.get("frameGroups", [])) or facts["frames"])
                positions = glb.positions(primitive)
                np.testing.assert_allclose([positions.min(axis=0), positions.max(axis=0)],
                                           facts["firstFrameBounds"], atol=0.01)
        self.assertEqual(findings(sorted(self.folder.glob("*.glb"))), {})

    @needs(AUDITOR)
    def test_sequences_agree_with_their_sources(self):
        for check in expected("checks"):
            with self.subTest(check["sequence"]):
                path = MOTION / check["model"]
                self.export(path, "--sequences", check["sequence"])
                result = subprocess.run(
                    [sys.executable, "-B", AUDITOR / "smd_check.py", self.folder / f"{path.stem}.glb",
                     check["sequence"], MOTION / check["smd"], "--scale", str(check["qcScale"]),
                     "--fps", str(check["fps"]), "--min-bones", str(check["bones"])],
                    capture_output=True, encoding="utf-8", check=False)
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_maps_place_what_the_corpus_has(self):
        for path, models in {
            "nzp/common/maps/ndu.bsp": {"models/props/barrel_m.mdl", "models/props/treesl.mdl",
                                        "models/props/lamp_ndu.mdl", "models/sprites/lamp_glow2.spr"},
            "id-maps/bsp/e1m1.bsp": {"progs/dog.mdl", "maps/b_bh25.bsp"},
        }.items():
            glb = self.export(CORPUS / "quake" / path, "--game", MOTION / "quake",
                              "--game", CORPUS / "quake/librequake/lq1")
            self.assertLessEqual(models, {mesh["name"] for mesh in glb.json["meshes"]})
        self.assertEqual(findings(sorted(self.folder.glob("*.glb"))), {})
