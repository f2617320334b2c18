"""Damages the files that maps use, and checks what the converter makes of them."""
import random
import shutil
from pathlib import Path

from .mutation import MutantRunner, Mutator, overwritten, text_mutator
from .validator import breaches, findings

TEXT_SUFFIXES = {".txt", ".rad"}
NEW_FILES, NOTHING_NEW = "new files", "nothing new"


def asset_mutator(name: str, data: bytes) -> Mutator:
    """Counts and offsets crowd at a file's start. Fields of particles and sounds are not aligned."""
    if Path(name).suffix in TEXT_SUFFIXES:
        return text_mutator(data)
    ranges = [(0, min(length, len(data))) for length in (128, 512, 4096, len(data))]
    return lambda chance: overwritten(data, ranges + [(start := chance.randrange(4), len(data) - start)], chance)


class AssetMutationTest(MutantRunner):
    def survive(self, originals: dict[str, bytes], commands: list[str], seeds: range) -> None:
        """Writes the files into game/. For each seed, it damages one and runs one of the commands,
        in which @ stands for that folder. A command may fail; most work round a damaged asset."""
        for name, content in originals.items():
            self.write(f"game/{name}", content)
        lines = [command.replace("@", "../game").split() for command in commands]
        self.assertEqual({self.outcome_of(line) for line in lines} - {NOTHING_NEW}, {NEW_FILES})

        outcomes = set()
        for seed in seeds:
            chance = random.Random(seed)
            name, content = chance.choice(list(originals.items()))
            line = chance.choice(lines)
            self.write(f"game/{name}", content[:chance.randrange(len(content))] if seed % 10 == 0
                       else asset_mutator(name, content)(chance))
            with self.subTest(file=name, seed=seed, command=line):
                outcomes.add(self.outcome_of(line))
            self.write(f"game/{name}", content)
        self.assertEqual(findings(list(self.folder.glob("*.glb"))), {})
        self.assertTrue(outcomes - {NOTHING_NEW}, "no command reads the damaged files")

    def outcome_of(self, line: list[str]) -> str:
        """The error, or whether it wrote a file that no earlier run did. A new GLB is kept."""
        result, out = self.run_in_empty_folder(*line)
        if result.returncode != 0:
            self.assert_failed(result, r"\.\./game/|models/a\.mdl")
            self.assertEqual(list(out.iterdir()), [])
            return result.stderr
        self.assertEqual((result.stderr, list(out.glob(".*"))), ("", []))
        new = [file for file in out.rglob("*") if file.is_file() and self.is_new(file)]
        self.assertEqual(breaches(new), "")
        if out / "a.glb" in new:
            shutil.move(out / "a.glb", self.folder / f"{len(self.seen)}.glb")
        return NEW_FILES if new else NOTHING_NEW
