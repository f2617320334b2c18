"""Usage: emulated.py windows|arm [MODULE...]. Runs the tests that suit that system; see tools/checks/emulated."""
import io
import os
import subprocess
import sys
import time
import unittest
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from game_layouts_test import FILES, gameinfo
from support.converter import TIMEOUT_SECONDS, ConverterTest, parse_json
from support.places import BINARY, DEMO, HAS_CORPUS
from support.seen import hammer_floor

ON_ARM = """baker_test.SourceRules content_test gltf_text_test lightmaps_test motion_test pictures_test.Pictures
    quake_test schematics_test.Shapes sounds_test texture_files_test""".split()
MODULES_NOT_ON_WINDOWS = {
    # They send signals, or set limits on memory, time and file sizes.
    "campaign_processes_test", "failures_test", "limits_test",
    # They run Linux's shells and manual pages.
    "manual_test", "readme_test",
    # Its hashes hold for Linux's maths library, and Windows' rounds a few results otherwise.
    "demo_hashes_test",
    # They do not run the converter.
    "limit_table_test", "packaging_test", "shaken_fixtures_test",
}
ON_WINDOWS = ["__main__.Windows", *sorted(
    {file.stem for file in Path(__file__).parent.glob("*_test.py")} - MODULES_NOT_ON_WINDOWS)]

NOT_ON_WINDOWS = {
    # They need file names that Windows forbids.
    "test_a_campaign_skips_a_map_whose_name_is_in_windows_1252",
    "test_a_drag_turns_and_a_click_names_what_is_under_it_as_text",
    "test_an_asset_whose_name_is_not_utf8",
    "test_controls_in_json",
    "test_controls_in_messages",
    "test_it_is_built_in_steps_and_by_several_processes",
    "test_json_gives_back_each_name",
    "test_names_stay_text_and_a_level_change_leads_to_its_landmark",
    "test_obj_and_mtl",
    "test_only_a_terminal_gets_a_bar_and_no_name_steers_it",
    # With backslashes, its path without a drive names a server.
    "SteamLibraries.test_as_saved",
    # They need links, HOME or xdg-open.
    "test_a_link_that_came_with_the_map",
    "test_a_mod_anywhere_finds_an_app_in_any_steam_library",
    "test_open_names_the_page_and_hands_it_to_the_desktop",
    "test_the_case_that_finds_steam_in_the_home_folder",
    "test_the_name_of_the_binary_selects_the_command",
    # They need a named pipe, /dev/stdout, a limit on memory, or a terminal that Wine does not redraw.
    "test_a_map_from_stdin_to_stdout",
    "test_a_map_that_is_cut_short_during_the_run_costs_that_map",
    "test_it_appears_after_a_second_and_is_erased",
    "test_too_little_memory_is_said_and_never_passes_for_missing_files",
}


class Windows(ConverterTest):
    def test_the_target_is_named(self):
        self.assertEqual(parse_json(self.succeed("--version-json").stdout)["target"], "x86_64-pc-windows-gnu")

    def test_a_path_that_starts_with_a_slash_and_is_not_ascii(self):
        self.succeed(self.write("größe 地図/дом😀.bsp", DEMO.read_bytes()).absolute(), "--max-texture-size", 8)
        self.assertTrue(self.read("дом😀.glb").startswith(b"glTF"))

    def test_steam_is_found_from_the_registry(self):
        self.write("Steam/steamapps/appmanifest_7.acf", "AppState { installdir Base }")
        for name, content in FILES.items():
            self.write(f"Steam/steamapps/common/Base/hl2/{name}", content)
        self.write("mod/gameinfo.txt", gameinfo("|appid_7|hl2"))
        source = self.write("mod/maps/a.vmf", hammer_floor())
        self.assertIn("materials/floor.vmt", self.succeed(source).stderr)

        key = [r"HKCU\Software\Valve\Steam", "/f"]
        subprocess.run(["wine", "reg", "add", *key, "/v", "SteamPath", "/d", f"z:{self.folder}/Steam"], check=True)
        self.addCleanup(subprocess.run, ["wine", "reg", "delete", *key], check=True)
        self.succeed(source, "--strict")

    def test_a_dropped_map_is_converted_where_it_lies_and_the_window_stays(self):
        """Like Explorer, `start` gives the program a console of its own."""
        source = self.write("my maps/a.vmf", hammer_floor())
        started = subprocess.Popen(["wine", "start", "/wait", "/unix", BINARY.with_suffix(".exe"), f"z:{source}"],
                                   cwd=self.folder)
        self.addCleanup(started.wait)
        self.addCleanup(started.kill)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not source.with_suffix(".glb").exists() and started.poll() is None and time.monotonic() < deadline:
            time.sleep(0.1)
        self.assertEqual(self.names(), {"my maps", "my maps/a.vmf", "my maps/a.glb"})
        self.assertRaises(subprocess.TimeoutExpired, started.wait, 2)


def each_test(suite):
    for item in suite:
        yield from each_test(item) if isinstance(item, unittest.TestSuite) else [item]


def run_module(name, left_out=()):
    """Returns how many of its tests passed, or None if any failed. As in run.py, only the corpus may be missing."""
    tests = [test for test in each_test(unittest.defaultTestLoader.loadTestsFromName(name))
             if not test.id().endswith(tuple(left_out))]
    log = io.StringIO()
    result = unittest.TextTestRunner(log, verbosity=2).run(unittest.TestSuite(tests))
    if result.wasSuccessful() and not (result.skipped and HAS_CORPUS):
        print(f"{name}: {' '.join(log.getvalue().splitlines()[-3:])}", flush=True)
        return result.testsRun - len(result.skipped)
    print(f"{name}: FAILED\n{log.getvalue()}", flush=True)
    return None


def main(system, *chosen):
    modules, left_out = {"windows": (ON_WINDOWS, NOT_ON_WINDOWS), "arm": (ON_ARM, set())}[system]
    modules = chosen or modules
    counts = [run_module("convert_corpus")] if system == "windows" else []
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        counts += pool.map(run_module, modules, [left_out] * len(modules))
    if None in counts:
        sys.exit(f"{system}: FAILED")
    print(f"{system}: {sum(counts)} tests passed")


if __name__ == "__main__":
    main(*sys.argv[1:])
