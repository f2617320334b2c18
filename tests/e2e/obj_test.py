"""OBJ and MTL output."""
import numpy as np

from support.converter import ConverterTest
from support.glb import Glb, read_image
from support.obj import Obj
from support.places import DEMO
from support.quake import PALETTE, Floor, QuakeMap, colour, miptex


class ObjOutput(ConverterTest):
    def setUp(self):
        super().setUp()
        self.write("gfx/palette.lmp", PALETTE)
        level = QuakeMap([Floor(), Floor("../a #\nb", model=1), Floor("trigger", model=2)],
                         {"stone": miptex("stone", (1, 230))}, {"message": "C:\\new\nline"},
                         [{"classname": "light", "origin": "1 2 3"},
                          {"classname": "func_door", "model": "*1", "origin": "0 0 8", "speed": "1", "SPEED": "2"},
                          {"classname": "trigger_once", "model": "*2"}])
        self.write("map.bsp", level.build().replace(b"SPEED", b"speed"))

    def assert_faces_follow_normals(self, obj, index):
        positions, _, normals = obj.corners(index)
        areas = np.cross(positions[:, 1] - positions[:, 0], positions[:, 2] - positions[:, 0])
        self.assertGreater(np.mean(np.sum(areas * normals[:, 0], axis=1) > 0), 0.99)

    def test_each_entity_is_an_object_with_its_keys(self):
        self.succeed("map.bsp", "-o", "my map.OBJ", "--strict")
        obj = Obj(self.folder / "my map.OBJ")
        self.assertEqual([(each.name, len(each.faces)) for each in obj.objects],
                         [("Entity0", 2), ("Entity1", 0), ("Entity2", 2), ("Entity3", 0)])
        self.assertEqual(obj.keywords, {"#", "mtllib", "v", "vt", "vn", "o", "s", "usemtl", "f", "eparam"})
        self.assertEqual(obj.objects[0].parameters[1], ("message", r"C:\\new\nline"))
        self.assertEqual(obj.objects[2].parameters[-2:], [("speed", "1"), ("speed", "2")])
        positions, uvs, _ = obj.corners(2)
        np.testing.assert_allclose(positions.min(axis=(0, 1)) / 0.0254, [128, 8, -64], rtol=1e-5)
        np.testing.assert_allclose(np.ptp(uvs + positions[..., [0, 2]] * [-1, 1] / 0.0254 / 16, axis=(0, 1)), 0, atol=1e-4)
        self.assert_faces_follow_normals(obj, 2)

    def test_the_mtl_names_images_that_are_beside_it(self):
        self.succeed("map.bsp", "-o", "out/map.obj")
        materials = Obj(self.folder / "out/map.obj").materials()
        self.assertEqual(set(materials), {"stone", "../a___b"})
        images = {key: read_image(self.folder / "out" / materials["stone"][key]) for key in ("map_Kd", "map_Ke")}
        self.assertEqual([tuple(image[0, 0, :3]) for image in images.values()], [colour(1), (0, 0, 0)])
        self.assertRegex(materials["../a___b"]["map_Kd"], r"\Amap_textures/\w+\.png\Z")

    def test_the_unity_dialect(self):
        before = self.names()
        self.succeed("map.bsp", "-o", "map.obj", "--obj-dialect", "unity")
        self.assertEqual(self.names() - before, {"map.obj"})
        obj = Obj(self.folder / "map.obj")
        self.assertEqual(obj.keywords, {"#", "v", "vt", "vn", "o", "s", "useMtl", "f", "eparam"})
        self.assertEqual(obj.corners(2)[0].max(axis=(0, 1)).tolist(), [192, 8, 64])
        self.assertEqual(obj.corners(2)[2].reshape(-1, 3).tolist(), [[0, 1, 0]] * 6)
        self.assert_faces_follow_normals(obj, 2)
        self.assertEqual([value for key, value in obj.objects[2].parameters if key == "speed"], ["2"])
        self.assertEqual((obj.objects[1].parameters[1], obj.objects[3].materials), (("origin", "1 2 3"), ["trigger"]))

    def test_a_source_map_in_both_presets(self):
        self.convert("--out", "data.glb")
        self.convert("--out", "data.obj", "--entities-out", "entities.json")
        self.succeed(DEMO, "-o", "scene.obj", "--sidecars")
        data, scene = Obj(self.folder / "data.obj"), Obj(self.folder / "scene.obj")
        glb = Glb(self.folder / "data.glb")
        self.assertEqual(sum(len(each.faces) for each in data.objects), sum(len(glb.triangles(each)) for each in glb.primitives()))
        for obj in (data, scene):
            self.assertEqual(len(obj.objects), len(self.json("entities.json")["entities"]))
            self.assertEqual({name for each in obj.objects for name in each.materials}, set(obj.materials()))
            self.assert_faces_follow_normals(obj, 0)
        self.assertIn("map_Kd", scene.materials()["demo/roof"])
        self.assertNotIn("scene.visibility.json", self.names())

    def test_what_an_obj_cannot_hold_is_refused(self):
        self.refuse("map.bsp", "--obj-dialect", "unity", saying="--obj-dialect needs")
        self.refuse("map.bsp", "-o", "map.obj", "--lighting", "baked", saying="--lighting")
        self.refuse(DEMO, "-o", "map.obj", "--visibility-out", "v.json", saying="--visibility-out")
        self.refuse("map.bsp", "-o", "map.obj", "--entities-out", "map.mtl", saying="two outputs")
