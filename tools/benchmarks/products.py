"""Pictures, schematics and baked light."""
from __future__ import annotations

import statistics

from .measuring import CORPUS, Bench, Command, Goal, print_row, start_table

GAMES = CORPUS / "source/misc"
SHOWCASE = {"dm_hangar": "game_bisounours", "dom_oldbarn": "game_bisounours", "dm_lolwut": "game_bisounours",
            "rc_deathmatch2": "game_ricochet", "fy_mario_quick": None}
BAKED: dict[str, tuple[Command, int]] = {
    "dm_hangar.vmf": ([CORPUS / "source/vmf/dm_hangar.vmf", "--game", GAMES / "game_bisounours"], 15),
    "nano.map": ([CORPUS / "quake/nano/maps/nano.map"], 60)}


def time_views(bench: Bench, source: Command) -> list[float]:
    """The yardsticks of an overview and of the best view."""
    views: list[Command] = [[bench.binary, *source, "-o", "map.png", "--size", "1024x1024", "--view", view]
                            for view in ("overview", "best")]
    yardstick_ms, *times = bench.medians_in_turn([bench.yardstick(), *views], bench.long_runs)
    return [ms / yardstick_ms for ms in times]


def run_pictures(bench: Bench) -> None:
    start_table("A picture of 1024 px of", "Overview, yardsticks", "Best view, yardsticks")
    slowest = 0.0
    for name, game in SHOWCASE.items():
        mounts: Command = ["--game", GAMES / game] if game else []
        times = time_views(bench, [bench.unpacked(name), *mounts])
        print_row(name, *times)
        slowest = max(slowest, *times)
    bench.goals.append(Goal("A picture of a showcase map: yardsticks", slowest, 3))


def run_schematics(bench: Bench) -> None:
    yardstick_ms = bench.median_ms(bench.yardstick(), bench.runs)
    measures = [bench.measure([bench.binary, bench.unpacked(name), "-o", "map.schem"], 1) for name in bench.maps]
    times = [measure.ms / yardstick_ms for measure in measures]
    bench.goals += [Goal("A schematic of the median map: yardsticks", statistics.median(times), 2),
                    Goal("A schematic of the slowest: yardsticks", max(times), 20),
                    Goal("A schematic of the largest: MiB", max(measure.peak_mib for measure in measures), 500)]


def run_baking(bench: Bench) -> None:
    start_table("Baking the light of", "Draft, yardsticks", "Normal, yardsticks")
    for name, (source, wanted) in BAKED.items():
        bakes: list[Command] = [[bench.binary, *source, "-o", "map.glb", "--lighting", "lightmap", "--light-quality",
                                 quality]
                                for quality in ("draft", "normal")]
        yardstick_ms, draft, normal = bench.medians_in_turn([bench.yardstick(), *bakes], bench.long_runs)
        print_row(name, draft / yardstick_ms, normal / yardstick_ms)
        bench.goals += [Goal(f"Baking {name}: yardsticks", normal / yardstick_ms, wanted),
                        Goal(f"{name} as a draft", draft / yardstick_ms, wanted / 5)]
