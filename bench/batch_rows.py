"""What checkpoints and merges cost."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Iterator

from harness import MACHINES, PROGRAM, Argument, Row, Yardstick, best_of_three, median_ratio, run_once

LINE_GAME = MACHINES / "video-twenty.json"


def checkpoint_cost() -> float:
    """Saving every second, which is 30 times as often as the default."""
    command: list[Argument] = [PROGRAM, "simulate", LINE_GAME, "--json", "--threads", 1, "--rounds", "400M"]

    def saving() -> float:
        with tempfile.TemporaryDirectory() as folder:
            return run_once(*command, "--checkpoint", f"{folder}/saved", "--checkpoint-every", 1).wall_seconds

    return 100 * (median_ratio(saving, lambda: run_once(*command).wall_seconds) - 1)


def megabytes(rounds: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        machine = MACHINES / "red-white-blue.json"
        return run_once(PROGRAM, "simulate", machine, "--rounds", rounds, "--checkpoint", f"{folder}/saved").megabytes


def merge_seconds(parts: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{index}.part" for index in range(parts)]
        for index, path in enumerate(paths):
            shard = f"{index}/{parts}"
            run_once(PROGRAM, "simulate", LINE_GAME, "--rounds", "1G", "--shard", shard, "--json", "-o", path)
        return best_of_three(PROGRAM, "merge", "--json", *paths).wall_seconds


def rows(_: Yardstick) -> Iterator[Row]:
    yield Row("checkpoint every second, cost", "%", checkpoint_cost, at_most=2)
    for rounds in ("1e7", "1e10"):
        yield Row(f"checkpoint, memory at {rounds} rounds", "MB", partial(megabytes, rounds), at_most=100)
    yield Row("merge 1,000 parts", "s", partial(merge_seconds, 1000), at_most=5)
