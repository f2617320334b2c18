"""The layouts in which Steam, the games and their servers leave files. Each gives a blue floor."""
import bz2
import io
import lzma
import os
import zipfile

from support.bsp import Bsp
from support.campaign import gma, vpk
from support.places import DEMO
from support.seen import BLUE, SeenTest, hammer_floor, vtf

FILES = {"materials/floor.vmt": b"LightmappedGeneric { $basetexture floor }", "materials/floor.vtf": vtf(BLUE)}


def gameinfo(*paths, app=1):
    search = "".join(f"game {path}\n" for path in ("|gameinfo_path|.", *paths))
    return f"GameInfo {{ FileSystem {{ SteamAppId {app}\nSearchPaths {{\n{search} }} }} }}"


class Layouts(SeenTest):
    def unpack(self, folder):
        for name, content in FILES.items():
            self.write(f"{folder}/{name}", content)

    def assert_found(self, map_name, *flags):
        self.show(map_name, hammer_floor(), "--lighting", "none", *flags,
                  env=os.environ | {"HOME": str(self.folder / "home")})
        self.assert_seen(9, 10.3, BLUE)

    def install(self, library, app, name):
        self.write(f"{library}/steamapps/appmanifest_{app}.acf", f'AppState {{ installdir "{name}" }}')
        return f"{library}/steamapps/common/{name}"

    def test_materials_beside_maps(self):
        self.unpack("download")
        self.assert_found("download/maps/a.vmf")

    def test_a_fastdl_folder(self):
        demo = Bsp(DEMO)
        for name, content in demo.packed_files().items():
            self.write(f"fastdl/{name}.bz2", bz2.compress(content, 1))
        self.show("fastdl/maps/a.bsp.bz2", bz2.compress(demo.with_packed_files({}), 1), "--max-texture-size", 8)
        found = self.glb.json
        self.show("packed/a.bsp", demo.data, "--max-texture-size", 8)
        self.assertEqual(found["images"][0]["name"], self.glb.json["images"][0]["name"])
        for kind in ("images", "meshes"):
            self.assertEqual(len(found[kind]), len(self.glb.json[kind]), kind)

    def test_a_map_in_a_dlc_or_update_folder(self):
        self.write("install/game/gameinfo.txt", gameinfo())
        self.unpack("install/game")
        for folder in ("game_dlc1", "update"):
            self.assert_found(f"install/{folder}/maps/a.vmf")
        self.assert_found("elsewhere.vmf", "--game", "install/game_dlc1")

    def test_garrys_mod_mounts_archives_that_it_does_not_list(self):
        self.write("gmod/garrysmod/gameinfo.txt", gameinfo())
        self.write("gmod/garrysmod/garrysmod_dir.vpk", vpk({"a.txt": b""}))
        self.write("gmod/sourceengine/content_hl2_dir.vpk", vpk(FILES))
        self.assert_found("gmod/garrysmod/maps/a.vmf")

    def test_a_mod_anywhere_finds_an_app_in_any_steam_library(self):
        self.write("home/.steam/steam/steamapps/libraryfolders.vdf",
                   f'libraryfolders {{ 1 {{ path "{self.folder}/second" }} }}')
        self.unpack(self.install("second", 243730, "Base") + "/hl2")
        self.write("mod/gameinfo.txt", gameinfo("|appid_243730|hl2"))
        self.assert_found("mod/maps/a.vmf")

    def test_a_workshop_map_finds_its_game(self):
        game = self.install("library", 440, "Fortress") + "/tf"
        self.write(f"{game}/gameinfo.txt", gameinfo(app=440))
        self.unpack(game)
        self.assert_found("library/steamapps/workshop/content/440/123/a.vmf")

    def test_an_old_workshop_item(self):
        self.write("1_legacy.bin", lzma.compress(gma(FILES), lzma.FORMAT_ALONE))
        self.assert_found("a.vmf", "--game", "1_legacy.bin")

    def test_a_zip_with_one_map_and_its_files_in_a_folder(self):
        demo, archive = Bsp(DEMO), io.BytesIO()
        with zipfile.ZipFile(archive, "w") as out:
            out.writestr("cstrike/maps/a.bsp", demo.with_packed_files({}))
            for name, content in demo.packed_files().items():
                out.writestr(f"cstrike/{name}", content)
        self.show("download.zip", archive.getvalue(), "--max-texture-size", 8, "--strict")
        self.assertGreater(len(self.glb.json["images"]), 10)
