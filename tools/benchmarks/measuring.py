"""Runs and times programs, and prints the results as Markdown tables."""
from __future__ import annotations

import bz2
import os
import re
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ.get("BSP_TO_GLB_CORPUS", ROOT.parent / "shared/corpus")).resolve()
YARDSTICK_MAP = "pl_rainbowride_b7e"

Command = list[str | Path]
Cell = str | float | None


@dataclass(frozen=True)
class Measure:
    ms: float
    peak_mib: float
    output_mb: float


class Refused(Exception):
    """A program ended with a failure."""


def corpus_maps() -> list[str]:
    return sorted(path.name.removesuffix(".bsp.bz2") for path in (CORPUS / "source/maps").glob("*.bsp.bz2"))


def packed(name: str) -> Path:
    return CORPUS / f"source/maps/{name}.bsp.bz2"


def cell_text(cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    decimals = 0 if isinstance(cell, int) or cell >= 100 else 1 if cell >= 3 else 2
    return f"{cell:,.{decimals}f}"


def print_row(*cells: Cell) -> None:
    print("|", " | ".join(map(cell_text, cells)), "|", flush=True)


def start_table(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))


@dataclass(frozen=True)
class Goal:
    subject: str
    measured: float
    bound: float
    is_least: bool = False

    def print_row(self) -> None:
        is_met = self.measured >= self.bound if self.is_least else self.measured <= self.bound
        bound = f"{'at least' if self.is_least else 'at most'} {self.bound:,g}"
        print_row(self.subject, self.measured, bound, "yes" if is_met else "**no**")


@dataclass
class Bench:
    binary: Path
    peers: list[Path]
    maps: list[str]
    runs: int
    scratch: Path
    goals: list[Goal] = field(default_factory=list)

    @property
    def output(self) -> Path:
        """The folder in which commands run."""
        return self.scratch / "out"

    @property
    def long_runs(self) -> int:
        """For commands that take a good part of a second, or more."""
        return min(self.runs, 3)

    def unpacked(self, name: str) -> Path:
        path = self.scratch / f"{name}.bsp"
        if not path.exists():
            path.write_bytes(bz2.decompress(packed(name).read_bytes()))
        return path

    def empty_output(self) -> None:
        shutil.rmtree(self.output, ignore_errors=True)
        self.output.mkdir()

    def output_mb(self) -> float:
        return sum(file.stat().st_size for file in self.output.rglob("*") if file.is_file()) / 1e6

    def run_once(self, command: Command, keep: bool = False) -> float:
        """Into an empty folder, or with `keep` that of the run before. Returns milliseconds."""
        if not keep:
            self.empty_output()
        start = time.perf_counter()
        result = subprocess.run(command, cwd=self.output, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                check=False)
        elapsed = time.perf_counter() - start
        if result.returncode != 0:
            raise Refused(result.stderr.decode(errors="replace").strip())
        return 1000 * elapsed

    def measure_once(self, command: Command, keep: bool = False) -> Measure:
        # A child's peak starts at its parent's size, so it is started by GNU time, which is tiny.
        report = self.scratch / "peak"
        ms = self.run_once(["time", "--format=%M", f"--output={report}", *command], keep)
        return Measure(ms, int(report.read_text()) / 1024, self.output_mb())

    def measure(self, command: Command, runs: int | None = None) -> Measure:
        warm_up = self.measure_once(command)
        return Measure(self.median_ms(command, runs or self.runs), warm_up.peak_mib, warm_up.output_mb)

    def median_ms(self, command: Command, runs: int) -> float:
        return statistics.median(self.run_once(command) for _ in range(runs))

    def medians_in_turn(self, commands: list[Command], runs: int) -> list[float]:
        """The commands take turns, so that a change in the machine's speed falls on all alike."""
        rounds = [[self.run_once(command) for command in commands] for _ in range(runs)]
        return [statistics.median(times) for times in zip(*rounds)]

    def yardstick(self) -> Command:
        return ["gzip", "-1", "-c", self.unpacked(YARDSTICK_MAP)]

    def peak_unmapped_mib(self, command: Command) -> float:
        """Memory that no file backs. Linux keeps no peak of that, so it is read every 2 ms."""
        self.empty_output()
        peak_kib = 0
        with subprocess.Popen(command, cwd=self.output, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                if found := re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                    peak_kib = max(peak_kib, int(found[1]))
                time.sleep(0.002)
        if process.returncode != 0:
            self.run_once(command)  # for its message
        return peak_kib / 1024
