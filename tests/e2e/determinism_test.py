"""A map's output depends on the map alone."""
# CTest labels: converted
import os
import shutil

from support.converter import EVERY_OUTPUT, ConverterTest, snapshot, succeed
from support.corpus import WORK, all_maps
from support.places import CORPUS


class Determinism(ConverterTest):
    def assert_same_output(self, each, bsp, jobs, **options):
        folder = self.folder / "Größe ı" / "out"
        folder.mkdir(parents=True)
        try:
            result = succeed("--bsp", bsp, *EVERY_OUTPUT, "--jobs", jobs, cwd=folder, **options)
            (folder / "statistics.json").write_text(result.stdout, encoding="utf-8")
            self.assertEqual(snapshot(folder), snapshot(each.results))
        finally:
            shutil.rmtree(folder)

    def test_one_thread_writes_what_two_do(self):
        for each in all_maps():
            with self.subTest(each.name):
                self.assert_same_output(each, each.bsp, 1)

    def test_so_do_eight_on_a_copy_in_another_locale(self):
        foreign = {**os.environ, "LC_ALL": "tr_TR.UTF-8", "LANG": "de_DE.UTF-8", "TZ": "Asia/Tokyo"}
        for each in all_maps():
            with self.subTest(each.name):
                copy = shutil.copy(each.bsp, self.folder / "a copy.bsp")
                self.assert_same_output(each, copy, 8, env=foreign)

    def test_no_output_names_a_local_path(self):
        local = [os.fsencode(path) for path in (WORK, CORPUS)]
        for each in all_maps():
            for file in each.results.glob("*.*"):
                content = file.read_bytes()
                self.assertFalse([path for path in local if path in content], file)
