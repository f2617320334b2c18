"""The data preset on every Source map of the corpus, and against the Rust exporter, the "peer"."""
from __future__ import annotations

import json
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from .measuring import CORPUS, YARDSTICK_MAP, Bench, Command, Goal, Measure, Refused, packed, print_row, start_table

GLB: Command = ["--out", "map.glb"]
LIGHTMAPS: Command = [*GLB, "--lightmap-atlas", "lightmap.png", "--lightmap-manifest", "lightmaps.json"]
JOBS: dict[str, Command] = {
    "glb": GLB,
    "lightmaps": LIGHTMAPS,
    "sidecars": [*LIGHTMAPS, "--material-manifest", "materials.json", "--collision-out", "collision.json",
                 "--physics-manifest", "physics.json", "--physics-binary", "physics.bin",
                 "--entities-out", "entities.json", "--props-out", "props.json",
                 "--visibility-out", "visibility.json"],
    "textures": [*GLB, "--texture-output", "textures", "--texture-manifest", "textures.json"],
}
RECORDED = {(row["map"], row["job"]): row
            for row in json.loads(Path(__file__).with_name("peer_times.json").read_text())["rows"]}
# The peer refuses these maps unless the materials that they patch exist.
NEED_STAND_INS = ("pl_rainbowride_b7e", "gg_quad_7")
# Where the peer takes fewer yardsticks, starting a process is much of either program's time.
SHORTEST_COMPARED = 0.15


@dataclass(frozen=True)
class Comparison:
    name: str
    ours: Measure
    theirs: Measure
    yardstick_ms: float

    @property
    def times_faster(self) -> float:
        return self.theirs.ms / self.ours.ms


def arguments_of(job: str, name: str, source: Path) -> Command:
    plan = CORPUS.parent / "bench/stand-ins/plan.json"
    mounts: Command = ["--material-mount-plan", plan] if name in NEED_STAND_INS else []
    return ["--bsp", source, *JOBS[job], *mounts]


def fastest_peer(bench: Bench, arguments: Command) -> Measure | None:
    """Of those that accept the arguments."""
    measures = []
    for peer in bench.peers:
        try:
            measures.append(bench.measure([peer, *arguments], bench.long_runs))
        except Refused as refusal:
            print(f"{peer} refused: {refusal}", file=sys.stderr)
    return min(measures, key=lambda measure: measure.ms) if measures else None


def compare(bench: Bench, name: str, job: str, ours: Measure) -> Comparison | None:
    recorded = RECORDED.get((name, job))
    theirs = fastest_peer(bench, arguments_of(job, name, bench.unpacked(name)))
    if theirs is None and recorded is None:
        return None
    yardstick_ms = bench.median_ms(bench.yardstick(), bench.long_runs)
    if theirs is None and recorded is not None:
        theirs = Measure(recorded["yardsticks"] * yardstick_ms, recorded["peakMiB"], recorded["outputMB"])
    if theirs is None or theirs.ms < SHORTEST_COMPARED * yardstick_ms:
        return None
    return Comparison(name, ours, theirs, yardstick_ms)


def print_comparisons(bench: Bench, by_job: dict[str, list[Comparison]]) -> None:
    start_table("Job and map", "ms", "Yardsticks", "Peer yardsticks", "Times faster", "MiB", "Peer MiB",
                "Output MB", "Peer MB")
    for job, rows in by_job.items():
        for row in rows:
            print_row(f"{job}, {row.name}", row.ours.ms, row.ours.ms / row.yardstick_ms,
                      row.theirs.ms / row.yardstick_ms, row.times_faster, row.ours.peak_mib, row.theirs.peak_mib,
                      row.ours.output_mb, row.theirs.output_mb)
        mean = statistics.geometric_mean(row.times_faster for row in rows)
        bench.goals.append(Goal(f"`{job}`: times faster than the peer, geometric mean of {len(rows)} maps",
                                mean, 12, is_least=True))
    least = min(row.times_faster for rows in by_job.values() for row in rows)
    bench.goals.append(Goal("Times faster than the peer, on the worst row", least, 5, is_least=True))


def run(bench: Bench) -> None:
    by_job: dict[str, list[Comparison]] = {}
    start_table("Map", *(f"{job}, ms" for job in JOBS), "glb from .bz2, ms", "`bzip2 -t`, ms")
    for name in bench.maps:
        times = []
        for job in JOBS:
            # These runs take milliseconds, so a stall of the machine would spoil most of a few.
            ours = bench.measure([bench.binary, *arguments_of(job, name, bench.unpacked(name))], 3 * bench.runs)
            times.append(ours.ms)
            if comparison := compare(bench, name, job, ours):
                by_job.setdefault(job, []).append(comparison)
        from_packed, testing = bench.medians_in_turn(
            [[bench.binary, *arguments_of("glb", name, packed(name))], ["bzip2", "-t", packed(name)]],
            bench.runs if name == YARDSTICK_MAP else bench.long_runs)
        print_row(name, *times, from_packed, testing)
        if name == YARDSTICK_MAP:
            bench.goals.append(Goal(f"`glb` from {name}'s .bz2, over `bzip2 -t`", from_packed / testing, 0.65))
    if by_job:
        print_comparisons(bench, by_job)
