"""Loose asset files: those of our fixtures, and those of the corpus where it is present."""
import subprocess
from pathlib import Path

from .bsp import Bsp
from .places import BINARY, DEMO, HAS_CORPUS, SOURCE_CORPUS


def corpus_files(pattern):
    """The files of the Source corpus that match the pattern, or none if there is no corpus."""
    files = sorted(SOURCE_CORPUS.glob(pattern))
    assert files or not HAS_CORPUS, f"{SOURCE_CORPUS} holds no {pattern}"
    return files


def demo_files(folder, extension):
    """Unpacks the demo map's files with this extension into the folder, and returns their paths."""
    files = []
    for name, content in Bsp(DEMO).packed_files().items():
        if name.endswith(extension):
            files.append(folder / Path(name).name)
            files[-1].write_bytes(content)
    assert files, f"the demo map packs no {extension} file"
    return files


def physics_files(folder, corpus_pattern):
    """The demo map packs no .phy file, so ours are the fuzzer's seeds, which this writes into the folder."""
    subprocess.run([BINARY.with_name("make-seeds"), folder / "seeds"], check=True)
    return [folder / "seeds/phy/wide", folder / "seeds/phy/legacy", *corpus_files(corpus_pattern)]
