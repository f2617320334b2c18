"""A tick of the page's simulation under Node.js, on every Source map of the corpus."""
from __future__ import annotations

import json
import subprocess

from .measuring import ROOT, Bench, Goal, Refused, print_row, start_table

SHOWN_MAPS = 5


def run(bench: Bench) -> None:
    results = {}
    for name in bench.maps:
        bench.run_once([bench.binary, bench.unpacked(name), "--preset", "web", "-o", "map.glb"])
        timed = subprocess.run(["node", ROOT / "tools/simulation/time-ticks.mjs", bench.output / "map.glb"],
                               capture_output=True, encoding="utf-8", check=False)
        if timed.returncode != 0:
            raise Refused(timed.stderr)
        results[name] = json.loads(timed.stdout)
    slowest = sorted(results, key=lambda name: -float(results[name]["mean"]))
    start_table("Playing the slowest maps", "Entities", "Mean tick, ms", "1 tick in 100 takes over, ms")
    for name in slowest[:SHOWN_MAPS]:
        print_row(name, results[name]["entities"], results[name]["mean"], results[name]["slowHundredth"])
    bench.goals.append(Goal("A tick of the running game, on the slowest map: ms", results[slowest[0]]["mean"], 1))
