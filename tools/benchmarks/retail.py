"""A generated map and game of retail size, in the scene and web presets."""
from __future__ import annotations

import json
import shutil
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .measuring import CORPUS, Bench, Command, Goal, Refused, print_row, start_table
from .products import time_views

GENERATOR = CORPUS.parent / "bench/retail.py"
PROPS, MODELS = 5000, 600
# A tenth more than release 0.4.1 wrote, with a slower PNG encoder.
LARGEST_SCENE_MB = 390


@dataclass(frozen=True)
class Result:
    ms: float
    yardsticks: float
    unmapped_mib: float
    output_mb: float
    primitives: int


def primitives_drawn(glb: Path) -> int:
    """A node with GPU instances draws each of its primitives once."""
    with glb.open("rb") as file:
        size, = struct.unpack("<12xI4x", file.read(20))
        document = json.loads(file.read(size))
    return sum(len(document["meshes"][node["mesh"]]["primitives"]) for node in document["nodes"] if "mesh" in node)


def generate(bench: Bench, cases: list[tuple[int, int]]) -> list[Path]:
    """Makes a game for each count of props and models, side by side, and returns their maps."""
    folders = [bench.scratch / f"retail/{props}-{models}" for props, models in cases]
    processes = [subprocess.Popen([sys.executable, "-B", GENERATOR, folder, f"--props={props}", f"--models={models}"])
                 for folder, (props, models) in zip(folders, cases)]
    if any([process.wait() for process in processes]):
        raise Refused(f"{GENERATOR} failed")
    # Writing the games to the disk must not compete with the runs.
    subprocess.run(["sync", "--file-system", bench.scratch], check=True)
    return [folder / "maps/retail.bsp" for folder in folders]


def measure(bench: Bench, preset: str, sources: dict[str, Path], runs: int) -> list[Result]:
    commands: list[Command] = [[bench.binary, source, "--preset", preset, "-o", "out.glb"]
                               for source in sources.values()]
    warm_ups = [(bench.peak_unmapped_mib(command), bench.output_mb(), primitives_drawn(bench.output / "out.glb"))
                for command in commands]
    yardstick_ms, *times = bench.medians_in_turn([bench.yardstick(), *commands], runs)
    results = [Result(ms, ms / yardstick_ms, *warm_up) for ms, warm_up in zip(times, warm_ups)]
    for title, result in zip(sources, results):
        print_row(f"{preset}, {title}", result.ms, result.yardsticks, result.unmapped_mib, result.output_mb,
                  result.primitives)
    return results


def convert_models(bench: Bench, archive: Path) -> None:
    command: Command = [bench.binary, archive, "--kinds", "models", "--out-dir", ".", "-q"]
    unmapped_mib, output_mb = bench.peak_unmapped_mib(command), bench.output_mb()
    yardstick_ms, ms = bench.medians_in_turn([bench.yardstick(), command], bench.long_runs)
    print_row(f"a campaign of its {MODELS} models", ms, ms / yardstick_ms, unmapped_mib, output_mb, None)
    bench.goals.append(Goal(f"Retail, {MODELS} models: yardsticks", ms / yardstick_ms, 30))


def run(bench: Bench) -> None:
    if not GENERATOR.exists():
        raise Refused(f"{GENERATOR} is absent")
    plain, doubled, crowded = generate(bench, [(PROPS, MODELS), (2 * PROPS, 2 * MODELS), (10 * PROPS, MODELS)])
    sizes = {"retail": plain, "twice the models and props": doubled}
    start_table("Preset and case", "ms", "Yardsticks", "MiB beyond mapped files", "Output MB", "Primitives drawn")
    scene, doubled_scene = measure(bench, "scene", sizes, bench.long_runs)
    web, doubled_web = measure(bench, "web", sizes, bench.long_runs)
    bench.goals += [
        Goal("Retail, scene: yardsticks", scene.yardsticks, 14),
        Goal("Retail, scene: MiB beyond mapped files", scene.unmapped_mib, 300),
        Goal("Retail, scene: MB", scene.output_mb, LARGEST_SCENE_MB),
        Goal("Retail, web: yardsticks", web.yardsticks, 8),
        Goal("Retail, web: MB", web.output_mb, 30),
        Goal("Retail, web: primitives drawn", web.primitives, 1200),
        Goal("Twice the models and props, scene: times as long", doubled_scene.ms / scene.ms, 2.2),
        Goal("Twice the models and props, web: times as long", doubled_web.ms / web.ms, 2.2)]
    crowded_web, = measure(bench, "web", {"ten times the props": crowded}, 1)
    bench.goals.append(Goal("Ten times the props, web: times as large", crowded_web.output_mb / web.output_mb, 2))
    bench.goals.append(Goal("Retail, the slower of two pictures: yardsticks", max(time_views(bench, [plain])), 15))
    convert_models(bench, plain.parent.parent / "pak01_dir.vpk")
    shutil.rmtree(bench.scratch / "retail")
