"""Where the binary and the test data are."""
import os
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BINARY = Path(os.environ.get("BSP_TO_GLB_BINARY", ROOT / "build/release/bsp-to-glb")).absolute()
# tools/checks/emulated puts a script that starts Wine beside the Windows program.
UNDER_WINE = BINARY.with_suffix(".exe").is_file()
# What the program puts between a folder and a file that it found there.
SEPARATOR = "\\" if UNDER_WINE else "/"
DEMO = ROOT / "fixtures/demo.bsp"

CORPUS = (ROOT / os.environ.get("BSP_TO_GLB_CORPUS", "../shared/corpus")).resolve()
HAS_CORPUS = CORPUS.is_dir()
SOURCE_CORPUS = CORPUS / "source"
AUDITOR = CORPUS.parent / "audit"
EXPECTED = CORPUS.parent / "expected"


def needs(*paths: Path):
    """A decorator that skips a test, or a class of them, unless the paths exist."""
    absent = [str(path) for path in paths if not path.exists()]
    return unittest.skipIf(absent, f"not found: {', '.join(absent)}")
