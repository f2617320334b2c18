"""Plays the animations of a GLB, and gives the result in the map's axes."""
import numpy as np

from .glb import Glb, to_source_axes

TO_SOURCE = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1.0]])


def local_matrix(node):
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T
    *axis, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def between(path, first, second, share):
    if path != "rotation" or abs(first @ second) > 0.99999:
        return first + (second - first) * share
    angle = np.arccos(first @ second)
    return (first * np.sin((1 - share) * angle) + second * np.sin(share * angle)) / np.sin(angle)


class MovingGlb(Glb):
    def __init__(self, path):
        super().__init__(path)
        self.nodes = self.json["nodes"]
        self.animations = {each["name"]: each for each in self.json.get("animations", [])}
        self.parents = {child: index for index, node in enumerate(self.nodes) for child in node.get("children", [])}

    def keys(self, sampler):
        return self.accessor(sampler["input"])[:, 0].astype(float), self.accessor(sampler["output"]).astype(float)

    def duration(self, animation):
        return max(self.keys(sampler)[0][-1] for sampler in animation["samplers"])

    def of_entity(self, index):
        """The animations that wait for one entity to be used."""
        return [each for each in self.animations.values() if each["extras"].get("entityIndex") == index]

    def find(self, **extras):
        """The first node of an entity. Lights often share the name of a door, and come last."""
        found = [index for index, node in enumerate(self.nodes)
                 if "classname" in node["extras"] and extras.items() <= node["extras"].items()]
        return min(found, key=lambda index: self.nodes[index]["extras"]["classname"] == "light")

    def group_of(self, index):
        while index in self.parents:
            index = self.parents[index]
        return self.nodes[index]["name"]

    def pose(self, index, animation=None, time=0):
        """From a node's space to the world's."""
        node = dict(self.nodes[index])
        for channel in animation["channels"] if animation else []:
            if channel["target"].get("node") == index:
                times, values = self.keys(animation["samplers"][channel["sampler"]])
                key = min(np.searchsorted(times, time, "right"), len(times) - 1)
                share = min((time - times[key - 1]) / (times[key] - times[key - 1]), 1)
                path = channel["target"]["path"]
                node[path] = between(path, values[key - 1], values[key], share)
        local = TO_SOURCE @ local_matrix(node) @ TO_SOURCE.T
        return self.pose(self.parents[index], animation, time) @ local if index in self.parents else local

    def travel(self, index, animation):
        return (self.pose(index, animation, self.duration(animation)) - self.pose(index))[:3, 3]

    def turn(self, index, animation, until=None):
        """The degrees that a node has turned about X, Y and Z, summed over small steps."""
        poses = [self.pose(index, animation, time)[:3, :3]
                 for time in np.linspace(0, until or self.duration(animation), 49)]
        total = np.zeros(3)
        for before, after in zip(poses, poses[1:]):
            step = after @ before.T
            axis = np.array([step[2, 1] - step[1, 2], step[0, 2] - step[2, 0], step[1, 0] - step[0, 1]]) / 2
            sine = np.linalg.norm(axis)
            total += axis * np.degrees(np.arctan2(sine, (np.trace(step) - 1) / 2)) / max(sine, 1e-12)
        return total

    def colliders(self, group="collision"):
        """The node of each, and its triangles in the world."""
        for index, node in enumerate(self.nodes):
            if "contents" in node["extras"] and self.group_of(index) == group:
                primitive, = self.json["meshes"][node["mesh"]]["primitives"]
                pose = self.pose(index)
                points = to_source_axes(self.attribute(primitive, "POSITION")) @ pose[:3, :3].T + pose[:3, 3]
                yield node, points[self.triangles(primitive)]

    def assert_starts_at_rest(self, animation):
        for channel in animation["channels"]:
            index = channel["target"].get("node")
            if index is not None:
                np.testing.assert_allclose(self.pose(index, animation), self.pose(index), atol=0.02)

    def assert_loops(self, animation):
        for sampler in animation["samplers"]:
            times, values = self.keys(sampler)
            np.testing.assert_allclose(times[[0, -1]], [0, self.duration(animation)], rtol=1e-5)
            if values.shape[1] == 2:
                np.testing.assert_equal(values % 1, 0)
            else:
                gap = min(np.abs(values[0] - values[-1]).max(), np.abs(values[0] + values[-1]).max())
                assert gap < 0.01, f"it jumps from {values[-1]} to {values[0]}"


def drop_to_floor(triangles, point):
    """How far below a point the nearest triangle that faces up lies."""
    a, b, c = (triangles - point).transpose(1, 0, 2)
    weights = np.stack([np.cross(b, c)[:, 2], np.cross(c, a)[:, 2], np.cross(a, b)[:, 2]])
    under = (weights >= 0).all(0) & (weights.sum(0) > 0)
    drops = -(weights * np.stack([a[:, 2], b[:, 2], c[:, 2]])).sum(0)[under] / weights.sum(0)[under]
    return drops[drops >= 0].min(initial=np.inf)
