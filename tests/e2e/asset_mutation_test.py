"""Seeded damage to real files other than maps. BSP_TO_GLB_MUTATIONS is the number of mutants of each kind."""
# CTest labels: mutation
import re

from support import quake
from support.asset_mutation import AssetMutationTest
from support.corpus import CorpusMap
from support.editor import solid, world
from support.mutation import SEEDS
from support.places import CORPUS, needs
from support.seen import BLOCK, FLOOR, hammer_entity, hammer_floor
from support.validator import VALIDATOR

MOTION = CORPUS / "motion"
EFFECTS = CORPUS / "effects"
IN_MAP = "@/maps/a.{} --game @ --max-texture-size 16 -o a.glb"
BLOCK_MAP = b"""# Walls
brick/* = minecraft:oak_stairs[facing=east,half=top]
"materials/Floor.vmt" = snow[layers=3]
?lass* light[level=15]
"""


def files_of(folder, *patterns, into=""):
    return {into + path.name: path.read_bytes() for pattern in patterns for path in sorted(folder.glob(pattern))}


def placed(classname, **keys):
    return hammer_entity(classname, origin="8 8 32", **keys)


@needs(MOTION, EFFECTS, VALIDATOR)
class Models(AssetMutationTest):
    def survive_source_model(self, folder, stem):
        files = {f"models/a{''.join(path.suffixes)}": path.read_bytes() for path in sorted(folder.glob(f"{stem}.*"))}
        self.write("game/maps/a.vmf", hammer_floor() + placed("prop_dynamic", model="models/a.mdl", skin=1, solid=6)
                   + placed("prop_static", model="models/a.mdl", solid=6))
        package = " ".join(f"--studio-{name.split('.')[-1]} @/{name}" for name in files if not name.endswith(".phy"))
        self.survive(files, [
            "@/models/a.mdl -o a.glb --collision-meshes", IN_MAP.format("vmf") + " --collision-meshes",
            f"{package} --studio-source-path models/a.mdl --studio-out a.glb --studio-manifest a.json"], SEEDS)

    def survive_in_quake_map(self, variant, files, alone=()):
        entities = [{"classname": "env_sprite" if name.endswith(".spr") else "cycler", "model": name,
                     "origin": "9 9 40"} for name in files if not name.endswith(("T.mdl", "01.mdl"))]
        self.write("game/maps/a.bsp", quake.QuakeMap(entities=entities).build(variant))
        self.write("game/gfx/palette.lmp", quake.PALETTE)
        self.survive(files, [IN_MAP.format("bsp"), *(f"@/{name} --game @ -o a.glb" for name in alone)], SEEDS)

    def test_a_source_model_with_skins_and_physics(self):
        self.survive_source_model(CORPUS / "source/models", "v48_skins_w_slam")

    def test_an_animated_source_model(self):
        self.survive_source_model(CORPUS / "source/models", "v48_animated_v_batte")

    def test_a_goldsrc_model_in_three_files(self):
        self.survive_in_quake_map("BSP30", files_of(MOTION / "goldsrc/models", "man*.mdl", into="models/"),
                                  alone=["models/man.mdl"])

    def test_models_of_frames(self):
        files = files_of(MOTION, "quake/progs/flame2.mdl", "quake2/models/sydney/sydney.md2", into="progs/")
        self.survive_in_quake_map("BSP29", files, alone=files)

    def test_sprites(self):
        self.survive_in_quake_map("BSP30", files_of(MOTION, "**/*.spr", into="sprites/"))


@needs(EFFECTS, VALIDATOR)
class Effects(AssetMutationTest):
    def survive_in_hammer_map(self, files, entities, *flags):
        self.write("game/maps/a.vmf", hammer_floor() + "".join(entities))
        self.survive(files, [f"{IN_MAP.format('vmf')} {each}" for each in flags], SEEDS)

    def test_particles(self):
        files = files_of(EFFECTS, "*/particles/effects.pcf", "*/particles/exp_orb.pcf", "*/particles/dystopia*.pcf",
                         into="particles/")
        listed = " ".join(f"file {name}" for name in files)
        self.write("game/maps/a_particles.txt", f"particles_manifest {{ {listed} }}")
        # The names of their systems are among their strings.
        names = {text.decode() for content in files.values() for text in re.findall(rb"[\w-]{3,}(?=\0)", content)}
        self.survive_in_hammer_map(files, [placed("info_particle_system", effect_name=name) for name in sorted(names)],
                                   "--particles-out particles.json")

    def test_sounds(self):
        files = files_of(EFFECTS, "**/transition.wav", "**/heartbeat1.wav", "**/block.wav", "**/stoledata.mp3",
                         into="sound/")
        self.survive_in_hammer_map(files, [placed("ambient_generic", message=name[6:]) for name in files],
                                   "--sound-output sounds", "--preset web")

    def test_captions_and_soundscapes(self):
        files = (files_of(EFFECTS, "*/resource/closecaption_english.dat", into="resource/")
                 | {"scripts/soundscapes_a.txt": next(EFFECTS.glob("*/scripts/soundscapes_castle.txt")).read_bytes()})
        source = (EFFECTS / "game_prime/resource/closecaption_english.txt").read_text("utf-16")
        names = re.findall(r'"([\w.]+)"\s+"', source)
        self.write("game/sound/ambient/bird01.wav", next(EFFECTS.glob("**/transition.wav")).read_bytes())
        self.write("game/maps/a_level_sounds.txt", "".join(f"{name} {{ wave ambient/bird01.wav }}\n" for name in names))
        self.survive_in_hammer_map(files, [placed("env_soundscape", soundscape="dm_castle.indoors"),
                                           *(placed("ambient_generic", message=name) for name in names)],
                                   "--sound-output sounds")


@needs(CORPUS, VALIDATOR)
class Others(AssetMutationTest):
    def test_a_block_map(self):
        self.write("game/a.vmf", world(solid(*FLOOR, "floor"), solid(*BLOCK, "brick/wall")))
        self.survive({"blocks.txt": BLOCK_MAP}, ["@/a.vmf --block-map @/blocks.txt -o a.schem"], SEEDS)

    def test_texture_lights(self):
        lights = (CORPUS / "source/misc/game_bisounours/lights.rad").read_bytes()
        self.write("game/maps/a.vmf", world(solid(*FLOOR), *(
            solid((0, 0, 8 * index + 8), (8, 8, 8 * index + 12), name.decode())
            for index, name in enumerate(re.findall(rb"^\w+/\S+", lights, re.MULTILINE)))))
        self.survive({"lights.rad": lights}, [IN_MAP.format("vmf") + " --lighting baked --light-quality draft"], SEEDS)

    def test_a_map_in_several_blocks_of_bzip2(self):
        self.survive({"a.bsp.bz2": CorpusMap("bsp_tool_test2").packed.read_bytes()},
                     [f"@/a.bsp.bz2 --preset data -o a.glb --jobs {jobs}" for jobs in (1, 4)], SEEDS)
