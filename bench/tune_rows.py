"""How long tune and bankroll take, on all cores. A target that is not met is an error."""

from functools import partial
from pathlib import Path
from typing import Iterator

from harness import CASES, MACHINES, PROGRAM, SHARED, Row, Yardstick, best_of_three, run_once

ATKINS = CASES / "atkins-diet.json"


def tune_seconds(machine: Path, *flags: str) -> float:
    return run_once(PROGRAM, "tune", machine, *flags).wall_seconds


def slowest_target(machine: Path) -> float:
    return max(tune_seconds(machine, "--rtp", f"{target}%") for target in range(85, 99))


def atkins_with_holds() -> float:
    """The hit frequency stays within one point, and the odds of the free spins within 10%."""
    figures = run_once(PROGRAM, "analyze", ATKINS, "--json").json()
    hits, odds = figures["hit_frequency"], 1 / figures["modes"][1]["entry_probability"]
    holds = [f"--hit-frequency={hits - 0.01}..{hits + 0.01}", f"--entry-odds=free={0.9 * odds}..{1.1 * odds}"]
    return tune_seconds(ATKINS, "--rtp", "94%", *holds)


def family_in_yardsticks(yardstick: Yardstick) -> float:
    """On one thread."""
    faults = SHARED / "faults"
    brief = ["--targets", str(faults / "family-targets.csv"), "--threads", "1"]
    brief += ["--vary", "modes.free.multiplier", "--vary", "modes.bought.multiplier"]
    return best_of_three(PROGRAM, "tune", faults / "family-start.json", *brief).cpu_seconds / yardstick.seconds()


def bankroll_seconds() -> float:
    return run_once(PROGRAM, "bankroll", ATKINS, "--credits", 2000, "--rounds", 1000).wall_seconds


def rows(yardstick: Yardstick) -> Iterator[Row]:
    if yardstick.is_present:
        yield Row("tune a family to 18 targets", "T", partial(family_in_yardsticks, yardstick), at_most=120)
    for machine in (MACHINES / "red-white-blue.json", ATKINS):
        if machine.exists():
            yield Row(f"tune {machine.stem}, slowest of 85% to 98%", "s", partial(slowest_target, machine), at_most=5)
    for name in ("ways-243", "anywhere-6x5"):
        yield Row(f"tune {name} to 92%", "s", partial(tune_seconds, MACHINES / f"{name}.json", "--rtp", "92%"))
    if ATKINS.exists():
        yield Row("tune atkins-diet to 94%, hits and odds held", "s", atkins_with_holds, at_most=30)
        yield Row("bankroll atkins-diet, 100 bets over 1,000 rounds", "s", bankroll_seconds, at_most=1.5)
