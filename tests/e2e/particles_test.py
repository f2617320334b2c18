"""Particle systems, from their files to how they move under Node.js."""
import re

import numpy as np

from support import effects
from support.editor import solid
from support.effects import step
from support.places import CORPUS, ROOT, needs
from support.schemas import violations
from support.seen import hammer_entity
from support.simulation import SimulationTest, wired

MOST_USED = {
    "emitters": "emit_continuously, emit_instantaneously",
    "renderers": "render_animated_sprites, render_sprite_trail, render_rope",
    "forces": "random force, twist around axis, Pull towards control point",
    "constraints": "Collision via traces",
    "initializers": """Lifetime Random, Position Within Sphere Random, Color Random, Radius Random, Alpha Random,
        Rotation Random, Position Modify Offset Random, Sequence Random, Remap Initial Scalar, Rotation Yaw Flip Random,
        Velocity Noise, Trail Length Random, Position Modify Warp Random, Position Within Box Random,
        Remap Initial Distance to Control Point to Scalar, Lifetime From Sequence, Position From Parent Particles,
        Sequence Two Random, Remap Noise to Scalar, Remap Control Point to Vector""",
    "operators": """Movement Basic, Radius Scale, Lifespan Decay, Alpha Fade Out Random, Alpha Fade and Decay,
        Alpha Fade In Random, Color Fade, Movement Lock to Control Point, Rotation Spin Roll, Oscillate Scalar,
        Oscillate Vector, Rotation Basic, Set Control Point Positions"""}


def thrown(count=1, operators=(), **more):
    """Particles that leave along their entity's forward axis at 100 units a second, and live for 2."""
    speed = (100.0, 0.0, 0.0)
    return {"max_particles": count, "emitters": [step("emit_instantaneously", num_to_emit=count)],
            "initializers": [step("Lifetime Random", lifetime_min=2.0, lifetime_max=2.0),
                             step("Position Within Sphere Random", speed_in_local_coordinate_system_min=speed,
                                  speed_in_local_coordinate_system_max=speed)],
            "operators": [step("Lifespan Decay"), *operators], "renderers": [step("render_animated_sprites")], **more}


def placed(name, **keys):
    return hammer_entity("info_particle_system", effect_name=name, origin="0 0 500", **{"start_active": 1, **keys})


@needs(ROOT / "tools/node_modules/esbuild")
class Particles(SimulationTest):
    def load(self, source, *flags):
        super().load(source, "--game", ".", "--particles-out", "particles.json", *flags)
        self.assertEqual(violations("particles", self.json("particles.json")), [])
        self.systems = self.json("particles.json")["systems"]

    def start(self, content, *entities):
        self.write("particles/own.pcf", content)
        self.write("maps/a_particles.txt", '\ufeffparticles_manifest\r\n{\r\n"file" "!Particles\\Own.pcf"\r\n}')
        self.play(*entities)

    def after(self, seconds, member="position"):
        return self.js(f"""for (let i = 0; i < {round(seconds / 0.015)}; i++) {{
                game.tick(); run.particles.tick([0, 0, 64]);
            }}
            return run.particles.systems().flatMap(({{ particles }}) => particles.map((each) => each.{member}))""")

    def test_each_encoding_gives_the_same_throw(self):
        for encoding in (2, 3, 4, 5):
            system = thrown(operators=[step("Movement Basic", gravity=(0.0, 0.0, -200.0))])
            self.start(effects.pcf({"Throw": system}, encoding), placed("throw", angles="0 90 0"))
            self.assert_near(self.after(1), [(0, 100, 400)], 3)
            self.assertEqual(self.after(1.1), [])

    def test_drag_is_for_a_thirtieth_of_a_second(self):
        self.start(effects.pcf({"a": thrown(operators=[step("Movement Basic", drag=0.05)])}), placed("a"))
        self.assert_near(self.after(1, "velocity[0]"), [100 * 0.95 ** 30], 1)

    def test_the_most_used_operators_are_known_and_an_unknown_one_costs_itself(self):
        system = {kind: [step(name) for name in re.split(r",\s+", names)] for kind, names in MOST_USED.items()}
        self.assertEqual(sum(map(len, system.values())), 42)
        strange = thrown(operators=[step("Teleport to Mars"), step("Movement Basic")])
        self.start(effects.pcf({"all": system, "strange": strange}), placed("all"), placed("strange"))
        self.assertEqual([each["unknownSteps"] for each in self.systems], [[], ["Teleport to Mars"]])
        self.assert_near(self.after(0.6)[-1], (60, 0, 500), 2)

    def test_a_file_past_a_limit_is_left_out_with_a_warning(self):
        for system, saying in (({"material": "a" * 1025}, "1025 bytes of a text"),
                               ({f"key{index}": 1 for index in range(1025)}, "1025 attributes of an element")):
            self.start(effects.pcf({"a": system}), placed("a"))
            self.assertEqual(self.systems, [])
            self.assertIn(saying, self.succeed("a.vmf", "--game", ".", "--particles-out", "p.json").stderr)

    def test_inputs_start_and_stop_it_and_children_come_along(self):
        steady = thrown(999, emitters=[step("emit_continuously", emission_rate=100.0)])
        self.start(effects.pcf({"a": {"children": ["b"]}, "b": steady}), placed("a", start_active=0, targetname="p"))
        self.assertEqual(self.after(0.5), [])
        self.js("game.send('p', 'Start')")
        self.assert_near(len(self.after(1)), 100, 3)
        self.js("game.send('p', 'Stop')")
        self.assert_near(len(self.after(1.5)), 50, 5)

    def test_a_million_particles_and_a_loop_of_children_stop_at_the_caps(self):
        self.start(effects.pcf({"a": thrown(10 ** 6, children=["a", "a", "a"])}), placed("a"))
        self.assertEqual(len(self.after(0.1, "radius")), 10_000)
        self.assertLessEqual(self.js("return run.particles.systems().length"), 2048)

    def test_a_sheet_comes_from_the_texture(self):
        self.write("materials/puff.vmt", 'SpriteCard { $basetexture puff $additive 1 }')
        for version in (0, 1):
            self.write("materials/puff.vtf", effects.sheet_vtf((255, 0, 0, 255), (0, 255, 0, 255), version))
            self.start(effects.pcf({"a": thrown(material="puff.vmt")}), placed("a"))
            look = self.systems[0]["look"]
            self.assertEqual(look["blend"], "add")
            self.assert_near(look["sheet"][0]["frames"], [(0.1, 0, 0.4, 1), (0.6, 0, 0.9, 1)], 1e-6)

    def test_the_effects_that_the_game_has_in_code(self):
        self.play(hammer_entity("env_steam", origin="0 0 0", angles="-90 0 0", InitialState=1, Rate=50, Speed=100,
                                JetLength=200, SpreadSpeed=0))
        places = np.array(self.after(3))
        self.assert_near([len(places), *places.max(0)], [100, 0, 0, 200], 3)
        volume = solid((-64, -64, 0), (64, 64, 256))
        for entity in (hammer_entity("env_smokestack", origin="0 0 0", InitialState=1),
                       hammer_entity("env_fire", origin="0 0 0", spawnflags=5),
                       hammer_entity("env_spark", origin="0 0 64", spawnflags=64),
                       wired("func_dustmotes", volume), wired("env_embers", volume, spawnflags=1),
                       *(wired("func_precipitation", volume, preciptype=kind) for kind in (0, 1))):
            self.play(entity)
            places = np.array(self.after(1) + self.after(0.5))
            self.assertGreater(len(places), 0, entity)
            self.assertLess(abs(places).max(), 500, entity)

    @needs(CORPUS)
    def test_every_system_of_the_corpus_is_read_and_runs(self):
        paths = sorted(CORPUS.glob("**/*.pcf"))
        self.assertGreater(len(paths), 5)
        for path in paths:
            with self.subTest(path.name):
                # The names of its systems are among its strings.
                names = {text.decode() for text in re.findall(rb"[\w-]{3,}(?=\0)", path.read_bytes())}
                self.start(path.read_bytes(), *map(placed, sorted(names)))
                self.assertTrue(self.systems)
                places = np.array(self.after(0.1) + self.after(2), float)
                self.assertTrue(len(places) and np.isfinite(places).all())
