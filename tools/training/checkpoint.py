"""Training saved between rounds, so that it can stop and carry on to the very same result."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from tools.training.learning import Model


def save(path: Path, model: Model, seed: int, rounds: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renaming last means that an interruption never leaves half a checkpoint.
    partial = path.with_suffix(".partial.npz")
    np.savez(partial, weights=model.weights, errors=model.errors, seed=seed, rounds=rounds)
    partial.replace(path)


def restore(path: Path, seed: int) -> tuple[Model, int]:
    """The model and its finished rounds; an untrained one if there is no checkpoint."""
    if not path.exists():
        return Model.untrained(), 0
    with np.load(path) as saved:
        if saved["seed"] != seed:
            raise ValueError(f"{path} was trained with seed {saved['seed']}, not {seed}")
        return Model(saved["weights"], saved["errors"]), int(saved["rounds"])
