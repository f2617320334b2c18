"""Every corpus map, face by face, against an auditor that shares no code with the converter."""
# CTest labels: converted recheck
import subprocess
import sys
import unittest

from support.bsp import STRATA
from support.corpus import all_maps
from support.places import AUDITOR, needs


@needs(AUDITOR)
class Audit(unittest.TestCase):
    def test_geometry_and_lightmaps_are_exact(self):
        for each in all_maps():
            with self.subTest(each.name):
                if each.sidecar("props")["sourceBspVersion"] == STRATA:
                    continue  # the auditor cannot read its wider records
                audit = subprocess.run([sys.executable, "-B", AUDITOR / "audit.py", each.bsp, each.glb,
                                        each.results / "map.lightmaps.json"],
                                       capture_output=True, text=True, check=False)
                self.assertRegex(audit.stdout + audit.stderr, r"\A[1-9]\d* faces; exact\n\Z")
