"""What the converter writes for a renderer: the page, the two extensions, and their sidecars."""
import os
import time

from support.bsp import Bsp
from support.converter import ConverterTest
from support.glb import Glb, read_image
from support.places import DEMO
from support.schemas import violations
from support.seen import WHITE, hammer_entity, hammer_floor, vtf

SHADING, ENVIRONMENT = "BSPTOGLB_shading", "BSPTOGLB_environment"
SMALL = ["--max-texture-size", 8]


class Pages(ConverterTest):
    def test_the_player_adds_under_a_megabyte_and_threads_change_nothing(self):
        self.succeed(self.write("a.vmf", hammer_floor()), "-o", "a.HTML")
        self.assertTrue(self.read("a.HTML").startswith(b"<!doctype html>"))
        self.assertLess(len(self.read("a.HTML")), 1e6)
        for jobs in (1, 3):
            self.succeed(DEMO, "-o", f"{jobs}.html", "--jobs", jobs)
        self.assertTrue(self.read("1.html") == self.read("3.html"))

    def test_open_names_the_page_and_hands_it_to_the_desktop(self):
        for name in ("xdg-open", "open"):
            self.write(f"bin/{name}", '#!/bin/sh\necho "$1" > opening && /bin/mv opening opened\n').chmod(0o755)
        self.succeed(DEMO, "--open", *SMALL, env={**os.environ, "PATH": str(self.folder / "bin")})
        deadline = time.monotonic() + 60
        while not (self.folder / "opened").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(self.read("opened").decode(), f"{self.folder / 'demo.html'}\n")
        result = self.succeed(DEMO, "--open", *SMALL, env={**os.environ, "PATH": str(self.folder)})
        self.assertIn("no browser could be started", result.stderr)

    def test_what_cannot_be_a_page_is_refused(self):
        self.refuse(DEMO, "-o", "a.html", "--preset", "scene", saying="--preset can only be web")
        self.refuse(DEMO, "-o", "a.glb", "--open", saying="end in .html")
        self.refuse(DEMO, "--out-dir", "site", "--open", saying="one map")

    def test_the_rust_exporters_form_still_writes_a_glb_under_that_name(self):
        self.assertIn("the output is a GLB", self.succeed("--bsp", DEMO, "--out", "a.html").stderr)
        self.assertEqual(self.read("a.html")[:4], b"glTF")


class Environment(ConverterTest):
    def test_the_extensions_fit_their_schemas_and_the_scene_preset_has_neither(self):
        self.succeed(DEMO, "--preset", "web", *SMALL)
        glb = Glb(self.folder / "demo.glb")
        holders = [*glb.json["materials"], *glb.json["nodes"], *glb.primitives()]
        uses = [each["extensions"][SHADING] for each in holders if SHADING in each.get("extensions", {})]
        self.assertEqual({"shader", "ambient", "faceLifts"} - {key for use in uses for key in use}, set())
        self.assertEqual([fault for use in uses for fault in violations("shading", use)], [])
        self.assertEqual(violations("environment", glb.json["extensions"][ENVIRONMENT]), [])
        self.assertEqual({SHADING, ENVIRONMENT} & set(glb.json["extensionsRequired"]), set())
        self.succeed(DEMO, *SMALL)
        plain = self.read("demo.glb")
        self.assertNotIn(b"BSPTOGLB", plain)
        self.succeed(DEMO, *SMALL, "--environment-out", "a.json", "--cubemap-output", "cubemaps")
        self.assertTrue(self.read("demo.glb") == plain)

    def test_the_sidecars_need_no_glb(self):
        self.convert("--environment-out", "a.json", "--cubemap-output", "cubemaps")
        environment, cubemaps = self.json("a.json"), self.json("cubemaps/cubemaps.json")
        self.assertEqual(violations("environment", environment) + violations("cubemaps", cubemaps), [])
        self.assertEqual((environment["fog"]["end"], environment["lightStyles"][3]["values"][:2]), (3200, [1, 0]))
        cubemap, = cubemaps["cubemaps"]
        self.assertEqual(cubemap["origin"], [0, -160, 96])
        self.write("stored.vtf", Bsp(DEMO).packed_files()[cubemap["path"]])
        self.succeed("stored.vtf", "--texture-face", 4)
        self.assertTrue((read_image(self.folder / "cubemaps" / cubemap["file"])[128:160]
                         == read_image(self.folder / "stored.png")).all())

    def test_entities_start_as_their_keys_and_the_maps_first_inputs_say(self):
        self.write("materials/glow.vmt", "Sprite { $basetexture glow }")
        self.write("materials/glow.vtf", vtf(WHITE))
        sprite = {"origin": "1 2 3", "model": "GLOW.spr", "rendermode": 9, "scale": 0.5}
        self.write("maps/a.vmf", hammer_floor() + "".join([
            hammer_entity("env_fog_controller", fogenable=1, fogend=100),
            hammer_entity("env_fog_controller", targetname="mist", fogend=200, spawnflags=1),
            hammer_entity("env_sprite", targetname="lit", **sprite),
            hammer_entity("env_sprite", targetname="dark", **sprite),
            hammer_entity("env_sprite", **sprite | {"model": "absent.spr"}),
            hammer_entity("point_spotlight", origin="0 0 0", spawnflags=1),
            hammer_entity("logic_auto", 'connections { "OnMapSpawn" "mist,TurnOn,,0,-1" '
                                        '"OnMapSpawn" "lit,ShowSprite,,1,-1" }')]))
        self.succeed("maps/a.vmf", "--environment-out", "a.json")
        environment = self.json("a.json")
        self.assertEqual(violations("environment", environment), [])
        self.assertEqual(environment["fog"]["end"], 200)
        self.assertEqual([(each["hidden"], each["size"], each["orientation"]) for each in environment["sprites"][:2]],
                         [(False, [8, 8], "upright"), (True, [8, 8], "upright")])
        self.assertEqual((len(environment["sprites"]), environment["beams"][0]["end"]), (3, [500, 0, 0]))

    def test_damaged_visible_sets_cost_only_the_culling(self):
        self.write("a.bsp", Bsp(DEMO).with_lumps({4: b"\x08\0\0\0" + b"\xff" * 64}))
        self.assertIn("nothing is culled", self.succeed("a.bsp", "--preset", "web", *SMALL).stderr)
        self.assertNotIn("visibility", Glb(self.folder / "a.glb").json["extensions"][ENVIRONMENT])
