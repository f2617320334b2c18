"""A .vtf or a .vmt on its own becomes an image."""
import bz2
import subprocess

import numpy as np
from PIL import Image

from support.campaign import vpk
from support.converter import ConverterTest, parse_json
from support.glb import read_image
from support.places import BINARY, DEMO
from support.schemas import violations
from support.textures import colour_of, vtf

GAME_INFO = '"GameInfo" { game Test FileSystem { SearchPaths { game |gameinfo_path|. } } }'


class TextureFiles(ConverterTest):
    def assert_image(self, name, side, colour, tolerance=0):
        pixels = read_image(self.folder / name).astype(int)
        self.assertEqual(pixels.shape, (side, side, 4))
        self.assertLessEqual(np.abs(pixels - colour).max(), tolerance)

    def test_the_default_is_a_png_of_the_same_name(self):
        self.write("in/Wall.VTF", vtf(mips=4))
        self.write("in/floor.vtf.bz2", bz2.compress(vtf()))
        result = self.succeed("in/Wall.VTF")
        self.assertEqual((result.stdout, result.stderr), ("Wrote Wall.png (1 kB)\n", ""))
        self.assert_image("Wall.png", 8, colour_of())
        self.assertEqual(violations("report", parse_json(self.succeed("in/floor.vtf.bz2", "--json").stdout)), [])
        self.assert_image("floor.png", 8, colour_of())

    def test_the_extension_or_else_the_flag_picks_the_format(self):
        self.write("a.vtf", vtf())
        for arguments, name, kind in ((["-o", "b.JPG"], "b.JPG", "JPEG"), (["-o", "b.jpeg"], "b.jpeg", "JPEG"),
                                      (["-o", "b.webp"], "b.webp", "WEBP"),
                                      (["--texture-format", "webp"], "a.webp", "WEBP"),
                                      (["--texture-format", "jpeg", "-o", "c.png"], "c.png", "PNG")):
            with self.subTest(arguments):
                self.succeed("a.vtf", *arguments)
                with Image.open(self.folder / name) as image:
                    self.assertEqual(image.format, kind)
                self.assert_image(name, 8, colour_of(), tolerance=4)

    def test_alpha_is_kept_but_for_a_jpeg_which_says_so(self):
        self.write("a.vtf", vtf(depth=2))
        for name in ("a.png", "a.webp"):
            self.succeed("a.vtf", "--texture-slice", 1, "-o", name)
            self.assert_image(name, 8, colour_of(depth=1), tolerance=4)
        self.assertIn("no alpha", self.succeed("a.vtf", "--texture-slice", 1, "-o", "a.jpg", "--strict").stderr)
        self.assertEqual(self.read("a.jpg")[:2], b"\xff\xd8")

    def test_the_flags_pick_an_image(self):
        self.write("a.vtf", vtf(mips=3, frames=2, faces=6))
        self.assertRegex(self.succeed("a.vtf").stderr, "note: .*--texture-face takes 0 to 5")
        self.succeed("a.vtf", "--texture-mip", 2, "--texture-frame", 1, "--texture-face", 4)
        self.assert_image("a.png", 2, colour_of(mip=2, frame=1, face=4))
        self.succeed("a.vtf", "--max-texture-size", 4)
        self.assert_image("a.png", 4, colour_of())
        self.refuse("a.vtf", "--texture-frame", 2, saying="a.vtf: there is no frame 2")

    def test_streams_and_archive_members(self):
        self.write("pak_dir.vpk", vpk({"materials/a.vtf": vtf(), "materials/b.vmt": b"x { $basetexture a }"}))
        self.succeed("pak_dir.vpk:materials/a.vtf")
        self.succeed("pak_dir.vpk:materials/b.vmt")
        piped = subprocess.run([BINARY, "-", "-o", "-"], input=vtf(), capture_output=True, check=True)
        self.assertEqual({piped.stdout, self.read("b.png")}, {self.read("a.png")})

    def test_a_material_finds_its_texture_from_any_depth(self):
        deep = "materials/models/workshop/player/items/all/hat"
        for root in ("game", "download"):
            with self.subTest(root):
                self.write(f"{root}/materials/Brick/Wall.vtf", vtf())
                self.write(f"{root}/materials/base.vmt", '\ufeffUnlitGeneric\r\n{ "$baseTexture" "brick\\wall" }')
                self.write(f"{root}/{deep}/hat.vmt", 'patch { include "materials/base.vmt" }')
                self.write("game/gameinfo.txt", GAME_INFO)
                self.assertEqual(self.succeed(f"{root}/{deep}/hat.vmt", "-o", f"{root}.png").stderr, "")
                self.assert_image(f"{root}.png", 8, colour_of())

    def test_a_texture_beside_its_material_stands_in(self):
        self.write("loose/m.vmt", "UnlitGeneric { $basetexture brick/wall }")
        self.refuse("loose/m.vmt", saying="materials/brick/wall.vtf was not found.*--game")
        self.write("loose/wall.vtf", vtf())
        self.assertRegex(self.succeed("loose/m.vmt").stderr, "note: .*brick/wall.vtf")
        self.assert_image("m.png", 8, colour_of())

    def test_what_is_refused(self):
        self.write("a.vtf", vtf())
        self.write("cut.vtf", vtf()[:-1])
        self.write("plain.vmt", "UnlitGeneric { $color [1 0 0] }")
        self.write("patch.vmt", "patch { include materials/absent.vmt }")
        self.write("camera.vmt", "UnlitGeneric { $basetexture _rt_camera }")
        for arguments, saying in (("a.vtf -o a.glb", r"\.png, \.jpg or \.webp"), ("a.vtf b.png", "write -o b.png"),
                                  ("a.vtf -o a.vtf", "overwrite the input"), ("cut.vtf", "cut short"),
                                  ("a.vtf --entities-out e.json", "this is a Source texture"),
                                  ("plain.vmt", r"no \$basetexture"), ("patch.vmt", "materials/absent.vmt"),
                                  ("camera.vmt", "drawn by the game")):
            with self.subTest(arguments):
                self.refuse(*arguments.split(), saying=saying)
        self.refuse(DEMO, "--texture-mip", 1, saying="--texture-mip requires --texture-output")
