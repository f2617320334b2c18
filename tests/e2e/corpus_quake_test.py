"""Every compiled Quake-family map of the corpus."""
# CTest labels: recheck
import shutil
import subprocess
import unittest

from support.converter import ConverterTest, parse_json
from support.obj import Obj
from support.places import CORPUS, needs
from support.validator import findings

QUAKE = CORPUS / "quake"
LIBREQUAKE = QUAKE / "librequake/lq1"
COUNT_IN_BLENDER = """
import bpy
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath="map.obj")
print("read", sum(len(mesh.polygons) for mesh in bpy.data.meshes), all(each.size[0] for each in bpy.data.images))
"""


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

    @unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
    def test_blender_reads_the_obj(self):
        self.succeed(LIBREQUAKE / "maps/lqdm8.bsp", "-o", "map.obj")
        blender = subprocess.run(["blender", "--background", "--python-expr", COUNT_IN_BLENDER], cwd=self.folder,
                                 capture_output=True, text=True, check=True)
        triangles = sum(len(each.faces) for each in Obj(self.folder / "map.obj").objects)
        self.assertIn(f"read {triangles} True", blender.stdout)
