"""Every output of the demo map is, byte for byte, the one that was recorded."""
import subprocess
import sys
import unittest
from pathlib import Path

from support.places import BINARY, ROOT

# Another release of libdeflate writes other bytes for the same pixels.
DEFLATE_HEADER = Path("/usr/include/libdeflate.h")
HAS_RECORDED_DEFLATE = DEFLATE_HEADER.exists() and '"1.14"' in DEFLATE_HEADER.read_text()


@unittest.skipUnless(HAS_RECORDED_DEFLATE, "the hashes were recorded with libdeflate 1.14")
class DemoHashes(unittest.TestCase):
    def test_no_output_has_changed(self):
        result = subprocess.run(
            [sys.executable, ROOT / "tools/hashes", "compare", ROOT / "tests/e2e/demo_hashes.json",
             "--binary", BINARY], capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
