"""The demo map's data GLB is valid glTF."""
from support.converter import EVERY_OUTPUT, ConverterTest
from support.places import needs
from support.validator import VALIDATOR, findings


@needs(VALIDATOR)
class Validator(ConverterTest):
    def test_only_a_spoilt_glb_has_errors(self):
        self.convert(*EVERY_OUTPUT)
        self.convert("--out", "unlit.glb", "--lightmap-set", "none")
        self.write("spoilt.glb", self.read("map.glb")[:-4096] + b"\xff" * 4096)
        found = findings(sorted(self.folder.glob("*.glb")))
        self.assertEqual(list(found), [str(self.folder / "spoilt.glb")], found)
