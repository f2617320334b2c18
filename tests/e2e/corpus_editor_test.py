"""Every editor file of the corpus converts, and covers what its compiler made of it."""
# CTest labels: recheck
from dataclasses import dataclass

import numpy as np

from support.converter import ConverterTest
from support.editor import pieces
from support.glb import Glb
from support.places import CORPUS, needs
from support.validator import VALIDATOR, findings

SAMPLES = 3000
GAMES = {"dom_oldbarn": "game_bisounours", "dm_hangar": "game_bisounours",
         "dm_lolwut": "game_bisounours", "rc_deathmatch2": "game_ricochet"}
QUAKE_PAIRS = [
    *((f"id-maps/{name}.map", f"id-maps/bsp/{name}.bsp") for name in ("dm4", "e1m1", "e1m7")),
    *((f"librequake/lq1/maps/src/dm/lqdm{n}.map", f"librequake/lq1/maps/lqdm{n}.bsp") for n in (2, 3, 8, 11)),
    ("librequake/lq1/maps/src/brushmodels/skip/b_bh25.map", "librequake/lq1/maps/b_bh25.bsp"),
    ("librequake/lq1/maps/src/e0/lq_e0m1.map", "qbsp-crate/librequake/lq_e0m1.bsp"),
    *((f"nzp/source/maps/{name.lower()}/{name}.map", f"nzp/common/maps/{name}.bsp")
      for name in ("Dung3on", "Loop", "ndu")),
    *((f"ericw-tools/{name}.map", f"ericw-tools/compiled/{name}.bsp") for name in ("q1_cube", "q1_detail_fence2")),
    *((f"bsp_tool/mapsrc/TrenchBroom/{game}/mp_lobby.map", f"bsp_tool/maps/{game}/mp_lobby.bsp")
      for game in ("Quake", "Quake 2", "ReMakeQuake")),
    ("trenchbroom/Game/Quake/id1/cube.map", "trenchbroom/Game/Quake/id1/cube.bsp"),
    ("trenchbroom/LoadBspModel/hl.map", "trenchbroom/LoadBspModel/hl.bsp"),
]
# The least share that is covered, where it is not 99%.
EXCEPTIONS = {
    "e1m7": 0.97,  # the compiled map has a bay in its roof where the source has no brush
    "dm_hangar": 0.985,  # the compiler kept faces between detail brushes that CSG removes
    "lq_e0m1": 0.94,  # the compiled map stores no texture names, so its sky is drawn as a wall
}
# These were compiled with a size of 512 for a terrain texture that has 1024.
RESIZED = {"dom_oldbarn", "dm_lolwut"}


@dataclass
class Triangles:
    corners: np.ndarray
    uvs: np.ndarray
    normals: np.ndarray
    areas: np.ndarray
    materials: list[dict]

    @staticmethod
    def of_world(glb):
        # An infodecal is not part of the world's own area, and is placed only in a compiled map.
        found = [piece for piece in pieces(glb, "world") if not piece.material["name"].startswith("decals/")]
        vectors = np.concatenate([piece.area_vectors for piece in found])
        areas = np.linalg.norm(vectors, axis=1)
        return Triangles(np.concatenate([piece.corners for piece in found]),
                         np.concatenate([piece.uvs for piece in found]),
                         vectors / np.maximum(areas, 1e-9)[:, None], areas,
                         [piece.material for piece in found for _ in piece.corners])


def is_textured(material):
    return "baseColorTexture" in material.get("pbrMetallicRoughness", {})


def uv_agrees(ours, theirs, size_is_known):
    """Compilers may drop whole repeats. A size that had to be guessed is off by a power of two."""
    scales = np.array([[1]]) if size_is_known else 2.0 ** np.arange(-5, 6)[:, None]
    difference = ours * scales - theirs
    wrapped = difference - np.round(difference) if size_is_known else difference
    return (np.abs(wrapped) < 0.01).any(0).all()


def coverage(compiled, ours, resized):
    """The shares of the compiled area that we cover, and that we cover with the same UVs."""
    random = np.random.default_rng(1)
    low, high = ours.corners.min(1).T - 0.5, ours.corners.max(1).T + 0.5
    two_sided = np.array([material.get("doubleSided", False) for material in ours.materials])
    covered = matching = 0
    for index in random.choice(len(compiled.areas), SAMPLES, p=compiled.areas / compiled.areas.sum()):
        weights = random.dirichlet([1, 1, 1])
        point, uv = weights @ compiled.corners[index], weights @ compiled.uvs[index]
        near = np.flatnonzero(((low <= point[:, None]) & (point[:, None] <= high)).all(0))
        facing = ours.normals[near] @ compiled.normals[index]
        near = near[(np.where(two_sided[near], np.abs(facing), facing) > 0.99) & (ours.areas[near] > 1e-6)]
        offsets = ours.corners[near] - point
        spans = np.cross(offsets[:, [1, 2, 0]], offsets[:, [2, 0, 1]])
        shares = np.einsum("tca,ta->tc", spans, ours.normals[near]) / (2 * ours.areas[near, None])
        hit = (shares > -1e-3).all(1) & (np.abs((offsets[:, 0] * ours.normals[near]).sum(1)) < 0.5)
        covered += hit.any()
        theirs = compiled.materials[index]
        size_is_known = is_textured(theirs) and not (resized and "blend" in theirs["name"])
        matching += any(uv_agrees(share @ ours.uvs[each], uv, size_is_known and is_textured(ours.materials[each]))
                        for each, share in zip(near[hit], shares[hit]))
    return covered / SAMPLES, matching / SAMPLES


@needs(CORPUS / "quake", CORPUS / "vmf", CORPUS / "source/vmf")
class CorpusEditorFiles(ConverterTest):
    def world_of(self, path, *flags):
        self.succeed(path, "-o", "out.glb", "--units", "source", "--lighting", "none", "--no-props",
                     "--max-texture-size", 4, *flags)
        return Triangles.of_world(Glb(self.folder / "out.glb"))

    def assert_covers(self, source, compiled, *flags):
        with self.subTest(str(source.relative_to(CORPUS))):
            shares = coverage(self.world_of(compiled, *flags), self.world_of(source, *flags),
                              source.stem in RESIZED)
            print("{}: {:.1%} covered, {:.1%} with the same UVs".format(source.relative_to(CORPUS), *shares))
            self.assertGreaterEqual(min(shares), EXCEPTIONS.get(source.stem, 0.99))

    def test_a_vmf_covers_its_compiled_world(self):
        for source in sorted(CORPUS.glob("source/vmf/*.vmf")):
            game = ["--game", CORPUS / "source/misc" / GAMES[source.stem]] if source.stem in GAMES else []
            self.assert_covers(source, CORPUS / f"source/maps/{source.stem}.bsp.bz2", *game)

    def test_a_map_covers_its_compiled_world(self):
        for source, compiled in QUAKE_PAIRS:
            self.assert_covers(CORPUS / "quake" / source, CORPUS / "quake" / compiled,
                               "--game", CORPUS / "quake/librequake/lq1")

    @needs(VALIDATOR)
    def test_every_file_converts_to_valid_gltf(self):
        sources = sorted([*CORPUS.glob("**/*.vmf"), *CORPUS.glob("**/*.map")])
        self.assertGreater(len(sources), 100)
        outputs = [self.folder / f"{index}-{source.stem}.glb" for index, source in enumerate(sources)]
        for source, output in zip(sources, outputs):
            self.succeed(source, "-o", output, "--collision-meshes")
        self.assertEqual(findings(outputs), {})
