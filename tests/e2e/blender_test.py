"""Blender imports the demo map and the showcase maps."""
# CTest labels: converted recheck
import shutil
import subprocess
import unittest

from support.converter import TIMEOUT_SECONDS, ConverterTest
from support.obj import Obj
from support.places import CORPUS, DEMO, HAS_CORPUS
from support.scene import SceneGlb, game_flags, showcase_maps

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
COUNT_IN_BLENDER = """
import bpy
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath="map.obj")
print("read", sum(len(mesh.polygons) for mesh in bpy.data.meshes), all(each.size[0] for each in bpy.data.images))
"""


@unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
class Blender(ConverterTest):
    def test_every_mesh_node_becomes_an_object(self):
        expected = {}
        for each in showcase_maps():
            self.succeed(each.bsp, *game_flags(each))
            nodes = SceneGlb(self.folder / f"{each.name}.glb").json["nodes"]
            expected[each.name] = sum("mesh" in node for node in nodes)
        # Blender takes the first python3 on PATH for its own, and only the system's has its modules.
        result = subprocess.run([shutil.which("blender"), "--background", "--factory-startup", "--python-expr", IMPORT],
                                cwd=self.folder, env={"PATH": "/usr/bin:/bin", "HOME": str(self.folder)},
                                capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False)
        self.assertIn("counts.json", self.names(), result.stderr)
        self.assertEqual(self.json("counts.json"), expected)

    def test_blender_reads_the_obj(self):
        for source in [DEMO, *([CORPUS / "quake/librequake/lq1/maps/lqdm8.bsp"] if HAS_CORPUS else [])]:
            self.succeed(source, "-o", "map.obj")
            blender = subprocess.run(["blender", "--background", "--python-expr", COUNT_IN_BLENDER], cwd=self.folder,
                                     capture_output=True, text=True, check=True)
            triangles = sum(len(each.faces) for each in Obj(self.folder / "map.obj").objects)
            self.assertIn(f"read {triangles} True", blender.stdout, source.name)
