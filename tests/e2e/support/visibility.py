"""Reads the visibility sidecar's packed arrays."""
from typing import Any

import numpy as np


def lists(sidecar: dict[str, Any], name: str) -> list[list[int]]:
    """`name` is the start of the keys of an offsets and indices pair, such as "chunkFace"."""
    offsets, indices = sidecar[f"{name}Offsets"], sidecar[f"{name}Indices"]
    assert offsets[0] == 0 and offsets[-1] == len(indices), f"{name}Offsets do not span the indices"
    return [indices[start:end] for start, end in zip(offsets, offsets[1:])]


def bitsets(sidecar: dict[str, Any], key: str, count: int) -> np.ndarray:
    """A row of booleans for each of `count` sets, and a column for each cluster."""
    words = np.array(sidecar[key], "<u4").reshape(count, sidecar["clusterWordCount"])
    bits = np.unpackbits(words.view("u1"), axis=1, bitorder="little").astype(bool)
    assert not bits[:, sidecar["clusterCount"]:].any(), f"{key} has spare bits set"
    return bits[:, :sidecar["clusterCount"]]


def displacement_faces(primitives: list[dict[str, Any]]) -> set[int]:
    return {face for each in primitives if each["extras"]["triangulation"] == "displacement"
            for face in each["extras"]["bspFaceIndices"]}
