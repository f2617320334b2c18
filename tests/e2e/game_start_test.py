"""Where each engine puts an entity when the map starts, and whether it is seen and solid there."""
from support.editor import bounds, brush, map_entity, pieces, solid
from support.quake import Floor, QuakeMap
from support.seen import BLOCK, FLOOR, SeenTest, hammer_entity, hammer_floor

AS_BUILT = [[0, 0, 0], [64, 32, 16]]
TURNED = [[-32, 0, 0], [0, 64, 16]]


def moved(x=0, y=0, z=0):
    return [[x, y, z], [64 + x, 32 + y, 16 + z]]


class StartTest(SeenTest):
    def assert_starts(self, classname, expected, *others, **keys):
        with self.subTest(classname=classname, **keys):
            self.load(classname, keys, *others)
            found = [each for each in pieces(self.glb, "entities")]
            self.assertEqual(bounds(found), expected)

    def assert_presence(self, classname, *others, seen, blocks, **keys):
        with self.subTest(classname=classname, **keys):
            self.load(classname, keys, *others)
            bodies = [node for node in self.glb.json["nodes"]
                      if node["name"].endswith("colonly") and node["extras"].get("entityIndex") == 1]
            self.assertEqual((bool(pieces(self.glb, "entities")), bool(bodies)), (seen, blocks))


class Source(StartTest):
    def load(self, classname, keys, *others):
        entity = hammer_entity(classname, solid(*BLOCK), **{"origin": "0 0 0", **keys})
        self.show("a.vmf", hammer_floor() + entity + "".join(others), "--collision-meshes")

    def test_doors_that_start_open(self):
        self.assert_starts("func_door", AS_BUILT, movedir="-90 0 0")
        self.assert_starts("func_door", moved(z=12), movedir="-90 0 0", lip=4, spawnpos=1)
        self.assert_starts("func_door", moved(y=32), movedir="0 90 0", spawnflags=1)
        self.assert_starts("func_door_rotating", TURNED, distance=90, spawnpos=1)
        self.assert_starts("func_door_rotating", [[0, -64, 0], [32, 0, 16]], distance=90, spawnflags=3)

    def test_a_child_goes_with_its_parent_and_a_collider_with_its_entity(self):
        child = hammer_entity("func_brush", solid(*BLOCK), targetname="child", parentname="DOOR")
        self.load("func_door", {"targetname": "door", "movedir": "0 0 0", "spawnpos": 1}, child)
        self.assertEqual(self.box_of("child"), moved(x=64))
        self.assertEqual(bounds(pieces(self.glb, "collision"))[1], [128, 64, 16])

    def test_each_class_reads_its_angles(self):
        self.assert_starts("func_brush", TURNED, angles="0 90 0")
        self.assert_starts("func_brush", TURNED, angle=90)
        for classname in ("func_wall", "func_illusionary", "func_breakable", "func_conveyor"):
            self.assert_starts(classname, AS_BUILT, angles="0 90 0")

    def test_trains_start_on_their_paths(self):
        track = [hammer_entity("path_track", targetname="a", target="b", origin="100 0 0"),
                 hammer_entity("path_track", targetname="b", origin="100 500 0")]
        self.assert_starts("func_tracktrain", [[68, 0, 4], [100, 64, 20]], *track, target="a", height=4)
        self.assert_starts("func_tracktrain", moved(x=100), *track, target="a", spawnflags=16)
        corner = hammer_entity("path_corner", targetname="a", origin="100 100 100")
        self.assert_starts("func_train", moved(68, 84, 92), corner, target="a")

    def test_what_is_seen_and_what_blocks(self):
        self.assert_presence("func_brush", seen=True, blocks=True)
        self.assert_presence("func_brush", seen=False, blocks=False, StartDisabled=1)
        self.assert_presence("func_brush", seen=False, blocks=True, StartDisabled=1, Solidity=2)
        self.assert_presence("func_brush", seen=False, blocks=True, rendermode=10)
        self.assert_presence("func_brush", seen=False, blocks=True, maxcpulevel=1)
        self.assert_presence("func_door", seen=True, blocks=True, StartDisabled=1)
        self.assert_presence("func_door", seen=True, blocks=False, spawnflags=8)
        self.assert_presence("func_rotating", seen=True, blocks=False, spawnflags=64)
        self.assert_presence("func_wall_toggle", seen=False, blocks=False, spawnflags=1)
        self.assert_presence("func_tankcontrols", seen=False, blocks=False)

    def test_a_template_takes_its_members_unless_it_keeps_them(self):
        for flags, present in ((0, False), (1, True)):
            template = hammer_entity("point_template", Template01="wall*", spawnflags=flags)
            self.assert_presence("func_brush", template, seen=present, blocks=present, targetname="wall_1")


class QuakeFamilyTest(StartTest):
    world_keys = {}
    texture = "wall 0 0 0 1 1"

    def load(self, classname, keys, *others):
        text = map_entity("worldspawn", brush(*FLOOR, self.texture), **self.world_keys)
        text += map_entity(classname, brush(*BLOCK, self.texture), **keys)
        self.show("a.map", text + "".join(others), "--collision-meshes")


class Quake(QuakeFamilyTest):
    def test_angle_is_a_direction_and_turns_nothing(self):
        self.assert_starts("func_door", AS_BUILT, angle=90)
        self.assert_starts("func_door", moved(y=24), angle=90, spawnflags=1)
        self.assert_starts("func_door", moved(z=-14), angle=-2, lip=2, spawnflags=1)

    def test_a_lift_starts_low_unless_it_has_a_name(self):
        self.assert_starts("func_plat", moved(z=-8))
        self.assert_starts("func_plat", moved(z=-100), height=100)
        self.assert_starts("func_plat", AS_BUILT, height=100, targetname="lift")

    def test_a_train_leads_with_its_lowest_corner(self):
        corner = map_entity("path_corner", targetname="a", origin="100 100 100")
        self.assert_starts("func_train", moved(100, 100, 100), corner, target="a")

    def test_what_normal_skill_lacks_is_absent(self):
        self.assert_presence("func_wall", seen=False, blocks=False, spawnflags=512)
        self.assert_presence("func_wall", seen=True, blocks=True, spawnflags=256)
        self.assert_presence("func_illusionary", seen=True, blocks=False)

    def test_an_ent_file_replaces_the_entities(self):
        level = QuakeMap(floors=[Floor(), Floor(model=1)], entities=[{"classname": "func_wall", "model": "*1"}])
        self.write("a.ent", map_entity("worldspawn") + map_entity("func_wall", model="*1", origin="0 0 96"))
        self.show("a.bsp", level.build())
        self.assertEqual(bounds(pieces(self.glb, "entities"))[0], [128, 0, 96])


class Quake2(QuakeFamilyTest):
    texture = "e1u1/wall 0 0 0 1 1"

    def test_what_waits_for_a_trigger_is_absent(self):
        for classname, flags, present in (("func_wall", 1, False), ("func_wall", 2, False), ("func_wall", 7, True),
                                          ("func_explosive", 1, False), ("func_object", 1, False)):
            self.assert_presence(classname, seen=present, blocks=present, spawnflags=flags)

    def test_a_door_travels_by_its_padded_size(self):
        self.assert_starts("func_door", moved(x=58), spawnflags=1)


class GoldSrc(QuakeFamilyTest):
    world_keys = {"skyname": "desert"}

    def test_a_door_has_no_lip_by_default(self):
        self.assert_starts("func_door", moved(y=32), angles="0 90 0", spawnflags=1)

    def test_a_track_train_faces_back(self):
        track = [map_entity("path_track", targetname="a", target="b", origin="0 0 0"),
                 map_entity("path_track", targetname="b", origin="500 0 0")]
        self.assert_starts("func_tracktrain", [[-64, -32, 0], [0, 0, 16]], *track, target="a")

    def test_what_is_seen_and_what_blocks(self):
        self.assert_presence("func_wall", seen=False, blocks=True, rendermode=2, renderamt=0)
        self.assert_presence("func_wall", seen=True, blocks=False, zhlt_noclip=1)
        self.assert_presence("func_door", seen=True, blocks=False, spawnflags=8)

    def test_compilers_know_tools_by_the_start_of_their_names(self):
        for name in ("NULL2", "bevelbrush", "clip_x", "splitface", "boundingbox"):
            with self.subTest(name):
                self.texture = f"{name} 0 0 0 1 1"
                self.load("func_wall", {})
                self.assertEqual(pieces(self.glb, "world", "entities"), [])

    def test_a_liquid_entity_shows_its_top_alone(self):
        self.texture = "!water 0 0 0 1 1"
        self.load("func_water", {})
        self.assertEqual(bounds(pieces(self.glb, "entities")), [[0, 0, 16], [64, 32, 16]])

    def test_the_colour_mode_replaces_the_texture(self):
        self.load("func_wall", {"rendermode": 1, "renderamt": 255, "rendercolor": "255 0 0"})
        self.assert_seen(10, 11, (255, 0, 0, 255))
