"""How games with logic compare with simulators that were coded by hand for each."""

import statistics
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Iterator

from harness import MODERN, PROGRAM, Row, Yardstick, best_of_three, built, rounds_a_second, run_once

GAMES = ("angler", "frames", "heist", "herd", "orbs", "spots", "three-doors", "top-reel", "walking-wilds")
BOUGHT = ("angler", "heist", "orbs", "spots", "top-reel")


def baseline_rate(game: str, *bet: str) -> float:
    command = [built(MODERN / f"{game}.cpp"), MODERN / f"{game}.json"]
    rounds = 10_000
    while run_once(*command, rounds, *bet).cpu_seconds < 0.3:
        rounds *= 3
    return rounds / best_of_three(*command, rounds, *bet).cpu_seconds


@cache
def ratio(game: str, *bet: str) -> float:
    flags = ("--bet", *bet) if bet else ()
    return rounds_a_second(MODERN / f"{game}.json", *flags) / baseline_rate(game, *bet)


def mean_ratio(games: tuple[str, ...], *bet: str) -> float:
    return statistics.geometric_mean(ratio(game, *bet) for game in games)


def avx2_ratio(game: str) -> float:
    return rounds_a_second(MODERN / f"{game}.json", "--kernel", "avx2") / baseline_rate(game)


def log_cost(game: str) -> float:
    """Of logging the wins of 250 bets or more, as a multiple of the run alone."""
    run = (PROGRAM, "simulate", MODERN / f"{game}.json", "--threads", "1", "--rounds", "10M")
    with tempfile.TemporaryDirectory() as folder:
        logged = run_once(*run, "--log", Path(folder) / "log.csv", "--min-win", 5000)
    return logged.cpu_seconds / best_of_three(*run).cpu_seconds


def far_round_seconds(game: str) -> float:
    return best_of_three(PROGRAM, "spin", MODERN / f"{game}.json", "--seed", 1, "--round", 10**9).cpu_seconds


def rows(yardstick: Yardstick) -> Iterator[Row]:
    if not yardstick.is_present:
        return
    for game in GAMES:
        yield Row(f"logic {game}", "x baseline", partial(ratio, game), at_least=2)
    yield Row("logic, geometric mean", "x baseline", partial(mean_ratio, GAMES), at_least=4)
    for game in BOUGHT:
        yield Row(f"logic {game}, bought", "x baseline", partial(ratio, game, "buy"), at_least=1)
    yield Row("logic, bought, geometric mean", "x baseline", partial(mean_ratio, BOUGHT, "buy"), at_least=1.5)
    for game in GAMES:
        yield Row(f"logic {game}, avx2", "x baseline", partial(avx2_ratio, game))
    for game in ("orbs", "frames"):
        yield Row(f"logic {game}, cost of a log of large wins", "x", partial(log_cost, game))
        yield Row(f"logic {game}, spin at round 10^9", "s", partial(far_round_seconds, game))
