"""Prints how many epochs a second MLflow's client logs to SQLite, at six metrics in one call an epoch."""

import importlib
import os
import random
import tempfile
import time

EPOCHS = 500
WARM_UP_EPOCHS = 50
METRICS = ("train_loss", "train_accuracy", "test_loss", "test_accuracy", "train_seconds", "evaluation_seconds")


def main() -> None:
    os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
    os.environ["MLFLOW_LOGGING_LEVEL"] = "ERROR"
    # MLflow reads those settings as it is imported.
    mlflow = importlib.import_module("mlflow")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        mlflow.set_tracking_uri(f"sqlite:///{folder}/mlflow.db")
        with mlflow.start_run():

            def log(epochs: range) -> float:
                start = time.perf_counter()
                for epoch in epochs:
                    mlflow.log_metrics({name: random.random() for name in METRICS}, step=epoch)
                return len(epochs) / (time.perf_counter() - start)

            log(range(WARM_UP_EPOCHS))
            print(log(range(WARM_UP_EPOCHS, WARM_UP_EPOCHS + EPOCHS)))


if __name__ == "__main__":
    main()
