"""The `--studio-*` form on a model with a skeleton and animations, against the peer."""
from __future__ import annotations

from .data_jobs import fastest_peer
from .measuring import CORPUS, Bench, Command, Goal, print_row, start_table

GAME = CORPUS / "motion/source"
MODEL = "models/andy/bartender/cat_bartender"
RECORDED_PEER_YARDSTICKS = 0.25


def run(bench: Bench) -> None:
    arguments: Command = [
        "--studio-mdl", GAME / f"{MODEL}.mdl", "--studio-vvd", GAME / f"{MODEL}.vvd",
        "--studio-vtx", GAME / f"{MODEL}.dx90.vtx", "--studio-source-path", f"{MODEL}.mdl",
        "--studio-out", "model.glb", "--studio-manifest", "model.json"]
    yardstick_ms = bench.median_ms(bench.yardstick(), bench.runs)
    # Measured as the peer is, in runs that follow one another.
    ms = bench.measure([bench.binary, *arguments], 2 * bench.runs + 1).ms
    peer = fastest_peer(bench, arguments)
    peer_ms = peer.ms if peer else RECORDED_PEER_YARDSTICKS * yardstick_ms
    start_table("The `--studio-*` form on", "ms", "Yardsticks", "Peer yardsticks")
    print_row("cat_bartender", ms, ms / yardstick_ms, peer_ms / yardstick_ms)
    bench.goals.append(Goal("`--studio-*`: times faster than the peer", peer_ms / ms, 5, is_least=True))
