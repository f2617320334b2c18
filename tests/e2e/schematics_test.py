"""Maps as Minecraft's blocks."""
# CTest labels: converted long
import json
import subprocess

import numpy as np

from support.converter import ConverterTest
from support.corpus import all_maps
from support.editor import solid, world
from support.glb import read_image
from support.places import CORPUS, DEMO, ROOT, needs
from support.scene import game_flags
from support.schematic import Schematic
from support.seen import hammer_entity, vtf
from support.validator import breaches

FLOOR = solid((-256, -256, -32), (256, 256, 0), "floor")
START = hammer_entity("info_player_start", origin="16 -16 1")


class SchematicTest(ConverterTest):
    def convert_map(self, source, *flags):
        self.result = self.succeed(source, "-o", "a.schem", *flags)
        return Schematic(self.folder / "a.schem")

    def build(self, *solids, entities="", flags=()):
        """The cell at 0, 0, 0 is that of the map from 0 to 32 in X and Z, and from 0 to -32 in Y."""
        return self.convert_map(self.write("a.vmf", world(FLOOR, *solids) + START + entities), "--game", ".", *flags)

    def assert_read_back(self, schematic):
        found = json.loads(subprocess.run(["node", ROOT / "tests/e2e/support/read_schematic.mjs",
                                           self.folder / "a.schem"],
                                          stdout=subprocess.PIPE, check=True).stdout)
        blocks = np.reshape(found["blocks"], (-1, 4))
        cells = np.zeros_like(schematic.cells)
        cells[tuple(blocks[:, :3].T)] = np.array([schematic.states.index(state)
                                                  for state in found["states"]])[blocks[:, 3]]
        self.assertTrue(np.array_equal(cells, schematic.cells))


class Shapes(SchematicTest):
    def test_the_axes_the_origin_and_the_summary(self):
        built = self.build(solid((64, 64, 0), (96, 96, 96)))
        self.assertEqual((built.cells.shape, built.nbt["DataVersion"]), ((16, 4, 16), 3465))
        self.assertEqual([built.state_at(*at) != "air" for at in ((0, -1, 0), (0, 0, 0), (2, 2, -3), (2, 2, 2))],
                         [True, False, True, False])
        self.assertEqual(list(built.nbt["Metadata"].values()), built.nbt["Offset"])
        self.assertRegex(self.result.stdout, r"(?s)16 wide, 4 high and 16 long.*//schem load a\n.*//paste")
        self.assertEqual(self.build(flags=["--block-size", 16]).cells.shape, (32, 2, 32))

    def test_a_thin_wall_has_no_hole_and_its_doorway_stays_open_wherever_it_stands(self):
        for shift in range(0, 32, 5):
            x, y = 100 + shift, shift
            ring = [solid((-99, -99, 0), (-98, 99, 200)), solid((-99, -99, 0), (x, -98, 200)),
                    solid((-99, 98, 0), (x, 99, 200)), solid((-99, -99, 200), (x, 99, 201)),
                    solid((x - 1, -99, 0), (x, y, 200)), solid((x - 1, y + 40, 0), (x, 99, 200)),
                    solid((x - 1, y, 80), (x, y + 40, 200))]
            door = solid((x - 1, y, 0), (x, y + 40, 80))
            self.assertFalse(self.build(*ring, door).flooded()[0, 0, 0], shift)
            self.assertGreater(self.build(*ring, entities=hammer_entity("func_door", door)).walked()[:, 0].max(), 6,
                               shift)

    def test_slabs_and_stairs(self):
        built = self.build(solid((32, -32, 0), (96, 0, 16)), solid((80, -32, 16), (128, 0, 32)),
                           solid((0, 0, 0), (32, 32, 16)), solid((0, 16, 16), (32, 32, 32)))
        self.assertIn("_slab[type=bottom,waterlogged=false]", built.state_at(1, 0, 0))
        self.assertIn("_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]", built.state_at(2, 0, 0))
        self.assertIn("_stairs[facing=north", built.state_at(0, 0, -1))

    def test_solids_are_hollow_unless_filled_and_tools_stay_out(self):
        solids = [solid((64, -128, 0), (224, 32, 160)), solid((-99, -99, 0), (-30, 99, 99), "tools/toolsplayerclip"),
                  solid((-256, -256, 512), (256, 256, 544), "tools/toolsskybox")]
        hollow, filled = self.build(*solids), self.build(*solids, flags=["--fill", "solid"])
        self.assertEqual([hollow.state_at(4, 2, 1), filled.state_at(4, 2, 1), hollow.state_at(-2, 0, 0)],
                         ["air", "stone", "air"])
        self.assertEqual(hollow.cells.shape[1], 6)

    def test_water_glass_bars_ladders_and_lamps(self):
        built = self.build(solid((64, 0, 0), (128, 32, 32), "nature/water_a"), solid((96, 0, 0), (128, 32, 16)),
                           solid((-64, -32, 0), (-60, 0, 32), "glass/a"), solid((0, 100, 0), (64, 102, 32), "a/fence"),
                           solid((160, -32, 0), (192, 0, 96)),
                           solid((156, -32, 0), (160, 0, 96), "tools/toolsinvisibleladder"),
                           entities=hammer_entity("light", origin="-112 -16 80", _light="255 255 255 400"))
        self.assertEqual([built.state_at(*at) for at in ((2, 0, -1), (-2, 0, 0), (0, 0, -4), (4, 2, 0), (-4, 2, 0))],
                         ["water[level=0]", "glass",
                          "iron_bars[east=true,north=false,south=false,waterlogged=false,west=false]",
                          "ladder[facing=west,waterlogged=false]", "light[level=15,waterlogged=false]"])
        self.assertIn("waterlogged=true", built.state_at(3, 0, -1))

    def test_a_brush_with_an_opaque_top_is_a_floor_though_its_underside_is_glass(self):
        self.write("materials/lawn.vmt", "LightmappedGeneric { $basetexture lawn }")
        self.write("materials/lawn.vtf", vtf((60, 140, 40, 255)))
        self.write("materials/clear.vmt", "LightmappedGeneric { $basetexture lawn $translucent 1 }")
        pane = solid((64, 0, 64), (96, 32, 96), "clear")
        self.assertEqual(self.build(pane).state_at(2, 2, -1), "glass")
        self.assertNotIn(self.build(pane.replace("clear", "lawn", 1)).state_at(2, 2, -1), ("glass", "air"))

    def test_a_tall_map_earns_advice_and_a_vast_one_is_refused(self):
        tower = solid((0, 0, 0), (32, 32, 16000))
        self.build(tower)
        self.assertIn("--block-size 43 fits", self.result.stderr)
        self.assertLessEqual(self.build(tower, flags=["--block-size", 43]).cells.shape[1], 384)
        self.refuse("a.vmf", "-o", "b.schem", "--block-size", 1, saying="give --block-size 2")

    def test_the_demo_maps_rooms_can_be_walked_to(self):
        built = self.convert_map(DEMO)
        start = np.floor(np.array([-120, 0, 266]) / 32)
        walked = (built.walked() + start + (0.5, 0, 0.5)) * 32
        for room, (x, y, z) in dict(terrace=(0, 350, 60), hall=(0, 500, 60), arcade=(380, 0, 0),
                                    study=(280, -560, 0)).items():
            self.assertLess(np.linalg.norm(walked - (x, z, -y), axis=1).min(), 48, room)

    def test_the_blocks_can_be_looked_at_first(self):
        self.write("map.txt", "* = red_concrete")
        self.build()
        for name in ("a.glb", "a.png", "a.html"):
            self.succeed("a.vmf", "-o", name, "--voxels", "--block-map", "map.txt")
        self.assertEqual(breaches([self.folder / "a.glb"]), "")
        self.assertIn(b"minecraft:red_concrete", self.read("a.glb"))
        red, green, _, alpha = read_image(self.folder / "a.png")[500, 500]
        self.assertTrue(red > 2 * int(green) and alpha == 255)


class Choosing(SchematicTest):
    def floor_of(self, colour, surface=""):
        self.write("materials/floor.vmt", f'LightmappedGeneric {{ $basetexture floor $surfaceprop "{surface}" }}')
        self.write("materials/floor.vtf", vtf((*colour, 255)))
        return self.build().state_at(0, -1, 0)

    def test_the_surface_narrows_and_the_colour_settles(self):
        self.assertEqual([self.floor_of((45, 47, 143)), self.floor_of((140, 100, 80), "brick")],
                         ["blue_concrete", "bricks"])
        self.assertRegex(self.floor_of((140, 100, 80), "wood"), "planks|wood")

    def test_a_block_map_however_it_is_saved(self):
        for text in ("fl*r = oak_log[axis=x]\n* = air",
                     "\ufeff# a\r\n\r\nMaterials\\FLOOR.vmt\tMinecraft:Oak_Log[ axis=X ]\r\n*=air"):
            self.write("map.txt", text)
            built = self.build(solid((64, 0, 0), (96, 32, 32)), flags=["--block-map", "map.txt"])
            self.assertEqual(built.states, ["minecraft:air", "minecraft:oak_log[axis=x]"])

    def test_a_mistake_in_it_is_named_with_its_place(self):
        self.build()
        for line, saying in (("a = stoen", 'Minecraft 1.20.1 has no block "stoen"'),
                             ("a", "expected a pattern and a block"),
                             ("a = oak_log[axis=w]", "the axis of oak_log is one of y, x, z"),
                             ("a = stone[lit=true]", "stone has no property lit")):
            self.write("map.txt", f"b = stone\r\n\r\n{line}")
            self.refuse("a.vmf", "-o", "b.schem", "--block-map", "map.txt", saying=f"map.txt: line 3: {saying}")

    @needs(ROOT / "tools/node_modules/nucleation")
    def test_more_than_128_states_are_read_back(self):
        sounds = "harp", "bass", "bell", "hat", "flute", "snare"
        notes = {f"{sound}{note}": f"note_block[note={note},instrument={sound}]"
                 for sound in sounds for note in range(25)}
        self.write("map.txt", "".join(f"{name} = {state}\n" for name, state in notes.items()))
        for version in (2, 3):
            built = self.build(*(solid((32 * i, 64, 0), (32 * i + 32, 96, 32), name) for i, name in enumerate(notes)),
                               flags=["--block-map", "map.txt", "--schematic-version", version])
            self.assertEqual((len(built.states), built.nbt["Version"]), (152, version))
            self.assert_read_back(built)


@needs(CORPUS, ROOT / "tools/node_modules/nucleation")
class RealMaps(SchematicTest):
    def share_of_starts_with_room(self, built):
        actors = sorted((actor for actor in self.json("logic.json")["actors"] if actor["kind"] == "start"),
                        key=lambda actor: actor["settings"]["rank"])
        feet = np.floor([np.add(actor["origin"], (0, 0, actor["settings"]["lift"])) / 32 for actor in actors])
        if len(feet) == 0:
            return 1
        cells = feet[:, [0, 2, 1]].astype(int) * (1, 1, -1)

        def is_footing(x, y, z):
            below, *above = (built.state_at(x, y + rise, z) for rise in (-1, 0, 1))
            return above == ["air", "air"] and not below.startswith(("air", "light", "water"))

        # The origin is below one of the starts, which may hang in the air.
        return max(np.mean([any(is_footing(x, y + drop - fall, z) for fall in range(-1, 9)) for x, y,
                            z in cells - first])
                   for first in cells[:3] for drop in range(-1, 8))

    def test_each_is_read_back_and_has_room_at_its_starts(self):
        for each in all_maps():
            with self.subTest(each.name):
                source = [each.bsp, *game_flags(each)]  # some floors are the game's models
                built = self.convert_map(*source, "--logic-out", "logic.json")
                self.assertGreaterEqual(self.share_of_starts_with_room(built), 0.95)
                if built.cells.size >= 20e6:
                    continue
                self.assert_read_back(built)
                self.assertTrue(np.array_equal(self.convert_map(*source, "--schematic-version", 3, "-j", 1).cells,
                                               built.cells))
                self.assert_read_back(built)

    def test_a_map_without_a_sky_holds_its_air(self):
        sealed = 0
        for each in all_maps():
            self.succeed(each.bsp, "--no-props", "--max-texture-size", 1, "-o", "a.glb")
            if b'"role":"sky"' in self.read("a.glb") or each.name == "test_displacement_decompile":
                continue
            sealed += 1
            self.assertFalse(self.convert_map(each.bsp).flooded()[0, 0, 0], each.name)
        self.assertGreater(sealed, 2)
