"""Reads GLBs that were written with --compress."""
import subprocess
from pathlib import Path


def unpacked(path: Path) -> Path:
    """A copy beside the file, whose values the validator and `Glb` can read."""
    copy = path.with_suffix(".unpacked.glb")
    subprocess.run(["node", Path(__file__).with_name("unpack.mjs"), path, copy], check=True)
    return copy
