"""The cases beside the corpus: inputs from public bug reports, each with a check of its own."""
# CTest labels: recheck long
import subprocess
import unittest

from support.places import BINARY, CORPUS, needs

CASES = CORPUS.parent / "cases"


@needs(CASES)
class Cases(unittest.TestCase):
    def test_every_case_passes(self):
        result = subprocess.run([CASES / "run", BINARY], capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout)
