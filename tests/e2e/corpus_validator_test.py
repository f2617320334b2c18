"""Every corpus map's data GLB is valid glTF."""
# CTest labels: converted recheck
import unittest

from support.corpus import all_maps
from support.places import needs
from support.validator import VALIDATOR, findings


@needs(VALIDATOR)
class CorpusValidator(unittest.TestCase):
    def test_no_glb_has_an_error(self):
        self.maxDiff = None
        self.assertEqual(findings([each.glb for each in all_maps()]), {})
