"""The fixtures from which fuzzing starts."""
import bz2
import os
import shutil
import struct
import subprocess
from pathlib import Path

from . import effects, quake, quake_models
from .editor import block, box_planes, brush, map_entity, solid, world
from .places import BINARY, ROOT

NEXT_FILE = b"\n--next file--\n"
TARGETS = sorted(path.name.removesuffix("_target.cpp")
                 for path in (ROOT / "tests/fuzz/targets").glob("*_target.cpp"))
# The pipeline target writes files thousands of times a second, which a disk slows several times.
TARGET_ENVIRONMENT = os.environ | ({"TMPDIR": "/dev/shm"} if os.access("/dev/shm", os.W_OK) else {})
CUBE = (0, 0, 0), (64, 64, 64)
QSMAT = '{"materials": {"stone": {"width": 8, "flags": ["MF_FULLBRIGHT"]}}}'


def joined(*files: bytes | str) -> bytes:
    return NEXT_FILE.join(file.encode() if isinstance(file, str) else file for file in files)


def hammer_map() -> str:
    terrain = block("dispinfo", block("normals", row1="0 0 1 0 1 0"), block("distances", row1="8 9"),
                    block("alphas", row0="0 255"), power=2, startposition="[0 0 64]")
    return (block("visgroups", block("visgroup", name="a", visgroupid=1))
            + world(solid(*CUBE, "test/wall", terrain, 1, visgroupid=1))
            + block("entity", classname="info_overlay", material="test/wall", sides=1,
                    BasisU="1 0 0", BasisV="0 1 0", BasisNormal="0 0 1",
                    uv0="0 0 0", uv1="0 9 0", uv2="9 9 0", uv3="9 0 0")
            + block("entity", classname="func_instance", file="included", origin="32 0 0",
                    angles="0 45 0", replace01="$a b"))


def hammer_instance() -> str:
    return (world(solid(*CUBE, color="9 99 0"))
            + block("entity", block("connections", OnUse="$a,b,,0,-1"), classname="light_spot",
                    targetname="$a", pitch=-30, _light="255 9 9 200"))


def quake_source() -> str:
    matrix = "".join(f"{plane} ( ( 1 0 0 ) ( 0 1 0 ) ) stone 0 0 0\n" for plane in box_planes(*CUBE))
    rows = "".join(f"( ( {x} 0 0 0 0 ) ( {x} 8 8 0 1 ) ( {x} 16 0 1 1 ) )\n" for x in (0, 8, 16))
    return (map_entity("worldspawn", brush(*CUBE, "stone [ 1 0 1 0 ] [ 0 1 1 0 ] 0 1 1"),
                       f"{{ brushDef {{ {matrix} }} }}\n",
                       f"{{ patchDef2 {{ stone ( 3 3 0 0 0 ) ( {rows} ) }} }}\n", _sunlight=99)
            + map_entity("light", origin="0 0 99", delay=2, mangle="0 -45 0")
            + map_entity("misc_external_map", _external_map="included", _external_map_angle=30))


def quake_maps() -> dict[str, bytes]:
    textures = {name: quake.miptex(name, (1, 255), 8) for name in ("stone", "sky1", "{fence")}
    level = quake.QuakeMap(
        [quake.Floor(light={0: 64, 32: 9}), quake.Floor("sky1"), quake.Floor("{fence", model=1)],
        textures, {"_qs_mat": "materials.qsmat.json", "wad": "map.wad"},
        [{"classname": "func_door", "model": "*1", "alpha": ".5"}, {"classname": "light"}])
    maps = {variant: level.build(variant) for variant in ("BSP29", "BSP2", "BSP30")}
    maps |= {variant: quake.with_tree(level.build(variant)) for variant in ("BSP38", "QBSP")}
    level.bspx = {"LMSHIFT": bytes([4] * 3), "LMSTYLE16": bytes(6),
                  "DECOUPLED_LM": struct.pack("<2Hi8f", 2, 2, 0, *[0.01] * 8) * 3}
    return maps | {"BSPX": level.build()}


def text_and_quake_seeds() -> dict[str, bytes]:
    maps = quake_maps()
    included = map_entity("worldspawn", brush(*CUBE, "*water 0 0 0 1 1 //TX1"))
    wad = quake.wad(b"WAD3", quake.miptex("stone", size=8, palette=quake.PALETTE))
    lit = b"QLIT" + struct.pack("<I", 1) + bytes(range(100)) * 3
    material = "LightmappedGeneric { $color [1 0 0] }"
    gltf = (ROOT / "tests/fuzz/seeds/gltf/triangle.gltf").read_bytes()
    return {f"quake_bsp/{name}": content for name, content in maps.items()} | {
        "bzip2/blocks": bz2.compress(b"abc" * 70_000, 1),
        "bzip2/streams": bz2.compress(b"first") + bz2.compress(b"") + bz2.compress(b"last", 1),
        "gltf/binary": struct.pack("<4s3I4s", b"glTF", 2, 20 + len(gltf), len(gltf), b"JSON") + gltf,
        "quake_bsp/lit": joined(maps["BSP29"], lit),
        "quake_assets/wad": wad,
        "quake_assets/pak": quake.pak({"a/b": b"12", "c": b""}),
        "quake_assets/wal": quake.wal(size=8),
        "quake_assets/pcx": quake_models.pcx(1),
        "vmf/instance": joined(hammer_map(), hammer_instance()),
        "map/dialects": joined(quake_source(), included),
        # In the order of the pipeline target's companions.
        "pipeline/vmf": joined(hammer_map(), hammer_instance(), "", "", "", "", "", material),
        "pipeline/map": joined(quake_source(), "", included, wad),
        "pipeline/quake": joined(maps["BSP29"], "", "", "", lit, quake.PALETTE, QSMAT),
        "pipeline/quake2": maps["BSP38"],
    }


def effect_seeds() -> dict[str, bytes]:
    system = {"material": "a.vmt", "color": (1, 2, 3, 4), "children": ["a"],
              "emitters": [effects.step("emit_continuously", emission_rate=9.0)],
              "operators": [effects.step("Oscillate Scalar", oscillation__field=3), effects.step("unknown")]}
    block = bytes([1, 2]) + bytes(range(16, 46))
    return {f"particles/pcf{encoding}": effects.pcf({"a": system}, encoding) for encoding in (2, 4, 5)} | {
        "particles/sheet": effects.sheet_vtf(b"1234", b"5678"),
        "block_map/rules": b"# a\r\nbrick/* = minecraft:oak_stairs[facing=east]\n?b mod:c[d=e]\n",
        "texture_lights/rad": b"hdr:lights/a 1 2 3 4 5 6 7 8 // b\r\nnoshadow c\nd 9\n",
        "sound/pcm": effects.wav(bytes(range(40)), effects.cue(3), bits=8),
        "sound/adpcm": effects.wav(2 * block, effects.sampler_loop(2, 9), channels=2, block=32),
        "sound/captions": effects.captions({"a.b": "<clr:1,2,3>é<cr>𝄞"}),
        "sound/scripts": b'a { playrandom { time "1, 2" position 1 rndwave { wave )a.wav } attenuation 2 }'
                         b' playsoundscape { name a volume .5 positionoverride 2 } }',
    }


def quake_model_seeds() -> dict[str, bytes]:
    motions = [quake_models.Motion("wave"), quake_models.Motion("aim", [(0, 9)] * 4)]
    goldsrc = quake_models.GoldSrcModel(motions, skins=(1, 2), texture_flags=0x42).files()[".mdl"]
    parts = quake_models.GoldSrcModel([quake_models.Motion("far", group=1)], separate_textures=True).files()
    frames = quake_models.quake_model(["run1", "run2", ["fire1", "fire2"]], skins=(1, 230))
    md2 = quake_models.md2(["pain101", "pain102", "pain201"], ["skin.pcx"])
    monster = {"classname": "monster_dog", "model": "models/test/box.mdl", "origin": "9 9 40", "scale": "2"}
    # The map has no solid space, so without the lamp its schematic would have no block.
    level = quake.QuakeMap(entities=[monster, {"classname": "light"}]).build()
    placed = {"goldsrc": goldsrc, "frames": frames, "sprite": quake_models.sprite(), "box": level}
    return {f"pipeline/placed_{name}": joined(level, "", "", "", "", quake.PALETTE, "", "", "", model)
            for name, model in placed.items()} | {
        "quake_model/goldsrc": goldsrc,
        "quake_model/goldsrc_parts": joined(parts[".mdl"], parts["T.mdl"], parts["01.mdl"]),
        "quake_model/quake": frames,
        "quake_model/md2": md2,
        "quake_model/quake_sprite": quake_models.sprite((1, 2)),
        "quake_model/goldsrc_sprite": quake_models.sprite(goldsrc_format=3),
        "quake_model/sp2": quake_models.sp2("a.pcx"),
        "pipeline/goldsrc_model": goldsrc,
        "pipeline/quake_model": joined(frames, "", "", "", "", quake.PALETTE),
        "pipeline/md2": md2,
    }


def write_seeds(folder: Path) -> None:
    """Fills a folder for each target."""
    shutil.copytree(ROOT / "tests/fuzz/seeds", folder, dirs_exist_ok=True)
    subprocess.run([BINARY.with_name("make-seeds"), folder], check=True)
    for name, content in (text_and_quake_seeds() | quake_model_seeds() | effect_seeds()).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    shutil.copytree(folder / "pipeline", folder / "products", dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("*_model", "md2"))
