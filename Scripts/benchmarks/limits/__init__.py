"""Every limit that the docs state, tried on the real executable: what it says, how soon, and in how much memory.

LIMITS is a regular expression that picks trials by name. The input of one that fails stays in FOLDER/limits.
"""

import os
import re
import shutil

from ..common import Bench, check
from . import books, highlights, lists, media, requests, services, sharing, typing_in
from .standin import standing_in
from .trial import Outcome, Scene, Trial

SECONDS: float = 2
MEBIBYTES: float = 1024
TRIALS: list[Trial] = [
    trial for part in (lists, highlights, books, media, typing_in, services, requests, sharing) for trial in part.TRIALS
]


def faults(trial: Trial, outcome: Outcome) -> list[str]:
    is_right = re.search(trial.words, " ".join(outcome.output.split())) is not None
    found = {
        "crash": outcome.has_crashed,
        "wrong answer": not is_right and not outcome.has_crashed,
        "slow": outcome.seconds > SECONDS and not trial.is_within,
        "greedy": outcome.mebibytes > MEBIBYTES,
    }
    return [name for name, is_found in found.items() if is_found]


def run(bench: Bench) -> None:
    chosen = [trial for trial in TRIALS if re.search(os.environ.get("LIMITS", ""), trial.name)]
    check(bool(chosen), "LIMITS matches the name of a trial")
    bench.fresh("limits")
    print(f"\n{'Limits':<58}{'seconds':>8}{'CPU':>7}{'MiB':>6}  verdict")
    with standing_in() as stand_in:
        for trial in chosen:
            folder = bench.fresh("limits/" + "-".join(re.findall(r"\w+", trial.name.replace(",", "").lower())))
            outcome = trial.act(Scene(bench, folder, stand_in))
            found = faults(trial, outcome)
            figures = f"{outcome.seconds:>8.2f}{outcome.cpu_seconds:>7.2f}{outcome.mebibytes:>6.0f}"
            print(f"{trial.name:<58}{figures}  {', '.join(found) or 'ok'}", flush=True)
            if {"crash", "wrong answer"} & set(found):
                print(f"    expected {trial.words!r}, and got {outcome.output[:400]!r}")
            bench.require(not found, trial.name)
            if not found:
                shutil.rmtree(folder)
