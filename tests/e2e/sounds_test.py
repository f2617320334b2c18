"""The sounds that a map gets, as --sound-output and the web preset hold them."""
import io
import math
import shutil
import subprocess
import unittest
import wave

import numpy as np

from support import effects
from support.converter import ConverterTest
from support.editor import solid, world
from support.glb import Glb
from support.places import CORPUS, DEMO, needs
from support.schemas import violations
from support.seen import FLOOR, hammer_entity

TONE = (8000 * np.sin(np.arange(4000) / 5)).astype("<i2")
SCRIPT = """"Door.Creak"
{
    "volume" "0.4, 0.6"
    "pitch" "PITCH_LOW"
    "soundlevel" "SNDLVL_90dB"
    "rndwave" { "wave" ")Doors\\A.wav" "wave" "*doors/b.wav" }
}
"Step.Left" { "wave" "doors/a.wav" }
"Step.Right" { "wave" "doors/b.wav" }
"""
SOUNDSCAPES = """
"yard" { "playlooping" { "wave" "doors/a.wav" "volume" "0.5" "position" "2" "attenuation" "1" }
         "playsoundscape" { "name" "birds" "volume" "0.5" } }
"birds" { "playrandom" { "time" "2,4" "volume" "0.8" "position" "random" "rndwave" { "wave" "doors/b.wav" } }
          "playsoundscape" { "name" "absent" } }
"""


def ambient(message):
    return hammer_entity("ambient_generic", origin="0 0 0", message=message)


class SoundTest(ConverterTest):
    def sounds_of(self, *entities, flags=()):
        self.write("maps/a.vmf", world(solid(*FLOOR)) + "".join(entities))
        self.said = self.succeed("maps/a.vmf", "--game", ".", "--sound-output", "out", *flags).stderr
        sounds = self.json("out/sounds.json")
        self.assertEqual(violations("sounds", sounds), [])
        return sounds

    def decoded(self, content):
        """Returns its entry, its samples, and how many channels they have."""
        self.write("sound/a.wav", content)
        entry, = self.sounds_of(ambient("a.wav"))["files"]
        with wave.open(io.BytesIO(self.read(f"out/{entry['file']}"))) as file:
            return entry, np.frombuffer(file.readframes(file.getnframes()), "<i2"), file.getnchannels()

    def assert_decodes_as_sox_does(self, content):
        _, samples, _ = self.decoded(content)
        expected = subprocess.run(["sox", "-V1", self.folder / "sound/a.wav", "-t", "s16", "-L", "-"], check=True,
                                  stdout=subprocess.PIPE).stdout
        self.assertGreater(len(samples), 1000)
        self.assertTrue(samples.tobytes() == expected)


class Files(SoundTest):
    def test_pcm_of_8_and_16_bits(self):
        _, samples, channels = self.decoded(effects.wav(TONE.tobytes(), channels=2))
        self.assertEqual((samples.tolist(), channels), (TONE.tolist(), 2))
        self.assertEqual(self.decoded(effects.wav(bytes([0, 128, 255]), bits=8))[1].tolist(), [-32768, 0, 32512])

    @unittest.skipUnless(shutil.which("sox"), "needs sox")
    def test_adpcm_equals_that_of_sox(self):
        for channels in (1, 2):
            self.write("plain.wav", effects.wav(TONE.tobytes(), channels=channels))
            subprocess.run(["sox", "plain.wav", "-e", "ms-adpcm", "packed.wav"], cwd=self.folder, check=True)
            self.assert_decodes_as_sox_does(self.read("packed.wav"))

    def test_a_cue_or_a_sampler_makes_a_loop(self):
        for chunks, loop in (((), None), ([effects.cue(1000)], [0.125, 0.5]),
                             ([effects.sampler_loop(2000, 2999)], [0.25, 0.375])):
            self.assertEqual(self.decoded(effects.wav(TONE.tobytes(), *chunks, rate=8000))[0].get("loop"), loop)

    def test_a_damaged_or_missing_file_costs_only_itself(self):
        self.write("sound/bad.wav", b"RIFF\0\0\0\0WAVE")
        self.write("sound/good.wav", effects.wav(TONE.tobytes()))
        sounds = self.sounds_of(*map(ambient, ("bad.wav", "good.wav", "absent.wav")))
        self.assertEqual([sound["name"] for sound in sounds["sounds"]], ["good.wav"])
        self.assertIn("sound/bad.wav", self.said)

    def test_the_web_preset_compresses_them_unless_told_to_leave_them_out(self):
        self.succeed(DEMO, "--preset", "web", "--max-texture-size", 1, "--sound-output", "out")
        glb = Glb(self.folder / "demo.glb").json
        sounds = glb["extensions"]["BSPTOGLB_sounds"]
        self.assertEqual(violations("sounds", sounds), [])
        packed = sum(glb["bufferViews"][file["bufferView"]]["byteLength"] for file in sounds["files"])
        self.assertLess(packed, sum(path.stat().st_size for path in self.folder.glob("out/*.wav")) / 2)
        self.succeed(DEMO, "--preset", "web", "--max-texture-size", 1, "--no-sounds")
        self.assertNotIn(b"BSPTOGLB_sounds", self.read("demo.glb"))
        self.assertNotIn(b"OggS", self.read("demo.glb"))


class Scripts(SoundTest):
    def write_game(self, save=str.encode):
        for name in "ab":
            self.write(f"sound/doors/{name}.wav", effects.wav(TONE.tobytes()))
        for name, text in {
                "game_sounds_manifest": 'game_sounds_manifest\n{\n"precache_file" "Scripts\\Own.txt"\n}', "own": SCRIPT,
                "soundscapes_a": SOUNDSCAPES,
                "surfaceproperties_manifest": 'surfaceproperties_manifest { "file" "scripts/surfaces.txt" }',
                "surfaces": 'default { stepleft Step.Left stepright Step.Right }\nwater { base default }'}.items():
            self.write(f"scripts/{name}.txt", save(text))
        self.write("resource/closecaption_english.dat", effects.captions({"Door.Creak": "<sfx><clr:1,2,3>[Créak]"}))
        return self.sounds_of(ambient("door.CREAK"), hammer_entity("env_soundscape", soundscape="Yard", origin="0 0 0"))

    def test_scripts_soundscapes_steps_and_captions(self):
        sounds = self.write_game()
        self.assertEqual([file["path"] for file in sounds["files"]], ["sound/doors/a.wav", "sound/doors/b.wav"])
        self.assertEqual(sounds["sounds"][0], {"name": "door.creak", "files": [0, 1], "volume": [0.4, 0.6], "level": 90,
                                               "pitch": [0.95, 0.95], "fromScript": True, "caption": "[Créak]"})
        loop, birds = sounds["soundscapes"][0]["layers"]
        self.assertEqual((loop["position"], loop["level"], loop.get("interval")), (2, 70, None))
        self.assertEqual((birds["position"], birds["volume"], birds["interval"]), (-2, [0.4, 0.4], [2, 4]))
        self.assertEqual([step["surface"] for step in sounds["footsteps"]], ["default", "water"])

    def test_as_people_save_them(self):
        clean = self.write_game()
        self.assertEqual(self.write_game(lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig")), clean)
        self.write_game(lambda text: text.encode("utf-16"))
        self.assertIn("UTF-16", self.said)

    def test_the_maps_own_script_goes_first(self):
        self.write("maps/a_level_sounds.txt", '"Door.Creak" { wave doors/b.wav }')
        self.assertEqual(self.write_game()["files"][0]["path"], "sound/doors/b.wav")

    def test_a_radius_becomes_a_level(self):
        self.write("a.vmf", world(solid(*FLOOR)) + hammer_entity("ambient_generic", radius=720, health=5))
        self.succeed("a.vmf", "--logic-out", "logic.json")
        settings = self.json("logic.json")["actors"][0]["settings"]
        self.assertAlmostEqual(settings["level"], 40 + 20 * math.log10(20), 3)
        self.assertEqual(settings["volume"], 0.5)


@needs(CORPUS)
class RealFiles(SoundTest):
    def test_every_wav_of_the_corpus_equals_that_of_sox(self):
        paths = sorted(CORPUS.glob("effects/**/*.wav"))
        self.assertIn(2, {path.read_bytes()[20] for path in paths}, "none is ADPCM")
        for path in paths:
            with self.subTest(path.name):
                self.assert_decodes_as_sox_does(path.read_bytes())
