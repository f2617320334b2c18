"""Every corpus map makes a valid scene in every lighting mode."""
# CTest labels: converted
import io
import struct
import zipfile

import numpy as np

from support.bsp import PAKFILE, Bsp
from support.converter import ConverterTest, parse_json
from support.corpus import DEMO_MAP, CorpusMap, all_maps
from support.places import HAS_CORPUS, needs
from support.scene import SceneGlb, game_flags, showcase_maps
from support.validator import VALIDATOR, findings

MODES = ("baked", "lightmap", "dynamic", "none")


@needs(VALIDATOR)
class CorpusScenes(ConverterTest):
    def test_no_validator_error_and_no_required_extension(self):
        for each in all_maps():
            for mode in MODES:
                name = f"{each.name}.{mode}.glb"
                # Textures are the same in all modes, so one mode has them at full size.
                small = [] if mode == "lightmap" else ["--max-texture-size", 32]
                self.succeed(each.bsp, "-o", name, "--lighting", mode, *small, *game_flags(each))
                document = SceneGlb(self.folder / name).json
                self.assertNotIn("extensionsRequired", document, name)
                self.assertLessEqual(max(len(mesh["primitives"]) for mesh in document["meshes"]), 256)
        self.maxDiff = None
        self.assertEqual(findings(sorted(self.folder.glob("*.glb"))), {})

    def test_the_thread_count_changes_no_byte(self):
        for each in showcase_maps():
            for jobs in (1, 8):
                self.succeed(each.bsp, "-o", f"{jobs}.glb", "-j", jobs, *game_flags(each))
            self.assertTrue(self.read("1.glb") == self.read("8.glb"), each.name)

    def test_props_take_their_light_from_their_vhv_files(self):
        self.assert_props_show_their_vhv(DEMO_MAP.bsp, lit_props=4)
        if HAS_CORPUS:
            self.assert_props_show_their_vhv(CorpusMap("soccer_cps_mini").bsp, lit_props=6)

    def assert_props_show_their_vhv(self, source, lit_props):
        report = parse_json(self.succeed(source, "-o", "map.glb", "--exposure", 1, "--json").stdout)
        self.assertNotIn("badPropLight", [warning["code"] for warning in report["warnings"]])
        glb = SceneGlb(self.folder / "map.glb")
        pakfile = zipfile.ZipFile(io.BytesIO(Bsp(source).lump(PAKFILE)))
        props = [node for node in glb.nodes()
                 if f"sp_{node['extras'].get('staticPropIndex')}.vhv" in pakfile.namelist()]
        self.assertEqual(len(props), lit_props)
        for node in props:
            vhv = pakfile.read(f"sp_{node['extras']['staticPropIndex']}.vhv")
            size, _, groups = struct.unpack_from("<3I", vhv, 12)
            entries = [struct.unpack_from("<3I", vhv, 40 + 28 * index) for index in range(groups)]
            stored = np.concatenate([np.frombuffer(vhv, "u1", count * size, offset)
                                     for lod, count, offset in entries if lod == 0])
            light = ((stored.reshape(-1, size // 4, 4)[..., 2::-1] / 127.5) ** 2.2).mean(1)
            lit = [each for each in glb.primitives_of(node) if "COLOR_0" in each["attributes"]]
            for each in lit:
                gain = glb.gain(each)
                expected = glb.expose(light) if gain == 1 else np.minimum(light, gain)
                self.assertLess(np.abs(glb.light(each)[:, None] - expected).max(2).min(1).max(), 0.01 * gain)
            self.assertGreater(np.ptp(np.concatenate([glb.light(each) for each in lit])), 0.05)
