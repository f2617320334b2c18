"""The Khronos glTF validator."""
import json
import subprocess
from pathlib import Path

from .places import ROOT

VALIDATOR = ROOT / "tools/node_modules/gltf-validator"
ERROR, WARNING = 0, 1


def findings(files: list[Path], severity: int = ERROR) -> dict[str, list[str]]:
    """The first findings of that severity or worse, for the files that have any.

    The validator is slow to warm up, so give it many files at once.
    """
    script = Path(__file__).with_name("validate.mjs")
    reports = json.loads(subprocess.check_output(["node", script, *files]))
    found = {str(file): [f"{each['code']} at {each.get('pointer')}: {each['message']}"
                         for each in report if each["severity"] <= severity][:5]
             for file, report in zip(files, reports, strict=True)}
    return {file: messages for file, messages in found.items() if messages}
