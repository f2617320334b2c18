"""The corpus's Source models, against the files that they were compiled from and the Rust exporter."""
# CTest labels: recheck
import contextlib
import io
import shutil
import struct
import subprocess
import sys
import tarfile
import unittest

import numpy as np

from support.converter import TIMEOUT_SECONDS, ConverterTest, parse_json, read_json
from support.glb import Glb
from support.places import AUDITOR, CORPUS, EXPECTED, SOURCE_CORPUS, needs
from support.validator import VALIDATOR, findings

MOTION = CORPUS / "motion"
MODELS = MOTION / "source/models"
METRES = 0.0254
COUNT_IN_BLENDER = """
import bpy, numpy
numpy.bool = bool  # version 3.4's importer needs it
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath="bisounours.glb")
print("read", [len(each.bones) for each in bpy.data.armatures], len(bpy.data.actions))
"""


def expected(key):
    return [row for row in read_json(MOTION / "expected.json")[key] if row["model"].startswith("source/")]


def offsets(glb, index):
    """A morph target's accessor, which may be sparse, with a row for each vertex."""
    accessor = glb.json["accessors"][index]
    if "bufferView" in accessor:
        return glb.accessor(index)
    rows = np.zeros((accessor["count"], 3))
    if sparse := accessor.get("sparse"):
        indices = np.frombuffer(glb.view(sparse["indices"]["bufferView"]), "<u4")
        rows[indices] = np.frombuffer(glb.view(sparse["values"]["bufferView"]), "<f4").reshape(-1, 3)
    return rows


def bounds(glb, meshes):
    points = np.vstack([glb.attribute(each, "POSITION") for mesh in meshes for each in mesh["primitives"]])
    return points.min(axis=0), points.max(axis=0)


@needs(MOTION, AUDITOR)
class Models(ConverterTest):
    def model(self, path, *flags):
        out = self.folder / f"{path.stem}.glb"
        if flags or not out.exists():
            self.succeed(path, "-o", out, "--max-texture-size", 16, *flags)
        return out

    def test_clips_agree_with_their_smd_files(self):
        sys.path.insert(0, str(AUDITOR))
        import smd_check
        for row in expected("checks"):
            arguments = [self.model(MOTION / row["model"]), row["sequence"], MOTION / row["smd"],
                         "--fps", row["fps"], "--scale", METRES * row["qcScale"], "--min-bones", row["bones"],
                         "--tolerance", row["distance"] + 0.015, "--turn-tolerance", row["turn"] + 0.03]
            with self.subTest(row["smd"]), contextlib.redirect_stdout(io.StringIO()) as report:
                self.assertEqual(smd_check.main([str(each) for each in arguments]), 0, report.getvalue())

    def test_counts(self):
        # These two declare or include sequences, so they have another number of clips.
        clips = {"survivor_namvet": 7, "bliink_creep_ghost_b": 9}
        for row in expected("models"):
            path = MOTION / row["model"]
            gltf = Glb(self.model(path)).json
            variants = gltf.get("extensions", {}).get("KHR_materials_variants", {"variants": [0]})
            with self.subTest(path.stem):
                self.assertEqual(len(gltf["skins"][0]["joints"]), row["bones"])
                self.assertEqual(len(gltf["animations"]), clips.get(path.stem, row["sequences"]))
                self.assertEqual(len(variants["variants"]), row["skins"])
                self.assertEqual(sum(node["extras"].get("role") == "attachment" for node in gltf["nodes"]),
                                 row["attachments"])

    def test_flexes_reach_as_far_as_their_shapes(self):
        row, = (row for row in expected("models") if "largestFlexOffset" in row)
        glb = Glb(self.model(MOTION / row["model"], "--units", "source"))
        face, = (mesh for mesh in glb.json["meshes"] if "targetNames" in mesh["extras"])
        shapes = {name: np.vstack([offsets(glb, each["targets"][i]["POSITION"]) for each in face["primitives"]])
                  for i, name in enumerate(face["extras"]["targetNames"])}
        del row["largestFlexOffset"]["about"]
        for name, offset in row["largestFlexOffset"].items():
            halves = [name[:-3] + side for side in "LR"] if name.endswith("L/R") else [name]
            whole = sum(shapes[half] for half in halves)
            self.assertAlmostEqual(np.linalg.norm(whole, axis=1).max(), offset, delta=0.005, msg=name)

    def test_a_body_value_chooses_among_the_parts(self):
        door = MODELS / "props_c17/door01_blank_left.mdl"
        self.assertEqual(Glb(self.model(door)).primitives(), [])
        handle = Glb(self.model(door, "--body", 1))
        self.assertEqual([len(handle.triangles(each)) for each in handle.primitives()], [252])

    def test_a_broken_download_is_named(self):
        self.write("cut.mdl", (MODELS / "props_bisou/wagon.mdl").read_bytes()[:300])
        self.refuse("cut.mdl", saying="cut short, after 300 bytes")

    def test_collision_meshes_lie_on_their_models(self):
        for name in ("v44_static_fertilizer", "v44_skins_wine_barrel_static"):
            glb = Glb(self.model(SOURCE_CORPUS / f"models/{name}.mdl", "--collision-meshes"))
            drawn, *solids = glb.json["meshes"]
            np.testing.assert_allclose(bounds(glb, solids), bounds(glb, [drawn]), atol=0.05, err_msg=name)

    @needs(VALIDATOR)
    def test_every_model_validates(self):
        paths = [path for path in sorted(CORPUS.rglob("*.mdl")) if path.with_suffix(".vvd").exists()]
        self.assertGreater(len(paths), 40)
        self.assertEqual(findings(sorted({self.model(path) for path in paths})), {})

    @unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
    def test_blender_imports_the_armature_and_its_actions(self):
        self.model(MODELS / "zombie/bisounours.mdl")
        blender = subprocess.run(
            [shutil.which("blender"), "--background", "--factory-startup", "--python-expr", COUNT_IN_BLENDER],
            cwd=self.folder, env={"PATH": "/usr/bin:/bin", "HOME": str(self.folder)},
            capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False)
        self.assertIn("read [24] 21", blender.stdout, blender.stderr)


def rounded(value):
    """Without the free text of reasons, and with numbers as floats of 32 bits."""
    if isinstance(value, dict):
        return {key: "" if key == "reason" else rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [rounded(each) for each in value]
    return float(np.float32(value)) if isinstance(value, float) else value


def sorted_triangles(glb, primitive, reverse):
    """Each with all attributes of its corners, from its least corner on."""
    rows = np.hstack([glb.attribute(primitive, name).astype(float).round(3) + 0.0
                      for name in ("POSITION", "TEXCOORD_0", "JOINTS_0")]).tolist()
    corners = [[rows[i] for i in (each[::-1] if reverse else each)] for each in glb.triangles(primitive)]
    return sorted(min(each[i:] + each[:i] for i in range(3)) for each in corners)


@needs(MOTION, EXPECTED / "head/models.tar.xz")
class StudioPackage(ConverterTest):
    def flags(self, name, *more):
        path = MODELS / name
        return ["--studio-mdl", path, "--studio-vvd", path.with_suffix(".vvd"),
                "--studio-vtx", path.with_suffix(".dx90.vtx"), "--studio-source-path", f"models/{name}",
                "--studio-out", "a.glb", "--studio-manifest", "a.json", *more]

    def assert_same_glb(self, ours, theirs):
        for key in ("extras", "scenes", "materials"):
            self.assertEqual(ours.json[key], theirs.json[key])
        self.assertEqual(ours.json["asset"]["extras"], theirs.json["asset"]["extras"])
        for key in ("nodes", "meshes", "animations"):
            for a, b in zip(ours.json[key], theirs.json[key], strict=True):
                for field in ("name", "extras", "children", "mesh", "skin", "channels"):
                    self.assertEqual(a.get(field), None if b.get(field) == [] else b.get(field))
                for field in ("translation", "rotation", "matrix"):
                    np.testing.assert_allclose(a.get(field, 0), b.get(field, 0), atol=1e-5)
        for a, b in zip(ours.primitives(), theirs.primitives(), strict=True):
            self.assertEqual((a["material"], a["attributes"].keys()), (b["material"], b["attributes"].keys()))
            self.assertEqual(sorted_triangles(ours, a, False), sorted_triangles(theirs, b, True))
            tangents = ours.attribute(a, "TANGENT")
            for tangent in theirs.attribute(b, "TANGENT"):
                if np.linalg.norm(tangent[:3]) > 0.9999:
                    self.assertLess(np.abs(tangents - tangent).max(axis=1).min(), 1e-3)
            for name in ("NORMAL", "WEIGHTS_0"):
                np.testing.assert_allclose(np.sort(ours.attribute(a, name), axis=0),
                                           np.sort(theirs.attribute(b, name), axis=0), atol=1e-4)
        for a, b in zip(ours.json["animations"], theirs.json["animations"]):
            for key in ("input", "output"):
                mine, other = (np.concatenate([glb.accessor(each[key]).ravel() for each in animation["samplers"]])
                               for glb, animation in ((ours, a), (theirs, b)))
                np.testing.assert_allclose(mine, other, atol=1e-4, err_msg=a["name"])

    def test_it_is_the_rust_exporters(self):
        with tarfile.open(EXPECTED / "head/models.tar.xz") as archive:
            for member in archive:
                if member.isfile():
                    self.write(member.name, archive.extractfile(member).read())
        self.maxDiff = None
        for name in ("props_bisou/wagon.mdl", "props_c17/door01_blank_left.mdl", "andy/bartender/cat_bartender.mdl"):
            with self.subTest(name):
                summary = parse_json(self.succeed(*self.flags(name)).stdout)
                stem = f"models/{(MODELS / name).stem}"
                manifest = self.json(f"{stem}.json")
                self.assertEqual(rounded(self.json("a.json")), rounded(manifest))
                self.assert_same_glb(Glb(self.folder / "a.glb"), Glb(self.folder / f"{stem}.glb"))
                lists = ("sourceFiles", "bodyParts", "bones", "animations", "sequences", "attachments")
                self.assertEqual(summary, {key: len(manifest[key]) for key in lists} | {
                    "sourcePath": f"models/{name}", "packageContentHash": manifest["packageContentHash"],
                    "glbBytes": len(self.read("a.glb"))})

    @needs(VALIDATOR)
    def test_flexes_lods_and_an_ani_file(self):
        name = "survivors/survivor_namvet.mdl"
        self.refuse(*self.flags(name), saying="needs --studio-ani")
        self.succeed(*self.flags(name, "--studio-ani", (MODELS / name).with_suffix(".ani")))
        self.assertEqual(findings([self.folder / "a.glb"]), {})
        face = self.json("a.json")["bodyParts"][0]["models"][0]["meshLods"]
        self.assertGreater(face[-1]["lod"], 0)
        self.assertEqual(face[0]["morphTargets"][0], {
            "target": 0, "flexDescriptor": 0, "flexPair": 1, "thresholds": [0, 1, 10, 11],
            "affectedVertices": 6, "vertexAnimationType": "normal"})

    @needs(VALIDATOR)
    def test_a_sheared_attachment_gives_a_valid_node(self):
        name = "survivors/survivor_namvet.mdl"
        flags = self.flags(name, "--studio-ani", (MODELS / name).with_suffix(".ani"))
        model = bytearray((MODELS / name).read_bytes())
        first_attachment, = struct.unpack_from("<I", model, 244)
        struct.pack_into("<3f", model, first_attachment + 12, 9, 9, 9)
        self.succeed(flags[0], self.write("a.mdl", bytes(model)), *flags[2:])
        self.assertEqual(self.json("a.json")["attachments"][0]["local"][:3], [9, 9, 9])
        self.assertEqual(findings([self.folder / "a.glb"]), {})

    def test_a_skin_past_the_last_is_the_first(self):
        for skin, selected in ((1, 1), (2, 0)):
            self.succeed(*self.flags("props_bisou/wagon.mdl", "--studio-skin", skin))
            self.assertEqual(self.json("a.json")["selectedSkin"], selected)
            self.assertEqual(Glb(self.folder / "a.glb").primitives()[0]["material"], selected)

    def test_mistakes(self):
        flags = self.flags("props_bisou/wagon.mdl")
        self.refuse(*flags, "--studio-out", "b.glb", saying="--studio-out is given twice")
        self.refuse(*flags, "--no-props", saying="--no-props")
        self.refuse(*flags[:-2], saying="--studio-manifest")
        self.refuse(*flags[:2], *flags[4:], saying="both")
        self.refuse(*flags[:2], *flags[6:], saying="needs --studio-vvd")
        for path in ("wagon.mdl", "models/../a.mdl", "models//a.mdl", "models/./a.mdl", "models/a.vvd"):
            self.refuse(*flags[:7], path, *flags[8:], saying="--studio-source-path takes")
