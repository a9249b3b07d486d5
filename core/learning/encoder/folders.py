"""Where the encoder and its cache are kept. Both belong to the user, not to a project."""

import os
from pathlib import Path

VARIABLE = "HUALUN_ENCODER_HOME"
"""Names a folder for both, in place of the system's usual ones."""


def model_folder() -> Path:
    from platformdirs import user_data_path

    home = os.environ.get(VARIABLE)
    return Path(home, "model") if home else user_data_path("hualun", appauthor=False) / "encoder"


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    home = os.environ.get(VARIABLE)
    return Path(home, "cache") if home else user_cache_path("hualun", appauthor=False) / "encoder"
