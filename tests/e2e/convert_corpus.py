"""Converts the demo map and each corpus map once, with every output, for the tests labelled "converted"."""
import bz2
import shutil
import unittest

from support.converter import EVERY_OUTPUT, succeed
from support.corpus import DEMO_MAP, WORK, all_maps
from support.places import DEMO


def unpack(each):
    each.bsp.parent.mkdir(parents=True, exist_ok=True)
    if each == DEMO_MAP:
        shutil.copyfile(DEMO, each.bsp)
        return
    if each.bsp.exists() and each.bsp.stat().st_mtime >= each.packed.stat().st_mtime:
        return
    partial = each.bsp.with_suffix(".part")
    partial.write_bytes(bz2.decompress(each.packed.read_bytes()))
    partial.replace(each.bsp)


class ConvertCorpus(unittest.TestCase):
    def test_every_map_converts_with_every_output_and_no_game(self):
        shutil.rmtree(WORK / "results", ignore_errors=True)
        for each in all_maps():
            with self.subTest(each.name):
                unpack(each)
                each.results.mkdir(parents=True)
                result = succeed("--bsp", each.bsp, *EVERY_OUTPUT, "--jobs", 2, cwd=each.results)
                (each.results / "statistics.json").write_text(result.stdout, encoding="utf-8")
                self.assertRegex(result.stderr, r"\A(warning: .+\n)*\Z")
