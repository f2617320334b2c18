"""Blender imports the showcase maps."""
# CTest labels: converted recheck
import shutil
import subprocess
import unittest

from support.converter import TIMEOUT_SECONDS, ConverterTest
from support.corpus import MAPS, CorpusMap
from support.places import needs
from support.scene import SHOWCASE, SceneGlb, game_flags

# Blender exits with 0 whatever happens, so the script reports what it got.
IMPORT = """
import bpy, json, numpy, pathlib
numpy.bool = bool  # version 3.4's importer needs it
counts = {}
for file in pathlib.Path().glob("*.glb"):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(file))
    counts[file.stem] = sum(each.type == "MESH" for each in bpy.data.objects)
pathlib.Path("counts.json").write_text(json.dumps(counts))
"""


@needs(MAPS)
@unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
class Blender(ConverterTest):
    def test_every_mesh_node_becomes_an_object(self):
        expected = {}
        for each in map(CorpusMap, SHOWCASE):
            self.succeed(each.bsp, *game_flags(each))
            nodes = SceneGlb(self.folder / f"{each.name}.glb").json["nodes"]
            expected[each.name] = sum("mesh" in node for node in nodes)
        # Blender takes the first python3 on PATH for its own, and only the system's has its modules.
        result = subprocess.run([shutil.which("blender"), "--background", "--factory-startup", "--python-expr", IMPORT],
                                cwd=self.folder, env={"PATH": "/usr/bin:/bin", "HOME": str(self.folder)},
                                capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False)
        self.assertIn("counts.json", self.names(), result.stderr)
        self.assertEqual(self.json("counts.json"), expected)
