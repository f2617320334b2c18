"""The cases beside the corpus: inputs from public bug reports, each with a check of its own."""
# CTest labels: recheck long
import subprocess
import unittest

from support.places import BINARY, CORPUS, needs

CASES = CORPUS.parent / "cases"
# It has a test of its own, since it cannot pass on Windows.
STEAM_CASE = "steam-apps"


@needs(CASES)
class Cases(unittest.TestCase):
    def assert_passes(self, check):
        result = subprocess.run([check, BINARY], capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_every_case_passes(self):
        checks = sorted(check for check in CASES.glob("*/check") if check.parent.name != STEAM_CASE)
        self.assertTrue(checks)
        for check in checks:
            with self.subTest(check.parent.name):
                self.assert_passes(check)

    def test_the_case_that_finds_steam_in_the_home_folder(self):
        self.assert_passes(CASES / STEAM_CASE / "check")
