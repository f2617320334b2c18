"""A user's script, and what a program written against its results may rely on."""
import re
import shutil
from pathlib import Path

from .converter import EVERY_OUTPUT, parse_json, read_json, run
from .glb import Glb
from .places import DEMO, ROOT

STORED = ROOT / "fixtures/release-0.4.1"
CAMPAIGN = "maps --out-dir campaign --sidecars --shared-textures --json"
SCRIPT = [
    "--version-json",
    f"--bsp maps/demo.bsp {' '.join(EVERY_OUTPUT)}",
    "--bsp maps/demo.bsp --out planned.glb --material-mount-plan mounts.json --material-manifest planned.json",
    "maps/demo.bsp --json --lighting lightmap --chunks 2 --collision-meshes",
    "maps/demo.bsp -o demo.obj --json",
    "decode-phy --input pak/models/demo/fountain.phy --out fountain.json",
    CAMPAIGN,
    "absent.bsp",
    "--no-such-flag",
]


def fields_of(value, path=""):
    """The path and the type of each value. All items of a list share a path."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields_of(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields_of(item, f"{path}[]")}
    return set() if value is None else {f"{path}: {'text' if isinstance(value, str) else 'number'}"}


def fields_in(file: Path):
    if file.suffix == ".glb":
        return sorted(fields_of(Glb(file).json))
    return sorted(fields_of(read_json(file))) if file.suffix == ".json" else []


def lay_out_inputs(folder: Path):
    (folder / "maps").mkdir()
    shutil.copy(DEMO, folder / "maps")
    shutil.copy(STORED / "mounts.json", folder)


def observe(folder: Path):
    """Runs the script. Lists the flags, each command's status and printed fields, and each file's fields."""
    lay_out_inputs(folder)
    seen = {"flags": sorted(set(re.findall(r"--[a-z][a-z-]+", run("--help").stdout)))}
    for command in SCRIPT:
        result = run(*command.split(), cwd=folder)
        printed = fields_of(parse_json(result.stdout)) if result.stdout.startswith("{") else []
        seen[command] = [f"status {result.returncode}", *sorted(printed)]
    for file in sorted([*folder.glob("*.*"), folder / "campaign/campaign.json"]):
        seen[file.relative_to(folder).as_posix()] = ["is written", *fields_in(file)]
    return seen
