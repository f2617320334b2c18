"""Hammer's .vmf, .map in its dialects, and collision meshes, on maps small enough to work out by hand."""
# CTest labels: threads
import io
import re

import numpy as np
from PIL import Image

from support.bsp import Bsp
from support.converter import ConverterTest
from support.editor import area, block, bounds, box_planes, brush, map_entity, pieces, solid, uv_at, world
from support.glb import Glb
from support.places import DEMO

CUBE = (0, 0, 0), (64, 64, 64)
NEXT = (64, 0, 0), (128, 64, 64)
FAR = (256, 0, 0), (320, 64, 64)
SIDE = 64 * 64
UP = (0, 0, 1)


class EditorTest(ConverterTest):
    name = ""

    def load(self, text, *flags):
        """The world and the brush entities. Warnings are left in self.stderr."""
        self.write(self.name, text)
        self.stderr = self.succeed(self.name, "-o", "out.glb", "--units", "source", *flags).stderr
        self.glb = Glb(self.folder / "out.glb")
        return pieces(self.glb, "world", "entities")

    def assert_same_output(self, clean, variants):
        def outputs(text):
            self.load(text, "--sidecars")
            return self.read("out.glb"), self.read("out.entities.json")
        expected = outputs(clean)
        for name, text in variants.items():
            with self.subTest(name):
                self.assertNotEqual(text, clean)
                self.assertEqual(outputs(text), expected)


class QuakeMaps(EditorTest):
    name = "maps/a.map"

    def setUp(self):
        super().setUp()
        png = io.BytesIO()
        Image.new("RGB", (32, 16), "red").save(png, "PNG")
        self.write("textures/wall.png", png.getvalue())

    def test_csg_removes_touching_faces_within_a_model(self):
        both = map_entity("worldspawn", brush(*CUBE), brush(*NEXT))
        self.assertEqual(area(self.load(both)), 10 * SIDE)
        self.assertEqual(area(self.load(both, "--no-csg")), 12 * SIDE)
        for classname, sides in {"func_detail": 10, "func_detail_wall": 11,
                                 "func_detail_illusionary": 11, "func_door": 12}.items():
            text = map_entity("worldspawn", brush(*CUBE)) + map_entity(classname, brush(*NEXT))
            self.assertEqual(area(self.load(text)), sides * SIDE, classname)

    def test_only_opaque_brushes_hide_the_world(self):
        for texture, sides in {"*water": 11, "{fence": 11, "clip": 6, "hint": 6, "skip": 6,
                               "666": 10, '"two words"': 10}.items():
            text = map_entity("worldspawn", brush(*CUBE), brush(*NEXT, f"{texture} 0 0 0 1 1"))
            self.assertEqual(area(self.load(text)), sides * SIDE, texture)

    def test_each_dialect_projects_its_texture(self):
        for texture, uv in {"wall 8 4 0 2 1": [1.25, -3.75],
                            "wall 0 0 90 0 0": [2, 4],
                            "wall 8 4 0 2 1 0 0 0": [1.25, -3.75],
                            "wall [ 0 1 0 8 ] [ 1 0 0 4 ] 45 2 4": [1.25, 1.25],
                            "wall [ 0 0 0 0 ] [ 0 0 0 0 ] 0 1 1 0 0 0": [2, -4],
                            "wall [ 0 1 0 -1.#IND ] [ 1 0 0 nan ] 1.#QNAN0 2 4": [1, 1],
                            "wall 0 0 0 1 1 //TX2": [4, 0]}.items():
            found = self.load(map_entity("worldspawn", brush(*CUBE, texture)))
            self.assertEqual(uv_at(found, CUBE[1], UP), uv, texture)
        matrix = brush(*CUBE, "( ( 0.5 0 1 ) ( 0 0.25 2 ) ) wall 0 0 0")
        found = self.load(map_entity("worldspawn", "{\nbrushDef\n" + matrix + "}\n"))
        self.assertEqual(uv_at(found, CUBE[1], UP), [33, 18])

    def test_a_guessed_size_is_reported(self):
        self.load(map_entity("worldspawn", brush(*CUBE)))
        self.assertEqual(self.stderr, "")
        self.load(map_entity("worldspawn", brush(*CUBE, "absent 0 0 0 1 1")))
        self.assertRegex(self.stderr, "size.*absent")

    def test_a_patch_follows_its_curve(self):
        rows = ["( " + " ".join(f"( {x} {y} {64 * (x == 32)} 0 0 )" for y in (0, 32, 64)) + " )"
                for x in (0, 32, 64)]
        patch = "{ patchDef2 { wall ( 3 3 0 0 0 ) ( " + " ".join(rows) + " ) } }"
        found = self.load(map_entity("worldspawn", patch))
        self.assertEqual(bounds(found), [[0, 0, 0], [64, 64, 32]])
        self.assertTrue((found[0].area_vectors[:, 2] > 0).all())

    def test_an_origin_brush_is_the_pivot_and_vanishes(self):
        door = map_entity("func_door", brush(*CUBE), brush(*FAR, "origin 0 0 0 1 1"))
        self.assertEqual(bounds(self.load(map_entity("worldspawn") + door)), [[0, 0, 0], [64, 64, 64]])
        node, = (node for node in self.glb.json["nodes"] if node["name"] == "func_door_1")
        self.assertEqual(node["translation"], [288, 32, -32])

    def test_external_maps_and_omitted_layers(self):
        self.write("maps/part.map", map_entity("worldspawn", brush(*CUBE)))
        text = (map_entity("worldspawn")
                + map_entity("func_group", brush(*FAR), _tb_id=7, _tb_layer_omit_from_export=1)
                + map_entity("func_wall", brush(*FAR), _tb_layer=7)
                + map_entity("misc_external_map", origin="0 0 8", _external_map="part.map",
                             _external_map_classname="func_group", _external_map_angle=90,
                             _external_map_scale=2))
        self.assertEqual(bounds(self.load(text)), [[-128, 0, 8], [0, 128, 136]])

    def test_a_bad_brush_is_skipped_with_its_line(self):
        open_box = "{\n" + "".join(f"{plane} wall 0 0 0 1 1\n" for plane in box_planes(*FAR)[1:]) + "}\n"
        self.assertEqual(area(self.load(map_entity("worldspawn", brush(*CUBE), open_box))), 6 * SIDE)
        self.assertRegex(self.stderr, r"line 11 \(its sides leave it open")

    def test_bad_syntax_is_refused_with_its_line(self):
        text = map_entity("worldspawn", brush(*CUBE))
        self.write("a.map", text.replace("wall 0 0", "wall 0 x", 1))
        self.refuse("a.map", saying='a.map: line 4: expected a number, not "x"')
        self.write("a.map", text[:-4])
        self.refuse("a.map", saying="line 10: .* the file ends")

    def test_layout_changes_nothing(self):
        text = (map_entity("worldspawn", brush(*CUBE), brush(*NEXT, "wall [ 1 0 0 0 ] [ 0 1 1 0 ] 0 1 1"),
                           message="two\nlines") + map_entity("light", origin="1,2"))
        head, tail = text.split('lines"')
        self.assert_same_output(text, {
            "CRLF": text.replace("\n", "\r\n"),
            "BOM": "\ufeff" + text,
            "tabs": text.replace(" ", "\t"),
            "one line": head + 'lines"' + tail.replace("\n", " "),
            "no spaces": re.sub(r" ?([(\]]) ?", r"\1", text).replace(" )", ")"),
            "comments": "; a\n" + head + 'lines"' + tail.replace(" ", ' // } "\n/* { */ '),
        })

    def test_outputs_that_need_a_compiled_map_are_refused(self):
        self.load(map_entity("worldspawn", brush(*CUBE)), "--sidecars")
        self.assertEqual({name for name in self.names() if name.startswith("out")},
                         {"out.glb", "out.entities.json"})
        for flag in "--collision-out", "--visibility-out", "--lightmap-atlas", "--props-out":
            self.refuse(self.name, flag, "x", saying=flag)
            self.refuse(self.name, "--sidecars", flag, "x", saying=flag)


class HammerMaps(EditorTest):
    name = "maps/a.vmf"

    def test_hidden_objects_are_left_out_and_visgroups_name_nodes(self):
        found = self.load(block("visgroups", block("visgroup", block("visgroup", name="Roof", visgroupid=2)))
                          + world(solid(*CUBE), solid(*NEXT, groupid=9), block("hidden", solid(*FAR)),
                                  block("group", block("editor", visgroupid=2), id=9))
                          + block("hidden", block("entity", solid(*FAR), classname="func_wall")))
        self.assertEqual({piece.path: piece.area for piece in found},
                         {("world", "worldspawn"): 5 * SIDE, ("world", "Roof"): 5 * SIDE})

    def test_a_missing_texture_shows_the_editor_colour(self):
        found = self.load(world(solid(*CUBE, color="255 0 0"), solid(*FAR, color="0 255 0")))
        self.assertEqual([piece.material["pbrMetallicRoughness"]["baseColorFactor"] for piece in found],
                         [[1, 0, 0, 1], [0, 1, 0, 1]])

    def test_a_displacement_starts_at_its_corner_and_replaces_its_brush(self):
        info = block("dispinfo", block("normals", row1="0 0 0 0 0 0 0 0 1"), block("distances", row1="0 0 10"),
                     block("offsets", row1="0 0 0 0 0 0 0 0 5"), power=2, startposition="[1 1 64]")
        piece, = self.load(world(solid(*CUBE, on_top=info)))
        self.assertEqual(len(piece.corners), 32)
        self.assertEqual(np.unique(piece.corners[piece.corners[..., 2] != 64], axis=0).tolist(), [[32, 16, 79]])

    def test_an_overlay_is_clipped_to_its_side(self):
        self.write("game/materials/sign.vmt", 'LightmappedGeneric { $basetexture sign }')
        self.write("game/materials/sign.vtf", next(content for name, content in Bsp(DEMO).packed_files().items()
                                                   if name.endswith(".vtf")))
        overlay = block("entity", classname="info_overlay", material="sign", sides="7", BasisOrigin="0 32 64",
                        BasisU="1 0 0", BasisV="0 1 0", BasisNormal="0 0 1",
                        uv0="-8 -8 0", uv1="-8 8 0", uv2="8 8 0", uv3="8 -8 0")
        found = self.load(world(solid(*CUBE, top_id=7)) + overlay, "--game", "game")
        self.assertEqual([area([piece]) for piece in found if piece.material["name"] == "sign"], [8 * 16])

    def test_nested_instances_move_geometry_textures_and_entities(self):
        self.write("maps/Parts/inner.vmf", world(solid(*CUBE)) + block(
            "entity", block("connections", OnUser1="lamp,Kill,,0,-1", OnUser2="@all,Kill,,0,-1"),
            classname="light", targetname="lamp", origin="8 0 0", _light="$colour"))
        self.write("maps/Parts/outer.vmf", world() + block(
            "entity", classname="func_instance", file="inner", origin="100 0 0", targetname="in",
            replace01="$colour $tint 200"))
        found = self.load(world() + block(
            "entity", classname="func_instance", file="parts\\OUTER.vmf", angles="0 90 0", origin="0 0 16",
            targetname="out", fixup_style=1, replace01="$tint 255 0 0"), "--entities-out", "e.json")
        self.assertEqual(bounds(found), [[-64, 100, 16], [0, 164, 80]])
        self.assertEqual(uv_at(found, (-64, 164, 80), UP), [0.5, -0.5])
        lamp = self.json("e.json")["entities"][-1]
        keys = {pair["key"]: pair["value"] for pair in lamp["keyValues"]}
        self.assertEqual([keys[key] for key in ("targetname", "origin", "angles", "_light")],
                         ["in-out-lamp", "0 108 16", "0 90 0", "255 0 0 200"])
        self.assertEqual([wire["target"] for wire in lamp["connections"]], ["in-out-lamp", "@all"])
        light, = self.glb.json["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual(light["color"], [1, 0, 0])

    def test_missing_and_circular_instances_only_warn(self):
        instances = "".join(block("entity", classname="func_instance", file=name) for name in ("a", "gone"))
        self.assertEqual(area(self.load(world(solid(*CUBE)) + instances)), 6 * SIDE)
        self.assertRegex(self.stderr, "include themselves")
        self.assertRegex(self.stderr, "not found.*gone")

    def test_instances_cannot_multiply_without_end(self):
        for depth in range(20):
            self.write(f"{depth}.vmf", world() + 2 * block("entity", classname="func_instance", file=depth + 1))
        self.refuse("0.vmf", saying="more than 65536 files are included")

    def test_a_truncated_file_is_refused(self):
        self.write("a.vmf", world(solid(*CUBE))[:-2])
        self.refuse("a.vmf", saying="line 1: this block is never closed")

    def test_layout_changes_nothing(self):
        text = world(solid(*CUBE), solid(*NEXT)) + block("entity", classname="info_target")
        self.assert_same_output(text, {
            "CRLF": text.replace("\n", "\r\n"),
            "BOM": "\ufeff" + text,
            "tabs": text.replace(" ", "\t"),
            "one line": text.replace("\n", " "),
            "comments": "// a\n" + text.replace("\n", ' // } "\n').replace('" "', '" // b\n"'),
        })


class CollisionMeshes(EditorTest):
    def colliders(self, name, text):
        self.name = name
        self.load(text, "--collision-meshes")
        return {piece.path[-1]: bounds([piece]) for piece in pieces(self.glb, "collision")}

    def test_clips_collide_and_water_and_triggers_do_not(self):
        expected = {"brush_0-convcolonly": [[0, 0, 0], [64, 64, 64]],
                    "brush_1-convcolonly": [[64, 0, 0], [128, 64, 64]]}
        quake = (map_entity("worldspawn", brush(*CUBE), brush(*NEXT, "clip 0 0 0 1 1"),
                            brush(*FAR, "*water 0 0 0 1 1"), brush(*FAR, "hint 0 0 0 1 1"))
                 + map_entity("trigger_once", brush(*FAR)) + map_entity("func_illusionary", brush(*FAR)))
        self.assertEqual(self.colliders("a.map", quake), expected)
        hammer = (world(solid(*CUBE), solid(*NEXT, "TOOLS/TOOLSPLAYERCLIP"), solid(*FAR, "tools/toolshint"),
                        solid(*FAR, on_top=block("dispinfo", power=2)))
                  + block("entity", solid(*FAR), classname="func_brush", solidity=1))
        self.assertEqual(self.colliders("a.vmf", hammer),
                         {**expected, "displacement_0-colonly": [[256, 0, 64], [320, 64, 64]]})

    def test_a_compiled_map_has_closed_hulls_and_its_terrain(self):
        self.succeed(DEMO, "-o", "out.glb", "--units", "source", "--collision-meshes")
        found = pieces(Glb(self.folder / "out.glb"), "collision")
        hulls = [piece for piece in found if piece.path[-1].endswith("-convcolonly")]
        self.assertTrue(0 < len(hulls) < len(found))
        for hull in hulls:
            np.testing.assert_allclose(hull.area_vectors.sum(0), 0, atol=1)
            self.assertGreater((hull.area_vectors * hull.corners[:, 0]).sum(), 0)
