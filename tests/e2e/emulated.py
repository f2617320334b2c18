"""Usage: emulated.py windows|arm. Runs the tests that suit that system; see tools/checks/emulated."""
import subprocess
import sys
import unittest

from game_layouts_test import FILES, gameinfo
from support.converter import ConverterTest, parse_json
from support.places import DEMO
from support.seen import hammer_floor

ON_ARM = """baker_test.SourceRules content_test gltf_text_test lightmaps_test motion_test pictures_test.Pictures
    quake_test schematics_test.Shapes sounds_test texture_files_test""".split()
ON_WINDOWS = ON_ARM + """__main__.Windows campaign_kinds_test campaign_test editor_maps_test environment_test flags_test
    game_layouts_test game_start_test hammer_details_test info_test inputs_test material_colours_test names_test
    notes_test obj_test quake_models_test schemas_test text_inputs_test""".split()

NOT_ON_WINDOWS = {
    # They expect listed paths to have forward slashes.
    "test_a_folder_gives_the_best_form_of_each_map",
    "test_each_kind_keeps_its_folders_but_maps",
    "test_the_parts_of_a_goldsrc_model_are_passed_over",
    "test_what_is_refused_before_any_work",
    # They need file names that Windows forbids.
    "test_a_campaign_skips_a_map_whose_name_is_in_windows_1252",
    "test_an_asset_whose_name_is_not_utf8",
    "test_controls_in_json",
    "test_controls_in_messages",
    "test_json_gives_back_each_name",
    "test_obj_and_mtl",
    "test_only_a_terminal_gets_a_bar_and_no_name_steers_it",
    # With backslashes, its path without a drive names a server.
    "SteamLibraries.test_as_saved",
    # They need links, HOME or xdg-open.
    "test_a_link_that_came_with_the_map",
    "test_a_mod_anywhere_finds_an_app_in_any_steam_library",
    "test_open_names_the_page_and_hands_it_to_the_desktop",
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


def each_test(suite):
    for item in suite:
        yield from each_test(item) if isinstance(item, unittest.TestSuite) else [item]


if __name__ == "__main__":
    modules, left_out = {"windows": (ON_WINDOWS, NOT_ON_WINDOWS), "arm": (ON_ARM, set())}[sys.argv[1]]
    tests = [test for test in each_test(unittest.defaultTestLoader.loadTestsFromNames(modules))
             if not test.id().endswith(tuple(left_out))]
    sys.exit(not unittest.TextTestRunner().run(unittest.TestSuite(tests)).wasSuccessful())
