"""The demo map and the corpus maps, as convert_corpus.py leaves them beside the binary."""
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .converter import read_json
from .places import BINARY, HAS_CORPUS, SOURCE_CORPUS

MAPS = SOURCE_CORPUS / "maps"
WORK = BINARY.parent / "e2e"


@dataclass(frozen=True)
class CorpusMap:
    name: str

    @property
    def packed(self) -> Path:
        return MAPS / f"{self.name}.bsp.bz2"

    @property
    def bsp(self) -> Path:
        return WORK / "maps" / f"{self.name}.bsp"

    @property
    def results(self) -> Path:
        """What EVERY_OUTPUT wrote, with no game mounted, and statistics.json for stdout."""
        return WORK / "results" / self.name

    @property
    def glb(self) -> Path:
        return self.results / "map.glb"

    def sidecar(self, kind: str) -> Any:
        return read_json(self.results / f"map.{kind}.json")


DEMO_MAP = CorpusMap("demo")


def corpus_maps() -> list[CorpusMap]:
    if not HAS_CORPUS:
        return []
    maps = [CorpusMap(path.name.removesuffix(".bsp.bz2")) for path in sorted(MAPS.glob("*.bsp.bz2"))]
    assert maps, f"{MAPS} holds no map"
    return maps


def all_maps() -> list[CorpusMap]:
    """The demo map is tested even beside the corpus, so that a run without the corpus keeps working."""
    return [DEMO_MAP, *corpus_maps()]
