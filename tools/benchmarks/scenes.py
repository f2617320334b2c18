"""The scene preset on corpus maps: alone, in campaigns, and as threads and faces grow."""
from __future__ import annotations

import os
import subprocess
from pathlib import Path

from .data_jobs import JOBS
from .measuring import CORPUS, Bench, Command, Goal, Refused, print_row, start_table

GAMES = {"dom_oldbarn": "game_bisounours", "dm_hangar": "game_bisounours", "dm_lolwut": "game_bisounours",
         "rc_deathmatch2": "game_ricochet", "fy_mario_quick": None}
EDITOR_FILES = ["quake/nano/maps/nano.map", "source/vmf/dm_lolwut.vmf"]
SMALL_FLAGS: Command = ["--compress", "--texture-format", "webp", "--max-texture-size", "512"]
# What `gltf-transform optimize` makes of these maps' scenes with the like flags, in MB.
OPTIMISED_MB = {"dm_hangar": 1.71, "dm_lolwut": 0.49, "fy_mario_quick": 4.63}
LARGEST_MAPS = ["pl_rainbowride_b7e", "ctf_turbine_destructible_v2"]
# Runs a command twice at once. That shows what two cores give on this machine with nothing shared.
SIDE_BY_SIDE: Command = ["sh", "-c", 'mkdir other; (cd other && exec "$@") & "$@" && wait $!', "sh"]


def command_for(bench: Bench, job: str, source: Path) -> Command:
    if job == "scene":
        return [bench.binary, source, "-o", "out.glb"]
    return [bench.binary, "--bsp", source, *JOBS[job]]


def run_scenes(bench: Bench) -> None:
    commands = {}
    for name, game in GAMES.items():
        mounts: Command = ["--game", CORPUS / "source/misc" / game] if game else []
        commands[name] = command_for(bench, "scene", bench.unpacked(name)) + mounts
    commands |= {Path(file).name: command_for(bench, "scene", CORPUS / file) for file in EDITOR_FILES}
    yardstick_ms = bench.median_ms(bench.yardstick(), bench.runs)
    start_table("Scene of", "ms", "Yardsticks", "MiB", "Output MB")
    for name, command in commands.items():
        measure = bench.measure(command)
        print_row(name, measure.ms, measure.ms / yardstick_ms, measure.peak_mib, measure.output_mb)
    small_mb = sum(bench.measure_once(commands[name] + SMALL_FLAGS).output_mb for name in OPTIMISED_MB)
    bench.goals.append(Goal("Three scenes, compressed and in WebP: MB", small_mb, sum(OPTIMISED_MB.values())))
    compare_with_still_scenes(bench, {name: commands[name] for name in GAMES})


def compare_with_still_scenes(bench: Bench, commands: dict[str, Command]) -> None:
    start_table("Over `--no-animations`", "Times as long", "Times as large")
    ratios = []
    for name, moving in commands.items():
        still: Command = [*moving, "--no-animations"]
        moving_mb, still_mb = (bench.measure_once(command).output_mb for command in (moving, still))
        moving_ms, still_ms = bench.medians_in_turn([moving, still], 2 * bench.runs + 1)
        ratios.append((moving_ms / still_ms, moving_mb / still_mb))
        print_row(name, *ratios[-1])
    bench.goals += [Goal("With animations, at worst: times as long", max(time for time, _ in ratios), 1.15),
                    Goal("With animations, at worst: times as large", max(size for _, size in ratios), 1.15)]


def run_campaigns(bench: Bench) -> None:
    """The corpus in one run, the same again, and five of each map. Each is run once."""
    for copies in (1, 5):
        (bench.scratch / f"times{copies}").mkdir()
        for name in bench.maps:
            for number in range(copies):
                os.link(bench.unpacked(name), bench.scratch / f"times{copies}/{name}-{number}.bsp")
    start_table(f"A campaign of {len(bench.maps)} maps", "ms", "MiB")
    for preset in ("data", "scene"):
        for title, copies, again in (("first run", 1, False), ("again, with nothing changed", 1, True),
                                     ("five of each map", 5, False)):
            maps = bench.scratch / f"times{copies}"
            measure = bench.measure_once([bench.binary, maps, "--out-dir", ".", "--preset", preset, "-q"], keep=again)
            print_row(f"{preset}, {title}", measure.ms, measure.peak_mib)


def run_scaling(bench: Bench) -> None:
    """Two threads against one on the largest maps, and a generated map against one a tenth of its size."""
    start_table("Job and map", "One thread, ms", "Two threads, ms", "Times faster", "Two processes gain")
    for name in LARGEST_MAPS:
        for job in ("sidecars", "scene"):
            single, double = (command_for(bench, job, bench.unpacked(name)) + ["--jobs", jobs] for jobs in "12")
            one, two, pair = bench.medians_in_turn([single, double, [*SIDE_BY_SIDE, *single]], bench.long_runs)
            print_row(f"{job}, {name}", one, two, one / two, 2 * one / pair)

    generator = bench.binary.with_name("make-large-map")
    if not generator.exists():
        raise Refused(f"{generator} is absent; tools/test builds it")
    towns = [bench.scratch / f"town{faces}.bsp" for faces in (15_000, 150_000)]
    for town in towns:
        subprocess.run([generator, town.stem.removeprefix("town"), town], check=True)
    start_table("A generated map of 150,000 faces", "ms", "MiB", "Time over 15,000 faces", "Memory over 15,000 faces")
    for job in ("glb", "lightmaps", "sidecars", "scene"):
        small, large = (bench.measure(command_for(bench, job, town), bench.long_runs) for town in towns)
        print_row(job, large.ms, large.peak_mib, large.ms / small.ms, large.peak_mib / small.peak_mib)
