"""The pictures that the converter draws itself."""
# CTest labels: converted long
import base64
import re

import numpy as np

from support.converter import ConverterTest
from support.corpus import corpus_maps
from support.editor import solid, world
from support.glb import read_image
from support.places import CORPUS, DEMO, ROOT, needs
from support.player import BrowserTest
from support.scene import game_flags, showcase_maps
from support.schemas import violations
from support.seen import hammer_entity, vtf

RED, GREEN, BLUE = np.eye(3)
START = hammer_entity("info_player_start", origin="64 64 1")


def pixel_at(picture, placement, x, y):
    return picture[int((placement["pos_y"] - y) / placement["scale"]),
                   int((x - placement["pos_x"]) / placement["scale"])]


class Pictures(ConverterTest):
    def setUp(self):
        super().setUp()
        for name, colour in (("red", RED), ("green", GREEN), ("blue", BLUE)):
            self.write(f"materials/{name}.vmt", f"UnlitGeneric {{ $basetexture {name} }}")
            self.write(f"materials/{name}.vtf", vtf((*map(int, 255 * colour), 255)))

    def draw(self, *solids, entities=START, flags=()):
        self.succeed(self.write("a.vmf", world(*solids) + entities), "--game", ".", "-o", "a.png", *flags)
        self.picture = read_image(self.folder / "a.png")

    def hue_at(self, x, y):
        pixel = pixel_at(self.picture, self.json("a.json"), x, y)
        return "rgb"[pixel[:3].argmax()] if pixel[3] == 255 else None

    def test_an_overview_takes_the_roof_off_and_says_where_its_pixels_are(self):
        self.draw(solid((0, 0, -16), (512, 256, 0), "red"), solid((512, 0, -16), (768, 128, 0), "green"),
                  solid((0, 0, 128), (512, 256, 144), "blue"), solid((9000, 0, 0), (9100, 100, 16), "blue"))
        placement = self.json("a.json")
        self.assertEqual((violations("overview", placement), self.picture.shape), ([], (1024, 1024, 4)))
        self.assertLess(placement["scale"], 1)
        self.assertEqual([self.hue_at(*at) for at in ((509, 100), (515, 100), (600, 124), (600, 132))],
                         ["r", "g", "g", None])

    def test_a_floor_picks_a_storey_and_walls_are_drawn_as_lines(self):
        solids = [solid((0, 0, -16), (512, 512, 0), "red"), solid((0, 0, 240), (512, 512, 256), "green"),
                  solid((300, 100, 0), (304, 400, 240), "red")]
        starts = START + hammer_entity("info_player_start", origin="64 64 257")
        self.draw(*solids, entities=starts)
        self.assertEqual(self.hue_at(200, 200), "g")
        self.draw(*solids, entities=starts, flags=["--floor", "-10,100"])
        self.assertEqual(self.hue_at(200, 200), "r")
        self.assertLess(min(pixel_at(self.picture, self.json("a.json"), x, 200)[0] for x in np.arange(296, 308, 0.5)),
                        128)

    def test_a_view_has_the_games_angle_cut_outs_and_smooth_edges(self):
        self.write("materials/fence.vmt", "UnlitGeneric { $basetexture fence $alphatest 1 }")
        self.write("materials/fence.vtf", vtf((0, 255, 0, 0)))
        self.draw(solid((100, 0, -25), (101, 50.25, 25), "red"), solid((50, -99, -99), (51, 99, 99), "fence"),
                  solid((200, -900, -900), (201, 900, 900), "blue"),
                  flags=["--from", "0 0 0", "--to", "1,0,0", "--size", "200x150"])
        self.assertEqual(self.picture[75, [48, 50, 99, 100], :3].tolist(),
                         (255 * np.array([BLUE, RED, RED, BLUE])).tolist())
        self.draw(solid((100, 0, -25), (101, 50.5, 25), "red"),
                  flags=["--from", "0,0,0", "--to", "1,0,0", "--size", "200x150"])
        self.assertAlmostEqual(self.picture[75, 49, 0], 188, delta=3)
        self.assertNotIn("a.json", self.names())

    def test_each_format_and_any_thread_count(self):
        for name, jobs in (("1.png", 1), ("5.png", 5), ("a.jpg", 2), ("a.webp", 2)):
            self.succeed(DEMO, "-o", name, "--view", "best", "--size", "160x90", "-j", jobs)
            self.assertLess(abs(read_image(self.folder / name)[..., :3] - read_image(self.folder / "1.png")[..., :3]
                                .astype(float)).mean(), 12)
        self.assertTrue(self.read("1.png") == self.read("5.png"))
        self.assertEqual([self.read(name)[:3] for name in ("a.jpg", "a.webp")], [b"\xff\xd8\xff", b"RIF"])

    def test_a_model_fills_a_clear_picture(self):
        self.succeed("--bsp", DEMO, "--pak-output", "game", "--pak-manifest", "pak.json")
        self.succeed("game/models/demo/lantern.mdl", "--format", "png", "--size", "100x100")
        alpha = read_image(self.folder / "lantern.png")[..., 3]
        self.assertAlmostEqual(alpha.any(1).sum(), 92, delta=3)
        self.assertEqual(alpha[:, 0].max(), 0)

    def test_a_campaign_takes_a_format(self):
        self.write("maps/a.vmf", world(solid((0, 0, -16), (512, 256, 0))) + START)
        for extension in ("png", "obj", "gltf", "schem"):
            self.succeed("maps", "--out-dir", "out", "--format", extension)
            self.assertIn(f"a.{extension}",
                          [each["path"] for each in self.json("out/campaign.json")["maps"][0]["outputs"]])

    def test_flags_that_do_not_go_together(self):
        for flags, saying in ((["--view", "best"], "needs a picture"),
                              (["-o", "a.png", "--from", "1,2,3"], "each other"),
                              (["-o", "a.png", "--size", "9000x1"], "to 8192"), (["-o", "a.png", "--size", "9"], "WxH"),
                              (["-o", "a.png", "--floor", "9,1"], "lower height first"),
                              (["-o", "a.glb", "--format", "png"], "ends in .png"),
                              (["-o", "a.png", "--preset", "data"], "cannot be a .png")):
            self.refuse(DEMO, *flags, saying=saying)


@needs(CORPUS)
class RealMaps(ConverterTest):
    def test_none_is_bare_and_every_start_is_on_a_drawn_floor(self):
        for each in corpus_maps():
            with self.subTest(each.name):
                self.succeed(each.bsp, "-o", "best.png", "--view", "best", "--size", "160x90", *game_flags(each))
                self.assertGreater(read_image(self.folder / "best.png")[..., :3].std((0, 1)).max(), 8)
                self.succeed(each.bsp, "-o", "a.png", "--logic-out", "logic.json", *game_flags(each))
                picture, placement = read_image(self.folder / "a.png"), self.json("a.json")
                self.assertGreater(picture[picture[..., 3] == 255].std(0).max(), 2)
                starts = [actor["origin"] for actor in self.json("logic.json")["actors"] if actor["kind"] == "start"]
                self.assertEqual([at for at in starts if pixel_at(picture, placement, *at[:2])[3] < 255], [])


@needs(CORPUS, ROOT / "tools/node_modules/playwright-core")
class AgainstThePlayer(BrowserTest):
    def test_the_showcase_maps(self):
        for each in showcase_maps():
            said = self.succeed(each.bsp, "-o", "a.png", "--view", "best", "--size", "16x9", *game_flags(each)).stdout
            eye, target = re.search(r"--from (\S+) --to (\S+)", said).groups()
            self.succeed(each.bsp, "-o", "a.png", "--from", eye, "--to", target, "--size", "320x180", *game_flags(each))
            self.succeed(each.bsp, "-o", "a.html", "--max-texture-size", 256, *game_flags(each))
            self.open("a.html", "?still", (320, 180), before="requestAnimationFrame = () => {}")
            address = self.evaluate(f"""const {{ file }} = player.world;
                player.lookFrom(file.point([{eye}]), file.point([{target}]));
                for (const effect of ['sprites', 'bloom', 'colorCorrection']) player.settings.set(effect, false);
                return player.snapshot()""")
            shown = read_image(base64.b64decode(address.split(",")[1]))[..., :3].astype(float)
            difference = abs(shown - read_image(self.folder / "a.png")[..., :3]).mean()
            print(f"{each.name}: {difference:.1f}")
            self.assertLess(difference, 8, each.name)
