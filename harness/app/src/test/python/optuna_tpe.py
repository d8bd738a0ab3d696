"""Optuna's TPE on the unit cube, driven line by line, so that one set of test functions serves both samplers.

study DIMENSIONS SEED MULTIVARIATE    starts afresh
ask                                   prints a point
tell VALUE                            gives the value of the oldest point that has none
"""

import sys
import warnings

import optuna


def main() -> None:
    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study()
    dimensions = 0
    pending: list[optuna.Trial] = []
    for line in sys.stdin:
        command, *words = line.split()
        if command == "study":
            dimensions = int(words[0])
            tuned = words[2] == "true"
            sampler = optuna.samplers.TPESampler(seed=int(words[1]), multivariate=tuned, constant_liar=tuned)
            study = optuna.create_study(sampler=sampler)
            pending.clear()
        elif command == "ask":
            pending.append(study.ask())
            print(*(pending[-1].suggest_float(f"x{d}", 0, 1) for d in range(dimensions)), flush=True)
        else:
            study.tell(pending.pop(0), float(words[0]))


if __name__ == "__main__":
    main()
