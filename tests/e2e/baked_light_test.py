"""Baked vertex colours show each corpus map's lightmap, within a budget and without cracks."""
# CTest labels: converted recheck
import numpy as np

from support.bsp import Bsp
from support.converter import ConverterTest
from support.corpus import all_maps
from support.glb import Glb, face_of_vertex, to_source_axes
from support.lightmaps import Lightmaps, linear
from support.places import HAS_CORPUS
from support.scene import SceneGlb, game_flags, to_srgb

LUXELS_PER_MAP = 8_000
LEAST_PSNR = 38
WORLD_LIGHTS = 15, 54
MOST_ADDED_TRIANGLES = 250_000


def locate(points, corners):
    """For each point, the triangle that is nearest to holding it, its weights, and how far off."""
    origin, first, second = corners[:, 0], corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    normal = np.cross(first, second)
    size = np.maximum((normal ** 2).sum(1), 1e-20)[:, None]
    offset = points[:, None] - origin
    u = (offset * (np.cross(second, normal) / size)).sum(2)
    v = (offset * (np.cross(normal, first) / size)).sum(2)
    weights = np.clip(np.stack([1 - u - v, u, v], 2), 0, None)
    weights /= weights.sum(2, keepdims=True)
    miss = np.linalg.norm(np.einsum("ptc,tcx->ptx", weights, corners) - points[:, None], axis=2)
    best, each = miss.argmin(1), np.arange(len(points))
    return best, weights[each, best], miss[each, best]


def compiled_faces(each, lightmaps):
    """From the data preset: for each lit face, triangles, corners, then position and luxel."""
    glb, faces = Glb(each.glb), {}
    for primitive in glb.primitives():
        if "TEXCOORD_1" not in primitive["attributes"]:
            continue
        owner, triangles = face_of_vertex(primitive), glb.triangles(primitive)
        vertices = np.hstack([to_source_axes(glb.attribute(primitive, "POSITION")),
                              lightmaps.luxels(glb.attribute(primitive, "TEXCOORD_1"), owner),
                              np.zeros((len(owner), 1))])
        names, starts = np.unique(owner[triangles[:, 0]], return_index=True)
        faces.update(zip(names.tolist(), np.split(vertices[triangles], starts[1:])))
    return faces


def dark_styles(each):
    entities = [{pair["key"].lower(): pair["value"] for pair in entity["keyValues"]}
                for entity in each.sidecar("entities")["entities"]]
    return {int(keys["style"]) for keys in entities
            if keys.get("classname", "").startswith("light") and int(keys.get("style") or 0) >= 32
            and int(keys.get("spawnflags") or 0) & 1}


def luxel_errors(each, baked):
    """At luxel centres drawn at random, in 8-bit sRGB; and how many the scene had no surface at."""
    lightmaps = Lightmaps(each.results / "map.lightmaps.json")
    compiled, drawn, dark = compiled_faces(each, lightmaps), baked.lit_faces(), dark_styles(each)
    faces = [lightmaps.faces[index] for index in drawn if index in compiled]
    share = LUXELS_PER_MAP / max(1, sum(face["width"] * face["height"] for face in faces))
    random, errors, absent = np.random.default_rng(1), [np.zeros((0, 3))], 0
    for face in faces:
        t, s = np.nonzero(random.random((face["height"], face["width"])) < share)
        if not len(s):
            continue
        original, ours = compiled[face["faceIndex"]], drawn[face["faceIndex"]]
        triangle, weights, miss = locate(np.stack([s, t, 0 * s], 1), original[..., 3:])
        on_face = miss < 1e-3
        if not on_face.any():
            continue
        points = np.einsum("pc,pcx->px", weights, original[triangle, :, :3])[on_face]
        triangle, weights, miss = locate(points, ours[..., :3])
        shown, gain = np.einsum("pc,pcx->px", weights, ours[triangle, :, 3:6]), ours[triangle, 0, 6:]
        styles = [(face["styles"][0], None)] + [(extra["style"], extra) for extra in face.get("extraStyles", [])]
        stored = sum((linear(lightmaps.samples(face, place)[0, t, s]) for style, place in styles
                      if style not in dark), np.zeros((len(s), 3)))[on_face]
        # As vertex colours, which with a gain are divided by it and do not roll off.
        wanted = np.where(gain > 1, np.minimum(stored * baked.extras["exposure"] / gain, 1), baked.expose(stored))
        errors.append((to_srgb(shown / gain) - to_srgb(wanted))[miss < 0.05])
        absent += np.count_nonzero(miss >= 0.05)
    return np.concatenate(errors), absent


def open_edge_length(glb):
    """The length of the world's edges that no other triangle meets, corner for corner."""
    solid = [each for each in glb.primitives_of(glb.roots()["world"])
             if glb.material(each).get("alphaMode", "OPAQUE") == "OPAQUE"]
    corners = np.concatenate([glb.positions(each)[glb.triangles(each)] for each in solid])
    points, index = np.unique(np.floor(corners.reshape(-1, 3) * 16 + 0.37), axis=0, return_inverse=True)
    start, end = index.reshape(-1), np.roll(index.reshape(-1, 3), -1, 1).reshape(-1)
    unmatched = ~np.isin(start * len(points) + end, end * len(points) + start)
    return np.linalg.norm(points[start[unmatched]] - points[end[unmatched]], axis=1).sum() / 16


class BakedLight(ConverterTest):
    def scene(self, each, lighting):
        self.succeed(each.bsp, "-o", "map.glb", "--lighting", lighting, "--no-props",
                     "--max-texture-size", 8, *game_flags(each))
        return SceneGlb(self.folder / "map.glb")

    def test_every_lit_map(self):
        measured = 0
        for each in all_maps():
            # The game shows a map that has no light source at full brightness.
            if not each.sidecar("lightmaps")["faces"] or not any(map(Bsp(each.bsp).lump, WORLD_LIGHTS)):
                continue
            with self.subTest(each.name):
                baked, plain = self.scene(each, "baked"), self.scene(each, "lightmap")
                added = baked.triangle_count() - plain.triangle_count()
                self.assertLessEqual(added, MOST_ADDED_TRIANGLES)
                errors, absent = luxel_errors(each, baked)
                if not len(errors):
                    continue  # its few lit faces are not drawn
                measured += 1
                psnr = 10 * np.log10(255 ** 2 / max((errors ** 2).mean(), 1e-9))
                print(f"{each.name}: {psnr:.1f} dB at {len(errors)} luxels, {added} triangles added")
                self.assertGreaterEqual(psnr, LEAST_PSNR)
                # Only where the 3D skybox is trimmed away.
                self.assertLess(absent, 0.1 * len(errors))
                self.assertLessEqual(open_edge_length(baked), 1.02 * open_edge_length(plain) + 1)
        self.assertGreaterEqual(measured, 25 if HAS_CORPUS else 1)
