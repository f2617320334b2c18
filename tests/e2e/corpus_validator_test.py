"""Every corpus map's data GLB is valid glTF."""
# CTest labels: converted recheck
import unittest

from support.corpus import MAPS, corpus_maps
from support.places import needs
from support.validator import VALIDATOR, findings


@needs(MAPS, VALIDATOR)
class CorpusValidator(unittest.TestCase):
    def test_no_glb_has_an_error(self):
        self.maxDiff = None
        self.assertEqual(findings([each.glb for each in corpus_maps()]), {})
