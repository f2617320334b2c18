"""--contract head against what the Rust exporter's head wrote."""
import hashlib
import tarfile

from support.compare import differences
from support.converter import ConverterTest, read_json
from support.corpus import CorpusMap
from support.glb import read_image
from support.places import EXPECTED, needs

NAME = "soccer_cps_mini"
ARCHIVE = EXPECTED / f"head/{NAME}.tar.xz"


def by_pixels(value, folder):
    """PNG encoding is free, so each file is named by its pixels."""
    if isinstance(value, list):
        return [by_pixels(item, folder) for item in value]
    if not isinstance(value, dict):
        return value
    if "fileName" not in value:
        return {key: by_pixels(item, folder) for key, item in value.items()}
    content = (folder / "textures" / value["fileName"]).read_bytes()
    assert value["contentId"] == f"sha256:{hashlib.sha256(content).hexdigest()}"
    assert value["byteLength"] == len(content)
    return {**value, "fileName": hashlib.sha256(read_image(content).tobytes()).hexdigest(),
            "contentId": "", "byteLength": 0}


@needs(ARCHIVE)
class ExpectedHead(ConverterTest):
    def test_the_manifests_and_every_pixel(self):
        with tarfile.open(ARCHIVE) as files:
            files.extractall(self.folder)
        self.convert("--out", "map.glb", "--contract", "head", "--material-manifest", "materials.json",
                     "--texture-output", "textures", "--texture-manifest", "textures.json", bsp=CorpusMap(NAME).packed)
        for name in ("materials.json", "textures.json"):
            theirs, ours = (by_pixels(read_json(folder / name), folder) for folder in (self.folder / NAME, self.folder))
            self.assertEqual(list(differences(theirs, ours)), [])
