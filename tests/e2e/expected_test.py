"""Our output against what the Rust exporter wrote for the same maps and arguments.

Each exception is named where it is made. One marked "Defect" is listed in docs/migrating.md.
"""
# CTest labels: converted
import hashlib
import itertools
import tarfile
import tempfile
import unittest
from pathlib import Path

import numpy as np

from support.bsp import TEXDATA, Bsp
from support.compare import differences, without
from support.converter import read_json, succeed
from support.corpus import MAPS, CorpusMap
from support.expected_glb import Export, glb_differences
from support.glb import read_image
from support.places import EXPECTED, needs
from support.visibility import bitsets, displacement_faces, lists


class Case:
    """One archive, unpacked, and our run with its arguments."""

    def __init__(self, archive, scratch):
        self.name = archive.name.removesuffix(".tar.xz")
        with tarfile.open(archive) as files:
            files.extractall(scratch / "theirs")
        self.theirs, self.ours = scratch / "theirs" / self.name, scratch / "ours" / self.name
        self.ours.mkdir(parents=True)
        run = read_json(self.theirs / "run.json")
        self.baseline = run["build"] == "baseline"
        plan = ["--material-mount-plan", EXPECTED.parent / run["mountPlan"]] if run["mountPlan"] else []
        result = succeed("--bsp", CorpusMap(self.name).bsp, *run["arguments"], *plan, cwd=self.ours)
        (self.ours / "stdout.json").write_text(result.stdout, encoding="utf-8")
        self.exports = Export.read(self.theirs), Export.read(self.ours)

    def both(self, name):
        return read_json(self.theirs / name), read_json(self.ours / name)


def props_outline(props):
    """The two reasons are free text."""
    return {**props, "modelResolution": without(props["modelResolution"], "reason"),
            "modelAssets": [without(asset, "unsupportedReason") for asset in props["modelAssets"]]}


def lightmaps_outline(manifest):
    """The packing is free."""
    return {**manifest, "atlas": without(manifest["atlas"], "width", "height"),
            "faces": [without(face, "atlasX", "atlasY") for face in manifest["faces"]]}


def visibility_outline(sidecar, export):
    """Chunks by their first face, as their order is free."""
    # Defect: displacements are in no leaf. visibility_test checks the leaves that we give them.
    displaced = displacement_faces(export.glb.primitives())

    def places(prefix, faces, count):
        clusters = bitsets(sidecar, f"{prefix}ClusterWords", count)
        return [None if face in displaced else {"leaves": leaves, "clusters": row.tobytes()}
                for face, leaves, row in zip(faces, lists(sidecar, f"{prefix}Leaf"), clusters, strict=True)]

    chunk_faces, world_faces = lists(sidecar, "chunkFace"), sidecar["worldFaceIndices"]
    chunk_places = places("chunk", [faces[0] for faces in chunk_faces], len(sidecar["chunks"]))
    outline = {key: value for key, value in sidecar.items() if not key.startswith(("chunk", "worldFace"))}
    if displaced:
        outline = without(outline, "relevantClusterCount", "coveredClusterCount")
    return {**outline, "worldFaceIndices": world_faces,
            "worldFaces": places("worldFace", world_faces, len(world_faces)),
            "chunks": {faces[0]: {"faces": faces, "place": place,
                                  **without(chunk, "index", "meshIndex", "primitiveIndex")}
                       for chunk, faces, place in zip(sidecar["chunks"], chunk_faces, chunk_places)}}


def textures_outline(manifest, folder):
    """Each PNG by its pixels, as its bytes, and so its name, are free."""
    def image(output):
        pixels = read_image(folder / output["fileName"])
        return {**without(output, "contentId", "fileName", "byteLength"),
                "shape": pixels.shape, "pixels": hashlib.sha256(pixels).hexdigest()}

    return {**manifest, "outputs": [image(output) for output in manifest["outputs"]],
            "sources": [{**source, "error": "error" in source,
                         "output": image(source["output"]) if "output" in source else None}
                        for source in manifest["sources"]]}


def decals_outline(sidecar):
    """Defect: no decal gets fragments. overlays_test checks ours."""
    def record_outline(record):
        found_by_clipping = ["target", "basis"] if record["kind"] == "infodecal" else []
        return without(record, "status", "reason", "fragments", "parentEntityIndex", *found_by_clipping)

    return {**without(sidecar, "coverage"), "records": list(map(record_outline, sidecar["records"])),
            "inventory": without(sidecar["inventory"], "fragments", "vertices", "triangles")}


@needs(MAPS, EXPECTED)
class Expected(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="bsp-to-glb-")
        cls.addClassCleanup(scratch.cleanup)
        cls.cases = [Case(archive, Path(scratch.name)) for archive in sorted(EXPECTED.glob("*.tar.xz"))]

    def check(self, name, find_differences):
        """Runs on each case whose archive has the file `name`."""
        cases = [case for case in self.cases if (case.theirs / name).exists()]
        self.assertTrue(cases, f"no archive has {name}")
        for case in cases:
            with self.subTest(case.name):
                self.assertEqual(list(itertools.islice(find_differences(case), 8)), [])

    def check_json(self, name, outline=lambda document: document):
        self.check(name, lambda case: differences(*map(outline, case.both(name))))

    def test_collision(self):
        self.check_json("collision.json")

    def test_entities(self):
        self.check_json("entities.json")

    def test_material_manifest(self):
        self.check_json("materials.json")

    def test_pak_manifest(self):
        self.check_json("pak.json")

    def test_decals(self):
        self.check_json("decal-overlays.json", decals_outline)

    def test_props(self):
        self.check_json("props.json", props_outline)
        self.check("props.json", lambda case: differences(
            read_json(case.ours / "props.json"), case.exports[1].glb.json["asset"]["extras"]["props"]))

    def test_physics(self):
        self.check_json("physics.json")
        for case in self.cases:
            theirs, ours = ((side / "physics.bin").read_bytes() for side in (case.theirs, case.ours))
            self.assertTrue(theirs == ours, case.name)

    def test_geometry(self):
        self.check("map.glb", lambda case: glb_differences(*case.exports, case.baseline))

    def test_glb_materials(self):
        def compare(case):
            theirs, ours = (export.glb.json["materials"] for export in case.exports)
            if not case.baseline and not (case.theirs / "decal-overlays.json").exists():
                # Head appends the materials of decals even when nobody asks for decals.
                theirs = theirs[:len(Bsp(CorpusMap(case.name).bsp).lump(TEXDATA)) // 32]
            return differences(theirs, ours)
        self.check("map.glb", compare)

    def test_lightmaps(self):
        def compare(case):
            theirs, ours = (export.lightmaps for export in case.exports)
            yield from differences(lightmaps_outline(theirs.json), lightmaps_outline(ours.json))
            for index, face in theirs.faces.items():
                if not np.array_equal(theirs.samples(face), ours.samples(ours.faces[index])):
                    yield f"face {index}: other samples"
        self.check("lightmaps.json", compare)

    def test_visibility(self):
        self.check("visibility.json", lambda case: differences(
            *map(visibility_outline, case.both("visibility.json"), case.exports)))

    def test_textures(self):
        self.check("textures/manifest.json", lambda case: differences(*map(
            textures_outline, case.both("textures/manifest.json"),
            (case.theirs / "textures", case.ours / "textures"))))

    def test_statistics(self):
        def compare(case):
            theirs, ours = case.both("stdout.json")
            # Defect: meshes without primitives are written, and counted.
            theirs["render"]["meshes"] -= sum(
                not mesh["primitives"] for mesh in case.exports[0].glb.json["meshes"])
            return differences(theirs, ours, added=["bspPak"])
        self.check("stdout.json", compare)
