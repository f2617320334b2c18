"""Hostile files are refused by name, within 2 seconds of processor time and 1 GiB of memory."""
# CTest labels: recheck
import bz2
import resource
import signal
import struct
import zlib

from support import bombs, bsp
from support.bombs import GIB, HUGE, MIB, Packed, demo, demo_file, entity, nested, patched, stored
from support.converter import ConverterTest, run
from support.editor import block, brush, map_entity, solid, world
from support.glb import Glb
from support.quake import (PALETTE, QuakeMap, external_miptex, image_file, miptex, pak, wad,
                           with_tree)

SECONDS = 2
LIMIT = r"limit|more than \d+|over \d+"
DATA = ("--preset", "data")
VMT, VTF = "materials/demo/ashlar.vmt", "materials/demo/ashlar.vtf"
BOX = (0, 0, 0), (64, 64, 64)


def cap_resources():
    resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class CappedTest(ConverterTest):
    def capped(self, *arguments):
        if arguments[0] != "decode-phy":
            arguments += ("--jobs", 2, "--out", "out.glb")
        # A busy machine inflates processor time too, but never shrinks it.
        for _ in range(3):
            result = run(*arguments, cwd=self.folder, preexec_fn=cap_resources)
            if result.returncode != -signal.SIGXCPU:
                break
        self.assertNotEqual(result.returncode, -signal.SIGXCPU, f"it ran for over {SECONDS} s")
        self.assertNotRegex(result.stderr, "out of memory|bad_alloc")
        return result

    def refused(self, *arguments, saying):
        before = self.names()
        self.assert_failed(self.capped(*arguments), saying)
        self.assertEqual(self.names(), before)

    def converted(self, result):
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue(Glb(self.folder / "out.glb").json["meshes"])

    def warned(self, *arguments, saying):
        """One part is refused, and the rest converts."""
        result = self.capped(*arguments)
        self.converted(result)
        self.assertRegex(result.stderr, f"warning: .*({saying})")

    def bounded(self, *arguments):
        """For work that may be either refused or done, as long as it stays within the caps."""
        result = self.capped(*arguments)
        if result.returncode == 0:
            self.converted(result)
        else:
            self.assert_failed(result, LIMIT)

    def source(self, *changes):
        """The demo map with other lumps. Later changes win."""
        lumps = {index: lump for change in changes for index, lump in change.items()}
        return self.write("map.bsp", demo().with_lumps(lumps))

    def packing(self, *entries):
        return self.source(bombs.pakfile(*entries))

    def textured(self, name, content):
        """A .map whose one texture, "wall", is to be found in the file `name`."""
        self.write("gfx/palette.lmp", PALETTE)
        self.write(name, content)
        text = map_entity("worldspawn", brush(*BOX), wad="wall.wad")
        return self.write("map.map", text), "--game", "."

    def fan_out(self, width, depth, last):
        for level in range(depth):
            self.write(f"{level}.vmf", world() + bombs.instance(f"{level + 1}.vmf") * width)
        self.write(f"{depth}.vmf", last)
        return "0.vmf"

    def external_fan_out(self, width, depth, last):
        for level in range(depth):
            self.write(f"{level}.map",
                       entity("worldspawn") + bombs.external_map(f"{level + 1}.map") * width)
        self.write(f"{depth}.map", map_entity("worldspawn", last))
        return "0.map"

    def phy(self, content):
        return "decode-phy", "--input", self.write("a.phy", content), "--out", "a.json"


class Decompression(CappedTest):
    def test_the_demo_map_fits_the_caps(self):
        result = self.capped(self.source(), "--sidecars", "--collision-meshes", "--strict")
        self.converted(result)

    def test_a_lump_that_claims_gigabytes(self):
        path = self.source({bombs.VERTICES: bombs.lzma_lump(MIB, claim=HUGE)})
        self.refused(path, saying=f"(?i)vert.*claims {HUGE} bytes, over the limit")

    def test_a_lump_that_claims_half_the_memory(self):
        lump = patched(bombs.lzma_lump(MIB, claim=512 * MIB), 13, "<I", 512 * MIB)  # dictionary
        self.refused(self.source({bombs.VERTICES: lump}), saying=f"{LIMIT}|damaged")

    def test_lumps_that_add_up(self):
        lumps = [1, 2, 3, 5, 6, 7, 8, 10, 12, 13, 14, 26, 30, 31, 33, 37, 39, 40, 48]
        path = self.source(dict.fromkeys(lumps, bombs.lzma_lump(64 * MIB)))
        self.refused(path, saying=LIMIT)

    def test_a_static_prop_lump_that_claims_gigabytes(self):
        path = self.source(bombs.game_lump(b"sprp", 10, bombs.lzma_lump(MIB, claim=HUGE)))
        self.refused(path, saying=f"claims {HUGE} bytes, over the limit")

    def test_a_detail_prop_lump_that_claims_gigabytes(self):
        path = self.source(bombs.game_lump(b"dprp", 4, bombs.lzma_lump(MIB, claim=HUGE)))
        self.warned(path, saying=f"claims {HUGE} bytes, over the limit")

    def test_bzip2(self):
        content = bz2.compress(b"VBSP") + bz2.compress(bytes(8 * MIB)) * 512
        self.refused(self.write("map.bsp.bz2", content), saying="unpacks to .*limit")

    def test_an_addon_that_claims_gigabytes(self):
        addon = bombs.LZMA_PROPERTIES + struct.pack("<Q", 3 * GIB) + bombs.lzma_zeros(MIB)
        self.refused(self.source(), "--game", self.write("a.gma", addon), saying=LIMIT)

    def test_an_addon_that_claims_all_the_memory(self):
        addon = bombs.LZMA_PROPERTIES + struct.pack("<Q", GIB) + bombs.lzma_zeros(MIB)
        self.refused(self.source(), "--game", self.write("a.gma", addon), saying=LIMIT)

    def test_an_lzma_entry_that_claims_gigabytes(self):
        data = struct.pack("<2xH", 5) + bombs.LZMA_PROPERTIES + bombs.lzma_zeros(MIB)
        self.warned(self.packing(Packed([VTF], bombs.LZMA, data, GIB)), saying="ashlar.*limit")

    def test_a_deflated_entry_of_three_gigabytes(self):
        entry = Packed([VTF], bombs.DEFLATE, bombs.deflate_zeros(3 * GIB), 3 * GIB)
        self.warned(self.packing(entry), saying="ashlar.*limit")

    def test_a_deflated_entry_of_one_gigabyte(self):
        entry = Packed([VTF], bombs.DEFLATE, bombs.deflate_zeros(GIB), GIB)
        self.warned(self.packing(entry), saying=LIMIT)

    def test_an_entry_that_is_larger_than_it_says(self):
        entry = Packed([VTF], bombs.DEFLATE, bombs.deflate_zeros(2 * GIB), 1000)
        self.warned(self.packing(entry), saying="ashlar.*stated 1000 bytes")

    def overlapping(self, names):
        size = 64 * MIB
        return self.packing(Packed(names, bombs.DEFLATE, bombs.deflate_zeros(size), size,
                                   zlib.crc32(bytes(size))))

    def test_overlapping_entries_that_the_map_uses(self):
        path = self.overlapping([name for name in demo().packed_files() if name.endswith(".vtf")])
        self.warned(path, saying=f"{LIMIT}|overlap")

    def test_overlapping_entries_in_the_material_manifest(self):
        path = self.overlapping([f"materials/{k}.vtf" for k in range(1000)])
        self.warned(path, "--material-manifest", "m.json", saying=f"{LIMIT}|overlap")

    def test_overlapping_entries_are_not_exported(self):
        self.refused(self.overlapping([f"{k}.txt" for k in range(1000)]), "--pak-output", "pak",
                     "--pak-manifest", "pak.json", saying=f"{LIMIT}|overlap")

    def test_a_vtf_of_a_gigabyte(self):
        texture = bombs.vtf(16384, bombs.zlib_zeros(128 * MIB))
        self.warned(self.packing(stored(VTF, texture)), saying="ashlar.*limit")

    def test_a_vtf_with_thousands_of_slices(self):
        texture = bombs.vtf(1024, bombs.zlib_zeros(2 * GIB), depth=4096)
        self.warned(self.packing(stored(VTF, texture)), saying="ashlar.*limit")

    def test_vtfs_that_add_up(self):
        texture = bombs.vtf(8192, bombs.zlib_zeros(32 * MIB))
        names = [name for name in demo().packed_files() if name.endswith(".vtf")]
        self.bounded(self.packing(*(stored(name, texture) for name in names)))

    def test_images_with_huge_sides(self):
        images = {"png": bombs.png(30000, bombs.zlib_zeros(MIB)), "tga": bombs.tga_header(65535),
                  "jpg": bombs.resized_jpeg(image_file((9, 9, 9), kind="JPEG"), 20000)}
        for kind, image in images.items():
            with self.subTest(kind):
                self.warned(*self.textured(f"textures/wall.{kind}", image),
                            saying=rf"wall.{kind} \(a size of \d+x\d+ is outside")
                (self.folder / f"textures/wall.{kind}").unlink()

    def test_a_png_of_a_gigabyte(self):
        image = bombs.png(16000, bombs.zlib_zeros(31 * MIB))
        self.warned(*self.textured("textures/wall.png", image), saying=f"{LIMIT}|outside")

    def test_a_png_that_is_larger_than_it_says(self):
        image = bombs.png(8, bombs.zlib_zeros(2 * GIB))
        self.warned(*self.textured("textures/wall.png", image), saying=LIMIT)

    def test_a_tga_that_is_only_a_header(self):
        self.warned(*self.textured("textures/wall.tga", bombs.tga_header(12000)),
                    saying=f"{LIMIT}|outside|cut short")

    def test_a_jpeg_that_is_larger_than_its_data(self):
        image = bombs.resized_jpeg(image_file((9, 9, 9), kind="JPEG"), 12000)
        self.warned(*self.textured("textures/wall.jpg", image), saying=f"{LIMIT}|outside|cut short")


class Counts(CappedTest):
    def test_archives(self):
        vpk_entry = b"a\0" + bytes(16) + b"\xff\xff"
        for name, content, saying in [
                ("tree_dir.vpk", bombs.vpk(b"", claim=HUGE), f"VPK.*{HUGE}"),
                ("many_dir.vpk", bombs.vpk(b"a\0a\0" + vpk_entry * (4 * MIB + 1)), "more than"),
                ("many.gma", bombs.gma(MIB + 1), r"more than \d+ entries"),
                ("large.gma", bombs.gma(1, size=1 << 62), f"claims {1 << 62} bytes"),
                ("many.pak", patched(pak({}), 8, "<I", HUGE), "entries are over the limit")]:
            with self.subTest(name):
                self.refused(self.source(), "--game", self.write(name, content), saying=saying)
                (self.folder / name).unlink()

    def test_a_wad(self):
        content = patched(wad(b"WAD2"), 4, "<I", HUGE)
        self.warned(*self.textured("wall.wad", content), saying="entries are over the limit")

    def test_a_texture_in_a_wad(self):
        content = wad(b"WAD2", patched(miptex("wall"), 16, "<2I", 65536, 65536))
        self.warned(*self.textured("wall.wad", content), saying="65536x65536 is outside")

    def test_a_vtf(self):
        texture = bombs.vtf(4, zlib.compress(bytes(8)))
        for content, saying in [(patched(texture, 16, "<2H", 65535, 65535), "65535x65535"),
                                (patched(texture, 56, "B", 255), "mip count of 255"),
                                (patched(texture, 68, "<I", HUGE), f"{HUGE} resources"),
                                (bombs.vtf(4, b"", frames=65535, depth=65535), "65535 frames")]:
            with self.subTest(saying):
                self.warned(self.packing(stored(VTF, content)), saying=f"ashlar.*{saying}")

    def test_a_vmt(self):
        for keys, saying in [(300_000, r"more than \d+ keys"), (4_000_000, "limit of 4 MiB")]:
            with self.subTest(saying):
                entry = bombs.deflated([VMT], b"UnlitGeneric{" + b"a b " * keys + b"}")
                self.warned(self.packing(entry), saying=f"ashlar.*{saying}")

    def test_fields_of_a_model(self):
        for extension, offsets in [("mdl", (204, 212, 232)), ("vvd", (16, 48)), ("dx90.vtx", [28])]:
            name = f"models/demo/fountain.{extension}"
            for offset in offsets:
                with self.subTest(name, offset=offset):
                    path = self.packing(stored(name, patched(demo_file(name), offset, "<I", HUGE)))
                    self.warned(path, saying=f"fountain.*{HUGE}")

    def refuse_model(self, noun, **shape):
        path = self.source(bombs.pakfile(*bombs.model(**shape)),
                           bombs.static_props(1, "models/bomb.mdl"))
        self.warned(path, saying=rf"bomb.mdl.*more than \d+ {noun}")

    def test_records_of_a_model(self):
        self.refuse_model("body parts", meshes=70_000)
        self.refuse_model("texture", folders=9000)

    def test_records_that_a_mesh_shares(self):
        self.refuse_model("strips", meshes=1000, groups=1000)
        self.refuse_model("vertices", groups=1000, vertices=60_000)
        self.refuse_model("indices", groups=1000, indices=60_000)

    def test_lumps(self):
        for lumps, saying in [
                ({bsp.MODELS: patched(demo().lump(bsp.MODELS), 44, "<i", HUGE)}, "model 0"),
                ({bsp.TEXDATA: demo().lump(bsp.TEXDATA)[:32] * 70_000}, "records are over the"),
                ({bombs.GAME: struct.pack("<I", HUGE)}, f"(?i)game.*{HUGE}"),
                (bombs.game_lump(b"sprp", 10, struct.pack("<I", HUGE)), f"static props.*{HUGE}"),
                (bombs.game_lump(b"sprp", 10, struct.pack("<8xI", HUGE)), f"{HUGE} records"),
                (bombs.entities("{}" * 300_000), "entities: more than the limit"),
                (bombs.entities("{" + '"a" "b"' * 20_000 + "}"), r"limit of \d+ keys"),
                (bombs.discs(1, 4, luxels=HUGE), "lightmap has the size"),
                (bombs.displacements(1, power=30), "power 30"),
                (bombs.entities(entity("infodecal") * 70_000), r"limit of \d+ decals")]:
            with self.subTest(saying):
                self.refused(self.source(lumps), saying=saying)

    def test_clusters(self):
        path = self.source({bsp.VISIBILITY: struct.pack("<I", 70_000) + bytes(8 * 70_000)})
        self.refused(path, "--visibility-out", "v.json", saying="clusters exceed the limit")

    def test_physics(self):
        self.refused(*self.phy(bombs.phy(claim=HUGE)), saying="solids exceed the limit")
        self.refused(*self.phy(bombs.phy(text="a{" + "a b " * 1_100_000 + "}")),
                     saying=r"more than \d+ entries")

    def test_a_quake_map(self):
        for content, saying in [
                (bombs.ChangedQuakeMap(changes={"textures": struct.pack("<I", HUGE)}).build(),
                 "textures.*over the limit"),
                (bombs.ChangedQuakeMap(changes={"models": struct.pack("<60xI", HUGE)}).build(),
                 f"model 0.*{HUGE}"),
                (bombs.quake_discs(1, 5000), "5000 corners, over the limit")]:
            with self.subTest(saying):
                self.refused(self.write("map.bsp", content), saying=saying)

    def test_a_texture_in_a_quake_map(self):
        content = QuakeMap(textures={"stone": external_miptex("stone", HUGE)}).build()
        self.warned(self.write("map.bsp", content), saying="stone.*is outside")

    def test_a_patch(self):
        text = map_entity("worldspawn", brush(*BOX), bombs.patch(301))
        self.warned(self.write("map.map", text), saying="patches")

    def test_keys_of_a_vmf(self):
        content = bz2.compress(b"world{") + bz2.compress(b"a{}" * 100_000) * 400
        self.refused(self.write("map.vmf.bz2", content), saying=LIMIT)


class Multiplication(CappedTest):
    """Records that share their data, or that are cheap to store and dear to convert."""

    def test_faces_that_share_their_edges(self):
        self.refused(self.source(bombs.discs(30_000, 30_000)), saying="vertices of faces exceed the limit")

    def test_fewer_faces_that_share_their_edges(self):
        self.bounded(self.source(bombs.discs(500, 30_000)))

    def test_faces_that_share_their_primitives(self):
        strip = struct.pack("<60000H", *(k % 1000 for k in range(60_000)))
        self.bounded(self.source(
            bombs.world_of(bombs.face(1000, primitives=1) * 2000, 1000),
            {bombs.PRIMITIVES: struct.pack("<5H", 1, 0, 60_000, 0, 0),
             bombs.PRIMITIVE_INDICES: strip}))

    def shared_light(self, faces):
        return self.source(bombs.discs(faces, 4, luxels=256), {bsp.LIGHTING: bytes(4 * 256 * 256)})

    def test_faces_that_share_their_light_in_an_atlas(self):
        self.refused(self.shared_light(30_000), *DATA, "--lightmap-atlas", "a.png",
                     saying=LIMIT)

    def test_faces_that_share_their_light_in_a_scene(self):
        self.refused(self.shared_light(30_000), saying=LIMIT)

    def test_displacements_that_share_their_vertices(self):
        self.bounded(self.source(bombs.displacements(32_000, power=4)))

    def test_overlays_on_many_faces(self):
        self.refused(self.source(bombs.discs(64, 4), bombs.overlays(60_000, 64)), saying=LIMIT)

    def test_overlays_on_large_faces(self):
        self.bounded(self.source(bombs.discs(64, 2000), bombs.overlays(1000, 64)))

    def test_decals_that_search_many_faces(self):
        decal = entity("infodecal", texture="demo/sun_mosaic", origin="500 500 0")
        self.bounded(self.source(bombs.discs(2000, 4), bombs.entities(decal * 60_000)))

    def test_leaves_that_share_their_faces(self):
        lumps = bombs.leaves(faces=60_000)
        path = self.source(lumps, {bsp.LEAVES: lumps[bsp.LEAVES][:32] * 30_000})
        self.refused(path, *DATA, "--visibility-out", "v.json", saying="leaves list over")

    def test_models_that_share_their_brushes(self):
        lumps = bombs.compiled_prisms(60_000, 6)
        models = demo().lump(bsp.MODELS) + bytes(48) * 1000
        self.refused(self.source(lumps, {bsp.MODELS: models}), "--collision-meshes",
                     saying="models reach over")

    def test_clusters_that_share_their_visible_set(self):
        count = 65_536
        lump = struct.pack("<I", count) + struct.pack("<2I", *[4 + 8 * count] * 2) * count
        self.bounded(self.source({bsp.VISIBILITY: lump + b"\xff" * (count // 8)}), *DATA,
                     "--visibility-out", "v.json")

    def large_model(self):
        return bombs.pakfile(*bombs.model(vertices=60_000, indices=60_000))

    def test_props_times_vertices(self):
        source = self.source(self.large_model(), bombs.static_props(10_000, "models/bomb.mdl"))
        self.refused(source, saying="vertices to light, over the limit.*--preset web, --lighting none")
        for remedy in (["--preset", "web"], ["--lighting", "none"]):
            self.converted(self.capped(source, *remedy))

    def test_fewer_props_times_vertices(self):
        self.bounded(self.source(self.large_model(), bombs.static_props(2000, "models/bomb.mdl")))

    def test_props_times_meshes(self):
        self.bounded(self.source(bombs.pakfile(*bombs.model(meshes=10_000)),
                                 bombs.static_props(10_000, "models/bomb.mdl")))

    def test_meshes_times_texture_folders(self):
        self.bounded(self.source(bombs.pakfile(*bombs.model(meshes=10_000, folders=8000)),
                                 bombs.static_props(1, "models/bomb.mdl")))

    def test_poses_times_vertices(self):
        mdl, *rest = bombs.model(vertices=60_000, indices=60_000)
        animated = stored("models/bomb.mdl", patched(mdl.data, 152, "<I", 0))
        props = "".join(entity("prop_dynamic", model="models/bomb.mdl", DefaultAnim=k)
                        for k in range(1000))
        self.bounded(self.source(bombs.pakfile(animated, *rest), bombs.entities(props)))

    def test_props_times_lights(self):
        light = struct.pack("<6f16xi24xf16x", 0, -200, 200, 9, 9, 9, 1, 1)
        self.bounded(self.source(bombs.static_props(10_000, "models/demo/lantern.mdl"),
                                 {bombs.WORLD_LIGHTS: light * 60_000}))

    def test_props_times_ambient_samples(self):
        leaves = len(demo().lump(bsp.LEAVES)) // 32
        self.bounded(self.source(bombs.static_props(10_000, "models/demo/lantern.mdl"),
                                 {bombs.AMBIENT_INDEX: struct.pack("<2H", 65_535, 0) * leaves,
                                  bombs.AMBIENT: bytes(28 * 65_535)}))

    def test_overlays_that_share_their_faces(self):
        lumps = bombs.discs(16_384, 4) | bombs.strata_overlays(65_000, 16_384)
        data = patched(demo().with_lumps(lumps), 4, "<i", bsp.STRATA)
        self.bounded(self.write("map.bsp", patched(data, 16 + 16 * bsp.OVERLAYS, "<i", 3)))

    def test_a_million_props(self):
        self.bounded(self.source(bombs.static_props(1_000_000, "models/absent.mdl")))

    def test_a_million_detail_sprites(self):
        sprite = struct.pack("<8f", -8, 16, 8, 0, 0, 0, 1, 1)
        prop = struct.pack("<3f32xB3xf", 0, -200, 100, 3, 1)
        lump = struct.pack("<2I32sI", 0, 1, sprite, 1_000_000) + prop * 1_000_000
        text = entity("worldspawn", detailmaterial="demo/beam")
        self.bounded(self.source(bombs.game_lump(b"dprp", 4, lump), {bsp.ENTITIES: text.encode()}))

    def test_ropes(self):
        ropes = entity("move_rope", NextKey="a", RopeMaterial="demo/beam") * 250_000
        end = entity("keyframe_rope", targetname="a", origin="0 0 200")
        self.bounded(self.source(bombs.entities(ropes + end)))

    def test_patches_of_one_large_material(self):
        large = b"UnlitGeneric{" + b"".join(b"$%d 1 " % k for k in range(100_000)) + b"}"
        patches = [stored(f"materials/{k}.vmt", b"patch{include materials/large.vmt}")
                   for k in range(500)]
        decals = "".join(entity("infodecal", texture=k, origin="0 0 0") for k in range(500))
        self.bounded(self.source(bombs.pakfile(stored("materials/large.vmt", large), *patches),
                                 bombs.entities(decals)))

    def test_physics_ledges_that_overlap(self):
        self.refused(*self.phy(bombs.phy(bombs.phy_chain(30_000, 30_000))),
                     saying="faces exceed the limit")

    def test_quake_faces_that_share_their_edges(self):
        self.refused(self.write("map.bsp", bombs.quake_discs(30_000, 4000)), saying=LIMIT)

    def test_quake_faces_that_share_their_light(self):
        self.refused(self.write("map.bsp", bombs.quake_discs(30_000, 4, 256)), saying=LIMIT)

    def test_fewer_quake_faces_that_share_their_light(self):
        self.bounded(self.write("map.bsp", bombs.quake_discs(2000, 4, 256)))

    def test_quake_entities_that_share_a_model(self):
        self.refused(self.write("map.bsp", bombs.quake_discs(10_000, 4, copies=10_000)),
                     saying=LIMIT)

    def test_ten_instances_ten_deep(self):
        self.refused(self.fan_out(10, 10, world(solid(*BOX))), saying=LIMIT)

    def test_ten_external_maps_ten_deep(self):
        self.refused(self.external_fan_out(10, 10, brush(*BOX)), saying=LIMIT)

    def test_instances_of_many_brushes(self):
        self.refused(self.fan_out(10, 4, world(solid(*BOX) * 1000)), saying=LIMIT)

    def test_instances_of_many_entities(self):
        self.refused(self.fan_out(10, 4, world() + "entity{}" * 10_000), saying=LIMIT)

    def test_instances_of_many_keys(self):
        self.refused(self.fan_out(10, 4, world() + "a{}" * 30_000), saying=LIMIT)

    def test_an_instance_variable_that_grows(self):
        for level in range(20):
            inner = bombs.instance(f"{level + 1}.vmf", replace01="$a " + "$a" * 10)
            self.write(f"{level}.vmf", world() + inner)
        self.refused("0.vmf", saying="a value grows past")

    def test_copies_of_a_large_patch(self):
        self.refused(self.external_fan_out(10, 3, bombs.patch(255)), saying=LIMIT)

    def test_fewer_copies_of_a_large_patch(self):
        self.bounded(self.external_fan_out(15, 1, bombs.patch(255)))

    def test_coincident_brushes(self):
        self.bounded(self.write("map.map", map_entity("worldspawn", brush(*BOX) * 10_000)))

    def test_coincident_brushes_of_many_sides(self):
        self.bounded(self.write("map.map", map_entity("worldspawn", bombs.map_prism(256) * 100)))

    def test_a_lattice_of_brushes(self):
        bars = "".join(brush((8 * k, 0, 0), (8 * k + 4, 8000, 8))
                       + brush((0, 8 * k, 0), (8000, 8 * k + 4, 8)) for k in range(1000))
        self.bounded(self.write("map.map", map_entity("worldspawn", bars)))

    def test_hammer_overlays_on_a_displacement(self):
        ground = solid(*BOX, on_top=block("dispinfo", power=4), top_id=1)
        overlay = block("entity", classname="info_overlay", material="mark", sides=1,
                        BasisU="1 0 0", BasisV="0 1 0", BasisNormal="0 0 1",
                        uv0="0 0 0", uv1="0 64 0", uv2="64 64 0", uv3="64 0 0")
        self.write("materials/mark.vmt", demo_file(VMT))
        self.write(VTF, demo_file(VTF))
        self.bounded(self.write("map.vmf", world(ground) + overlay * 20_000), "--game", ".")

    def test_a_large_material_in_many_tints(self):
        self.write("materials/big.vmt", f'LightmappedGeneric {{ $note "{"a" * 2 ** 21}" }}')
        walls = (block("entity", solid((0, 0, 0), (8, 8, 8), "big"), classname="func_brush",
                       rendercolor=f"{red} 0 0", rendermode=1, renderamt=255) for red in range(255))
        self.write("tints.vmf", world(solid((0, 0, -8), (8, 8, 0))) + "".join(walls))
        self.refused("tints.vmf", "--game", ".", saying="bytes in the values of materials")


class Nesting(CappedTest):
    def test_a_vmf(self):
        self.refused(self.write("map.vmf", "world{" + nested(500_000) + "}"),
                     saying=r"nest more than \d+ deep")

    def test_a_map(self):
        shape = "{ shape " + nested(500_000, "{ ", "} ") + "}"
        text = map_entity("worldspawn", brush(*BOX), shape)
        self.warned(self.write("map.map", text), saying="neither brushes nor")

    def test_a_vmt(self):
        self.warned(self.packing(stored(VMT, nested(500_000).encode())),
                    saying=r"ashlar.*nest more than \d+ deep")

    def test_gameinfo(self):
        self.write("game/gameinfo.txt", nested(500_000))
        self.refused(self.source(), "--game", "game", saying=r"nest more than \d+ deep")

    def test_physics_text(self):
        self.refused(*self.phy(bombs.phy(text=nested(500_000))), saying="nest deeper than")

    def test_a_physics_tree(self):
        result = self.capped(*self.phy(bombs.phy(bombs.phy_chain(100_000, 1))))
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_json(self):
        self.write("deep.json", nested(500_000, "[", "]"))
        self.refused(self.source(), "--material-mount-plan", "deep.json",
                     saying="deep.json.*(expected an object|nest)")
        self.refused(self.source(), *DATA, "--lightmaps", "deep.json",
                     saying="deep.json.*(is missing|nest)")
        self.refused(self.write("map.map", map_entity("worldspawn", brush(*BOX))),
                     "--qsmat", "deep.json", saying="deep.json.*(materials|nest)")

    def test_json_of_nothing_but_brackets(self):
        self.write("deep.json", "[" * 30 * MIB)
        self.refused(self.source(), "--material-mount-plan", "deep.json", saying=f"nest|{LIMIT}")

    def chain_of_nodes(self, depth):
        """With the demo's first plane, a point above the ground goes through them all."""
        return bombs.nodes([*((k + 1, -1) for k in range(depth)), (-2, -1)])

    def test_a_bsp_tree(self):
        self.bounded(self.source(self.chain_of_nodes(200_000)), "--collision-meshes", "--no-props")

    def test_props_in_a_deep_bsp_tree(self):
        self.bounded(self.source(self.chain_of_nodes(200_000),
                                 bombs.static_props(10_000, "models/demo/lantern.mdl")))

    def test_instances(self):
        self.refused(self.fan_out(1, 100, world()), saying=r"files nest more than \d+ deep")

    def test_external_maps(self):
        self.refused(self.external_fan_out(1, 100, ""), saying=r"files nest more than \d+ deep")

    def test_vmt_patches(self):
        names = [VMT, *(f"materials/{k}.vmt" for k in range(100))]
        patches = [stored(name, f"patch{{include {following}}}".encode())
                   for name, following in zip(names, names[1:])]
        self.warned(self.packing(*patches), saying=r"patches nest more than \d+ deep")


class Cycles(CappedTest):
    def test_vmt_patches(self):
        self.warned(self.packing(stored(VMT, b"patch{include materials/b.vmt}"),
                                 stored("materials/b.vmt", f"patch{{include {VMT}}}".encode())),
                    saying="ashlar.*includes itself")

    def test_instances(self):
        self.write("a.vmf", world(solid(*BOX)) + bombs.instance("b.vmf"))
        self.write("b.vmf", world() + bombs.instance("./A.VMF") + bombs.instance("b.vmf"))
        self.warned("a.vmf", saying="include themselves")

    def test_instances_that_all_include_each_other(self):
        for k in range(12):
            self.write(f"{k}.vmf", world() + "".join(bombs.instance(f"{n}.vmf") for n in range(12)))
        self.refused("0.vmf", saying=LIMIT)

    def test_external_maps(self):
        self.write("a.map", map_entity("worldspawn", brush(*BOX)) + bombs.external_map("b.map"))
        self.write("b.map", entity("worldspawn") + bombs.external_map("a.map"))
        self.warned("a.map", saying="include themselves")

    def test_hammer_groups(self):
        group = block("group", block("editor", groupid=1), id=1)
        self.converted(self.capped(self.write("map.vmf", world(solid(*BOX, groupid=1), group))))

    def test_bsp_nodes(self):
        ring = [((k + 1) % 100, -1) for k in range(100)]
        self.refused(self.source(bombs.nodes(ring)), saying="form a cycle")
        # No cycle, but 2^100 paths.
        doubling = [*((k + 1, k + 1) for k in range(100)), (-1, -1)]
        self.refused(self.source(bombs.nodes(doubling)), saying="two parents")

    def test_quake_2_nodes(self):
        self.refused(self.write("map.bsp", with_tree(QuakeMap().build("BSP38"), child=0, sides=6)),
                     "--collision-meshes", saying="the tree loops")

    def test_a_physics_tree(self):
        tree = struct.pack("<i24xi24x", 28, -28) + bytes(28 * 1000)
        self.refused(*self.phy(bombs.phy(bombs.phy_solid(tree))), saying="has a cycle")


class BrushSides(CappedTest):
    def test_hundreds_are_accepted(self):
        for name, content in [("map.vmf", world(bombs.vmf_prism(400))),
                              ("map.map", map_entity("worldspawn", bombs.map_prism(400))),
                              ("map.bsp", demo().with_lumps(bombs.compiled_prisms(1, 400)))]:
            with self.subTest(name):
                self.converted(self.capped(self.write(name, content), "--collision-meshes"))
                glb = Glb(self.folder / "out.glb")
                hull, = (mesh for mesh in glb.json["meshes"] if mesh["name"].startswith("brush_"))
                corners = glb.attribute(hull["primitives"][0], "POSITION")
                self.assertGreaterEqual(len(corners), 2 * 398)

    def test_a_vmf(self):
        path = self.write("map.vmf", world(solid(*BOX), bombs.vmf_prism(5000)))
        self.warned(path, saying=r"more than \d+ sides")

    def test_a_map(self):
        path = self.write("map.map", map_entity("worldspawn", brush(*BOX), bombs.map_prism(5000)))
        self.warned(path, saying=r"more than \d+ sides")

    def test_a_source_map(self):
        self.warned(self.source(bombs.compiled_prisms(1, 5000)), "--collision-meshes",
                    saying=r"more than \d+ sides")

    def test_a_quake_2_map(self):
        self.refused(self.write("map.bsp", with_tree(QuakeMap().build("BSP38"), child=-1, sides=5000)),
                     "--collision-meshes", saying=r"limit of \d+ sides")

    def test_many_editor_brushes_of_a_thousand_sides(self):
        self.bounded(self.external_fan_out(10, 2, bombs.map_prism(1000)))

    def test_many_compiled_brushes_of_a_thousand_sides(self):
        self.bounded(self.source(bombs.compiled_prisms(1000, 1000)), "--collision-meshes")

    def test_compiled_brushes_that_share_thousands_of_sides(self):
        self.bounded(self.source(bombs.compiled_prisms(30_000, 30_000)), "--collision-meshes")
