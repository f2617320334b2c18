"""Overlays of real maps cover their surfaces once.

Rays along an overlay's normal, through a grid on its quad, are cast at the GLB's triangles. That
tells, without any clipping, whether the overlay lies wholly on its faces.
"""
# CTest labels: converted recheck
import collections
import unittest

import numpy as np

from support.bsp import OVERLAYS, Bsp
from support.corpus import all_maps
from support.glb import Glb, all_triangles
from support.places import HAS_CORPUS
from support.visibility import displacement_faces

# Uneven, so that no ray meets an edge or a diagonal exactly.
STEPS = [np.linspace(0.00031, 0.99943, 17), np.linspace(0.00047, 0.99959, 19)]
S, T = (axis.reshape(-1, 1) for axis in np.meshgrid(*STEPS))
# In map units. A flat face gets one fragment, although its corners may be out of plane: by 0.21 in awp_india.
HEIGHT_SLACK = {"displaced": 0.02, "flat": 0.25}


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def cast(points, triangles):
    """For each point and triangle: whether the ray hits, and the weights of the three corners."""
    a, b, c = (triangles[None, :, k, :2] - points[:, None] for k in range(3))
    weights = np.stack([cross(b, c), cross(c, a), cross(a, b)], -1)
    with np.errstate(all="ignore"):
        weights /= weights.sum(-1, keepdims=True)
    return (weights > 0).all(-1), weights


def values_at_hits(hits, weights, values):
    """Needs one hit for each ray."""
    return np.einsum("pk,pkv->pv", weights[hits], values[hits.argmax(1)])


class Overlay:
    def __init__(self, stored):
        self.origin, normal, points = (stored[key].astype(float) for key in ("origin", "normal", "points"))
        u = points[:3, 2]
        v = np.cross(normal, u) * (-1 if points[3, 2] == 1 else 1)
        self.to_quad = np.linalg.inv([u, v / np.linalg.norm(v), normal])
        self.faces = stored["faces"][:stored["count"] & 0x3FFF]
        q = self.quad = points[:, :2]
        self.area = abs(cross(q[2] - q[0], q[3] - q[1])) / 2
        self.grid = (1 - S) * ((1 - T) * q[0] + T * q[1]) + S * ((1 - T) * q[3] + T * q[2])
        (u0, u1), (v0, v1) = stored["ranges"]
        self.uvs = np.hstack([u0 + S * (u1 - u0), v0 + T * (v1 - v0)])

    def project(self, positions):
        """Across the quad, up the quad, and the height above it."""
        return (positions - self.origin) @ self.to_quad

    def is_parallelogram(self):
        return np.allclose(self.quad[0] + self.quad[2], self.quad[1] + self.quad[3], atol=0.01)


def stored_overlays(bsp):
    return bsp.table(OVERLAYS, 352, count=("<u2", 6), faces=("64<i4", 8), ranges=("(2,2)<f4", 264),
                     points=("(4,3)<f4", 280), origin=("3<f4", 328), normal=("3<f4", 340))


def fragment_triangles(record, key):
    return np.concatenate([np.array(fragment[key], float)[np.reshape(fragment["indices"], (-1, 3))]
                           for fragment in record["fragments"]])


class Overlays(unittest.TestCase):
    def test_overlays_wholly_on_their_faces_are_covered_once(self):
        checked = collections.Counter()
        for each in all_maps():
            records = [record for record in each.sidecar("decals")["records"] if record["kind"] == "overlay"]
            if not records:
                continue
            glb = Glb(each.glb)
            corners, faces = all_triangles(glb)
            displaced = displacement_faces(glb.primitives())
            for record, stored in zip(records, stored_overlays(Bsp(each.bsp)), strict=True):
                overlay = Overlay(stored)
                surface = overlay.project(corners[np.isin(faces, overlay.faces)])
                hits, weights = cast(overlay.grid, surface)
                if (hits.sum(1) != 1).any():
                    continue
                kind = "displaced" if displaced & set(overlay.faces) else "flat"
                checked[kind] += 1
                with self.subTest(each.name, overlay=record["sourceIndex"]):
                    self.check(overlay, record, values_at_hits(hits, weights, surface), HEIGHT_SLACK[kind])
        print(f"overlays checked: {dict(checked)}")
        self.assertGreaterEqual(checked["flat"], 100 if HAS_CORPUS else 1)
        if HAS_CORPUS:
            self.assertGreaterEqual(checked["displaced"], 10)

    def check(self, overlay, record, points_on_surface, slack):
        self.assertTrue(record["fragments"])
        triangles = overlay.project(fragment_triangles(record, "positions"))
        area = np.abs(cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])).sum() / 2
        self.assertAlmostEqual(area / overlay.area, 1, delta=0.002)

        hits, weights = cast(overlay.grid, triangles)
        np.testing.assert_array_equal(hits.sum(1), 1)
        np.testing.assert_allclose(values_at_hits(hits, weights, triangles), points_on_surface, atol=slack)
        if overlay.is_parallelogram():
            uvs = values_at_hits(hits, weights, fragment_triangles(record, "uvs"))
            np.testing.assert_allclose(uvs, overlay.uvs, atol=1e-3, rtol=1e-3)
