"""The visibility sidecar of every corpus map, against the map and the GLB of the same run."""
# CTest labels: converted recheck
import unittest

import numpy as np

from support.bsp import VISIBILITY, Bsp
from support.corpus import all_maps
from support.glb import Glb, all_triangles, face_of_vertex
from support.visibility import bitsets, displacement_faces, lists


def find_leaves(points, root, planes, children):
    """`planes` has each node's normal and distance."""
    at = np.full(len(points), root)
    while (open_ := at >= 0).any():
        plane = planes[at[open_]]
        behind = (plane[:, :3] * points[open_]).sum(1) - plane[:, 3] < 0
        at[open_] = children[at[open_], behind.astype(int)]
    return -1 - at


def leaves_in_sidecar(sidecar, points):
    planes = np.array([[*plane["normal"], plane["distance"]] for plane in sidecar["planes"]], "f4")
    nodes = sidecar["nodes"]
    return find_leaves(points, sidecar["worldHeadNode"], planes[[node["planeIndex"] for node in nodes]],
                       np.array([node["children"] for node in nodes]))


def leaves_in_map(bsp, points):
    planes = bsp.planes()[bsp.nodes()["plane"]]
    return find_leaves(points, bsp.world()["root"], np.column_stack([planes["normal"], planes["distance"]]),
                       bsp.nodes()["children"])


class Visibility(unittest.TestCase):
    def test_every_map(self):
        for each in all_maps():
            with self.subTest(each.name):
                bsp, glb, sidecar = Bsp(each.bsp), Glb(each.glb), each.sidecar("visibility")
                vised = bool(bsp.lump(VISIBILITY))
                self.assertEqual(sidecar["clusterCount"] > 0, vised)
                self.check_chunks_are_the_primitives(sidecar, glb, vised)
                self.check_points_find_their_leaves(sidecar, bsp, vised)
                if vised:
                    self.check_clusters_see_themselves(sidecar)
                    self.check_chunks_are_the_sum_of_their_faces(sidecar)
                    self.check_displacements_have_clusters(sidecar, glb)

    def check_points_find_their_leaves(self, sidecar, bsp, vised):
        points = np.random.default_rng(1).uniform(bsp.world()["mins"], bsp.world()["maxs"], (5000, 3))
        leaves = leaves_in_map(bsp, points)
        self.assertGreater(len(set(leaves)), 1)
        np.testing.assert_array_equal(leaves_in_sidecar(sidecar, points), leaves)
        np.testing.assert_array_equal([leaf["cluster"] for leaf in sidecar["leaves"]],
                                      bsp.leaf_clusters() if vised else -1)

    def check_clusters_see_themselves(self, sidecar):
        self.assertTrue(bitsets(sidecar, "pvsWords", sidecar["clusterCount"]).diagonal().all())

    def check_chunks_are_the_primitives(self, sidecar, glb, vised):
        self.assertEqual(len(sidecar["chunks"]), len(glb.primitives()))
        for index, (chunk, faces) in enumerate(zip(sidecar["chunks"], lists(sidecar, "chunkFace"))):
            primitive = glb.json["meshes"][chunk["meshIndex"]]["primitives"][chunk["primitiveIndex"]]
            self.assertIs(primitive, glb.primitives()[index])
            extras = primitive["extras"]
            self.assertEqual((chunk["index"], extras["visibilityChunkIndex"]), (index, index))
            self.assertEqual(chunk["modelIndex"], extras["bspModelIndex"])
            self.assertEqual(chunk["staticPvs"], vised and chunk["modelIndex"] == 0)
            self.assertEqual(faces, np.unique(face_of_vertex(primitive)[glb.triangles(primitive)]).tolist())

    def check_chunks_are_the_sum_of_their_faces(self, sidecar):
        face_leaves = dict(zip(sidecar["worldFaceIndices"], lists(sidecar, "worldFaceLeaf"), strict=True))
        clusters = bitsets(sidecar, "chunkClusterWords", len(sidecar["chunks"]))
        for faces, leaves, row in zip(lists(sidecar, "chunkFace"), lists(sidecar, "chunkLeaf"), clusters):
            self.assertEqual(leaves, sorted({leaf for face in faces for leaf in face_leaves.get(face, [])}))
            self.assertEqual(set(np.flatnonzero(row)),
                             {sidecar["leaves"][leaf]["cluster"] for leaf in leaves} - {-1})
        covered = clusters.any(0).sum()
        self.assertEqual((sidecar["relevantClusterCount"], sidecar["coveredClusterCount"]), (covered, covered))

    def check_displacements_have_clusters(self, sidecar, glb):
        """Each has one at least, and every cluster in which the middle of one of its triangles lies."""
        world = sidecar["worldFaceIndices"]
        displaced = sorted(displacement_faces(glb.primitives()) & set(world))
        clusters = bitsets(sidecar, "worldFaceClusterWords", len(world))
        self.assertEqual([face for face in displaced if not clusters[world.index(face)].any()], [])

        corners, faces = all_triangles(glb)
        chosen = np.isin(faces, displaced)
        # Off the surface, which often lies in a plane of the tree.
        normals = np.cross(corners[chosen, 1] - corners[chosen, 0], corners[chosen, 2] - corners[chosen, 0])
        points = corners[chosen].mean(1) + 0.01 * normals / np.linalg.norm(normals, axis=1, keepdims=True)
        found = np.array([leaf["cluster"] for leaf in sidecar["leaves"]])[leaves_in_sidecar(sidecar, points)]
        listed = clusters[np.searchsorted(world, faces[chosen]), found] | (found < 0)
        self.assertEqual(set(faces[chosen][~listed]), set())
