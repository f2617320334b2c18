"""Names in a map cannot reach other files, break a line of the output, or steer a terminal."""
import json
import os
import re
import stat
import subprocess
import zipfile

from support.bsp import PAKFILE, Bsp
from support.campaign import DATA, QUICK, CampaignTest, gma, vpk
from support.converter import EVERY_OUTPUT, TIMEOUT_SECONDS
from support.editor import block, brush, map_entity, solid, world
from support.glb import Glb
from support.obj import Obj
from support.places import BINARY
from support.quake import PALETTE, Floor, QuakeMap, external_miptex, image_file, miptex, pak, wad

CUBE = (0, 0, 0), (64, 64, 64)
GAME = "home/downloads/game"
MAPS = f"{GAME}/maps"
MATERIAL = 'UnlitGeneric { $basetexture "demo/beam" }'


def has_image_file(document):
    """A missing sky is a gradient, which comes from no file."""
    return any(image["name"] != "sky gradient" for image in document.get("images", []))


class ReadingTest(CampaignTest):
    """The same files are planted in the game and in `outside`, and only the first may be used."""

    def plant(self, start, files):
        """`start` is the folder of the game at which names of this kind begin."""
        self.start = f"{GAME}/{start}"
        for name, content in files.items():
            self.write(f"{self.start}/inside/{name}", content)
            self.write(f"outside/{name}", content)

    def ways_out(self, name):
        up = os.path.relpath(self.folder / "outside" / name, self.folder / self.start)
        absolute = f"{self.folder}/outside/{name}"
        return [up, up.replace("/", "\\"), f"inside/../{up}", f"./{up}".replace("/", "//"),
                absolute, absolute.replace("/", "\\"), f"/{absolute}", f"C:{absolute}", f"C:{up}",
                f"{up}\0", f"inside\0/../{up}"]

    def assert_confined(self, is_used, name):
        self.assertTrue(is_used(f"inside/{name}"), "the file inside must be used")
        self.assertEqual([way for way in self.ways_out(name) if is_used(way)], [])

    def scene(self, name, content):
        self.write(f"{MAPS}/{name}", content)
        self.succeed(f"{MAPS}/{name}", "--game", GAME, "-o", "out.glb", "-q", *QUICK)
        return Glb(self.folder / "out.glb").json


class SourceAssets(ReadingTest):
    def setUp(self):
        super().setUp()
        self.texture = self.packed["materials/demo/beam.vtf"]
        self.write(f"{GAME}/materials/demo/beam.vtf", self.texture)

    def is_textured(self, material):
        return "images" in self.scene("a.vmf", world(solid(*CUBE, material=material)))

    def is_textured_by(self, vmt):
        self.write(f"{GAME}/materials/wall.vmt", vmt)
        return self.is_textured("wall")

    def test_a_material(self):
        self.plant("materials", {"marker.vmt": MATERIAL})
        self.assert_confined(self.is_textured, "marker.vmt")

    def test_the_include_of_a_patch(self):
        self.plant("materials", {"marker.vmt": MATERIAL})
        self.assert_confined(lambda name: self.is_textured_by(f'patch {{ include "{name}" }}'),
                             "marker.vmt")

    def test_a_base_texture(self):
        self.plant("materials", {"marker.vtf": self.texture})
        self.assert_confined(lambda name: self.is_textured_by(MATERIAL.replace("demo/beam", name)),
                             "marker.vtf")

    def test_a_model(self):
        def is_drawn(name):
            text = world() + block("entity", classname="prop_static", model=name)
            return "meshes" in self.scene("a.vmf", text)
        self.plant(".", {f"marker.{ending}": self.packed[f"models/demo/bell.{ending}"]
                         for ending in ("mdl", "vvd", "dx90.vtx")})
        self.assert_confined(is_drawn, "marker.mdl")

    def test_a_skybox(self):
        def is_drawn(name):
            text = block("world", solid(*CUBE, material="tools/toolsskybox"),
                         classname="worldspawn", skyname=name)
            return has_image_file(self.scene("a.vmf", text))
        self.plant("materials/skybox", {"markerup.vmt": MATERIAL})
        self.assert_confined(is_drawn, "marker")

    def test_the_texture_package_of_a_compiled_map(self):
        def is_exported(name):
            vmt = MATERIAL.replace("demo/beam", name).encode()
            self.write(f"{MAPS}/a.bsp",
                       self.demo.with_packed_files({"materials/demo/roof.vmt": vmt}))
            return self.convert("--game", GAME, "--out", "a.glb", "--lightmap-set", "none",
                                "--texture-output", "png", "--texture-manifest", "png.json",
                                bsp=f"{MAPS}/a.bsp")["decodedMaterialTextures"]
        self.plant("materials", {"marker.vtf": self.texture})
        self.assert_confined(is_exported, "marker.vtf")


class QuakeAssets(ReadingTest):
    def setUp(self):
        super().setUp()
        self.write(f"{GAME}/readme.txt", "")

    def is_textured(self, floor="stone", **keys):
        level = QuakeMap([Floor(floor)], {floor: external_miptex(floor)}, keys)
        # A NUL would end a compiled map's entities, but not a .map.
        if "\0" in "".join(keys.values()):
            return has_image_file(self.scene("a.map", map_entity(
                "worldspawn", brush(*CUBE, f"{floor} 0 0 0 1 1"), **keys)))
        return has_image_file(self.scene("a.bsp", level.build()))

    @staticmethod
    def qsmat(image):
        return json.dumps({"materials": {"stone": {"diffuse": image}}})

    def test_a_loose_texture(self):
        self.plant("textures", {"marker.png": image_file((1, 2, 3))})
        self.assert_confined(lambda name: "images" in self.scene("a.map", map_entity(
            "worldspawn", brush(*CUBE, f'"{name}" 0 0 0 1 1'))), "marker")

    def test_a_skybox(self):
        self.plant("gfx/env", {"markerup.png": image_file((1, 2, 3))})
        self.assert_confined(lambda name: self.is_textured("sky1", sky=name), "marker")

    def test_a_qsmat_file(self):
        self.write(f"{GAME}/image.png", image_file((1, 2, 3)))
        self.plant(".", {"marker.json": self.qsmat("image.png")})
        self.assert_confined(lambda name: self.is_textured(_qs_mat=name), "marker.json")

    def test_a_qsmat_image(self):
        def is_used(name):
            self.write(f"{GAME}/a.json", self.qsmat(name))
            return self.is_textured(_qs_mat="a.json")
        self.plant(".", {"marker.png": image_file((1, 2, 3))})
        self.assert_confined(is_used, "marker.png")

    def test_a_wad(self):
        self.plant("maps", {"marker.wad": wad(b"WAD3", miptex("stone", palette=PALETTE))})
        self.assert_confined(lambda name: self.is_textured(wad=name), "marker.wad")

    def test_a_wad_beside_the_maps_folder_is_in_the_project(self):
        self.write(f"{GAME}/art/marker.wad", wad(b"WAD3", miptex("stone", palette=PALETTE)))
        for name in ("../art/marker.wad", f"{self.folder}/{GAME}/art/marker.wad"):
            self.assertTrue(self.is_textured(wad=name), name)


class IncludedMaps(ReadingTest):
    def setUp(self):
        super().setUp()
        self.plant("maps", {"marker.vmf": world(solid(*CUBE)),
                            "marker.map": map_entity("worldspawn", brush(*CUBE))})

    def is_instanced(self, name):
        text = world() + block("entity", classname="func_instance", file=name)
        return "meshes" in self.scene("a.vmf", text)

    def is_imported(self, name):
        return "meshes" in self.scene("a.map", map_entity("worldspawn") + map_entity(
            "misc_external_map", _external_map=name, _external_map_classname="func_group"))

    def test_an_instance(self):
        self.assert_confined(self.is_instanced, "marker.vmf")

    def test_an_external_map(self):
        self.assert_confined(self.is_imported, "marker.map")

    def test_the_search_upwards_ends_with_the_project(self):
        self.assertFalse(self.is_instanced("outside/marker.vmf"))

    def test_a_link_that_came_with_the_map(self):
        for target in (f"{MAPS}/inside", "outside"):
            link = self.folder / MAPS / f"to_{os.path.basename(target)}"
            link.symlink_to(self.folder / target)
        self.assertTrue(self.is_instanced("to_inside/marker.vmf"))
        self.assertFalse(self.is_instanced("to_outside/marker.vmf"))

    def test_a_nul_does_not_choose_another_kind_of_file(self):
        self.write(f"{MAPS}/notes.txt", world(solid(*CUBE)))
        self.assertFalse(self.is_instanced("notes.txt\0"))

    def test_a_folder_beside_the_maps_own_is_in_the_project(self):
        self.write(f"{GAME}/parts/part.vmf", world(solid(*CUBE)))
        for name in ("../parts/part.vmf", "parts/part.vmf"):
            self.assertTrue(self.is_instanced(name), name)


class Writing(CampaignTest):
    """The outputs go three folders down, so that what climbs out of them is still seen."""
    OUT = "deep/er/out"
    UNPACK = ["--pak-output", "pak", "--pak-manifest", "pak.json"]

    def assert_writes_only_there(self, *arguments):
        (self.folder / self.OUT).mkdir(parents=True, exist_ok=True)
        before = self.names()
        self.succeed(*arguments)
        self.assertEqual({name for name in self.names() - before
                          if not name.startswith(f"{self.OUT}/")}, set())

    def test_the_maps_of_an_archive(self):
        level = QuakeMap().build()
        names = ["maps/safe.bsp", "../a.bsp", "maps/../../b.bsp", "..\\../c.bsp", "C:/d.bsp",
                 "maps/..\\..\\e.bsp", "maps/...bsp", f"{self.folder}/f.bsp"]
        files = dict.fromkeys(names, level)
        with zipfile.ZipFile(self.folder / "a.zip", "w") as archive:
            for name in names:
                archive.writestr(zipfile.ZipInfo(name), level)
        for name, build in (("a.vpk", vpk), ("a.gma", gma), ("a.pak", pak)):
            self.write(name, build(files))
        for name in ("a.zip", "a.vpk", "a.gma", "a.pak"):
            with self.subTest(name):
                self.assert_writes_only_there(name, "--out-dir", self.OUT, "--sidecars", *QUICK)
                self.assertIn("safe", self.entries(self.OUT))

    def test_a_map_whose_name_is_all_dots(self):
        for name in ("..bsp", "...bsp", "...bsp.bz2"):
            with self.subTest(name):
                self.write(name, self.demo.data)
                self.assert_writes_only_there(name, "--out-dir", self.OUT, "--sidecars", *DATA)

    def test_the_images_of_an_obj(self):
        name = "a/b/c/d/e/../../../../../up"
        self.write("game/materials/wall.vmt", MATERIAL.replace("demo/beam", name))
        self.write("game/materials/up.vtf", self.packed["materials/demo/beam.vtf"])
        self.write("a.vmf", world(solid(*CUBE, material="../materials/wall")))
        self.assert_writes_only_there("a.vmf", "--game", "game", "-o", f"{self.OUT}/a.obj")
        material, = Obj(self.folder / self.OUT / "a.obj").materials().values()
        self.assertRegex(material["map_Kd"], r"\Aa_textures/\w+\.png\Z")

    def test_a_packed_link_becomes_a_plain_file(self):
        link = zipfile.ZipInfo("link")
        link.create_system, link.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
        with zipfile.ZipFile(self.folder / "pak.zip", "w") as archive:
            archive.writestr(link, "../..")
        self.write("a.bsp", self.demo.with_lumps({PAKFILE: self.read("pak.zip")}))
        self.convert(*self.UNPACK, bsp="a.bsp")
        self.assertEqual(self.read("pak/link"), b"../..")

    def test_a_packed_name_with_a_nul_is_refused(self):
        packed = self.demo.with_packed_files({"..@/up.txt": b"x"})
        self.write("a.bsp", packed.replace(b"..@/up.txt", b"..\0/up.txt"))
        self.refuse("--bsp", "a.bsp", *self.UNPACK, saying="up.txt has a NUL")


class Lines(CampaignTest):
    def test_obj_and_mtl(self):
        def first_words(name):
            self.write(f"game/materials/{name}.vmt", MATERIAL.replace("demo/beam", name))
            self.write(f"game/materials/{name}.vtf", self.packed["materials/demo/beam.vtf"])
            self.write(f"{name}.vmf", world(solid(*CUBE, material=name))
                       + block("entity", classname=name, **{name: name + "\\"}))
            out = f"out{len(name)}"
            self.succeed(f"{name}.vmf", "--game", "game", "-o", f"{out}/{name}.obj", "--strict")
            files = [*self.folder.glob(f"{out}/*.obj"), *self.folder.glob(f"{out}/*.mtl")]
            lines = re.split(rb"[\n\r\v\f]", b"".join(path.read_bytes() for path in files))
            self.assertEqual([line for line in lines if line.endswith(b"\\")], [])
            self.assertEqual([line for line in lines if b"#" in line[1:] and b'"' not in line], [])
            return [line.split(b" ")[0] for line in lines]
        self.assertEqual(first_words("a\nv 1 2 3\vvn 1\fvt 1 #b"), first_words("plain"))

    def test_json_gives_back_each_name(self):
        name = "a\\n\n\t\x1b\x7f\u009b\u2028'},\\u0022\\"
        text = map_entity(name) + map_entity("prop_dynamic", **{name: name}, targetname=name,
                                             model="models/demo/bell.mdl")
        self.write("names.bsp", self.with_entities(text))
        packed = {**self.packed, f'quote"{name}x': b"",
                  "materials/demo/roof.vmt": f'"{name}" {{ "{name}" "{name}" }}'.encode()}
        self.write("a.bsp", Bsp(self.folder / "names.bsp").with_packed_files(packed))
        self.assertIn(json.dumps(name), json.dumps(self.convert(*EVERY_OUTPUT, bsp="a.bsp")))
        documents = {path.name: self.json(path.name) for path in self.folder.glob("*.json")}
        self.assertEqual(documents["map.entities.json"]["entities"][-1]["keyValues"][1],
                         {"key": name, "value": name})
        self.assertIn(f'quote"{name}x'.replace("\\", "/"),
                      [entry["path"] for entry in documents["map.pak.json"]["entries"]])
        self.assertIn(json.dumps(name), json.dumps(documents["map.materials.json"]))
        self.succeed("a.bsp", *QUICK)
        self.assertIn(json.dumps(name), json.dumps(Glb(self.folder / "a.glb").json["nodes"]))


class Terminal(CampaignTest):
    def printed(self, *arguments):
        result = subprocess.run([BINARY, *arguments], cwd=self.folder, capture_output=True,
                                timeout=TIMEOUT_SECONDS, check=False)
        return result.stdout + result.stderr

    def transcripts(self, code, *flags):
        """What runs print of a name that holds `code`, for each place that a name comes from."""
        def write(path, content):
            content = content.encode() if isinstance(content, str) else content
            # Of the same length, so that binary files keep their offsets.
            self.write(path.replace(name, file_name), content.replace(name.encode(), raw))
        name = "mark" + "@" * len(code) + "er"
        raw = b"mark" + code + b"er"
        file_name = os.fsdecode(raw)

        write("material.vmf", world(solid(*CUBE, material=name)))
        write("model.vmf", world() + block("entity", classname="prop_static", model=f"{name}.mdl"))
        write("instance.vmf", world() + block("entity", classname="func_instance", file=name))
        write("wad.map", map_entity("worldspawn", brush(*CUBE), wad=name))
        write("texture.map", map_entity("worldspawn", brush(*CUBE, f'"{name}" 0 0 0 1 1')))
        write("qsmat.map", map_entity("worldspawn", brush(*CUBE), _qs_mat=name))
        write("class.bsp", self.with_entities(f'{{\n"classname" "{name}"\n}}\n'))
        write("game/gameinfo.txt", f'GameInfo {{ game "{name}" FileSystem {{ SearchPaths {{\n'
                                   f'game "{name}" }} }} }}')
        write("empty.vmf", world())
        write(f"maps/{name}.vmf", world())
        write(f"bad/{name}.vmf", "")
        write("a.gma", gma({f"maps/{name}.vmf": b""}))
        runs = [["material.vmf"], ["model.vmf"], ["instance.vmf"], ["wad.map"], ["texture.map"],
                ["qsmat.map"], [f"maps/{file_name}.vmf"], [f"bad/{file_name}.vmf"],
                ["maps", "bad", "--out-dir", "out"], ["maps", "--out-dir", "out"],
                ["a.gma", "--out-dir", "out"], ["material.vmf", "--strict"]]
        if flags:
            runs.append(["--bsp", "class.bsp", "--entities-out", "e.json"])
        else:
            runs += [["empty.vmf", "--game", "game"], ["a.gma", "--list"]]
        found = {" ".join(each): self.printed(*each, *flags) for each in runs}
        self.assertEqual([run for run, text in found.items() if b"mark" not in text], [])
        return found

    def assert_harmless(self, code, *flags):
        # A byte that is not UTF-8 may be a control to a terminal in another encoding.
        unsafe = re.compile("[\0-\t\v-\x1f\x7f-\x9f\udc80-\udcff]|\n(?=forged)")
        self.assertEqual({run: text for run, text in self.transcripts(code, *flags).items()
                          if unsafe.search(text.decode(errors="surrogateescape"))}, {})

    def test_controls_in_messages(self):
        self.assert_harmless(b"\x1b]0;t\x07\r\x08\x7f\x9b2J\nforged")

    def test_controls_in_json(self):
        self.assert_harmless(b"\x1b]0;t\x07\r\x08\x9b2J\nforged", "--json")

    def test_high_controls_in_messages(self):
        self.assert_harmless(b"\xc2\x9b2J\xe9\x9b2J")

    def test_high_controls_in_json(self):
        self.assert_harmless(b"\xc2\x9b2J", "--json")

    def test_letters_are_shown_as_they_are(self):
        letters = "ě—日本"  # each has a byte of the range of the high controls
        for run, text in self.transcripts(letters.encode()).items():
            self.assertIn(f"mark{letters}er", text.decode(), run)

    def test_a_nul_does_not_cut_a_message_short(self):
        self.write("a.vmf", world(solid(*CUBE, material="mark\0er")))
        self.assertIn(b"er.vmt", self.printed("a.vmf", "--strict"))
