"""Where the transformer's files are: in a folder that the user names, or in its hub's cache.

Only `download` uses the network, and nothing calls it until the user has agreed to the size.
"""

import os
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from tqdm import tqdm

from w2v_core.errors import Busy, InputError
from w2v_core.steps import Progress, Steps

NAME = "DistilBERT"
REPOSITORY = "distilbert/distilbert-base-uncased"
REVISION = "12040accade4e8a0f71eabdb258fecc2e7e948be"
TOKENIZER, WEIGHTS = FILES = "tokenizer.json", "model.safetensors"
MEGABYTES = 268
FOLDER_VARIABLE = "W2V_TRANSFORMER"
CREDIT = f"{NAME} is by Sanh, Debut, Chaumond and Wolf (2019), under the Apache 2.0 licence."


def folder() -> Path:
    """The folder that holds the files. If there is none, the error says how to get one."""
    if named := os.environ.get(FOLDER_VARIABLE):
        if missing := [name for name in FILES if not Path(named, name).is_file()]:
            raise InputError(
                f"The transformer's folder lacks {' and '.join(missing)}. "
                f"Copy {' and '.join(FILES)} of {REPOSITORY} into it."
            )
        return Path(named)
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(REPOSITORY, name, revision=REVISION) for name in FILES]
    if not all(isinstance(path, str) for path in paths):
        raise InputError(
            f"This needs the transformer {NAME}. Download it ({MEGABYTES} MB) with w2v transformer."
        )
    return Path(str(paths[0])).parent


def is_at_hand() -> bool:
    try:
        folder()
    except InputError:
        return False
    return True


def download() -> Steps[Path]:
    """Fetch the files into the hub's own cache, which other programs share."""
    from huggingface_hub import hf_hub_download

    received, is_abandoned = 0, False

    class Meter(tqdm):
        """The client reports to a progress bar, which is also the one place to stop it."""

        def __init__(self, **_: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal received
            if is_abandoned:
                raise CancelledError
            received += int(n or 0)

    def fetch() -> Path:
        options: dict[str, Any] = {"revision": REVISION, "token": False, "tqdm_class": Meter}
        paths = [hf_hub_download(REPOSITORY, name, **options) for name in FILES]
        return Path(paths[0]).parent

    thread = ThreadPoolExecutor(1)
    fetching = thread.submit(fetch)
    try:
        while not wait([fetching], timeout=0.02).done:
            label = f"Downloading {NAME}: {received / 1e6:.0f} of {MEGABYTES} MB"
            yield Progress(min(received / 1e6 / MEGABYTES, 1), label, waiting_for=fetching)
    finally:
        is_abandoned = True
        thread.shutdown(wait=False)
    if error := fetching.exception():
        raise Busy(
            f"Could not download {NAME} from Hugging Face ({type(error).__name__}). Check that "
            f"you are online and that the disk has {MEGABYTES} MB free, and try again."
        ) from error
    return fetching.result()
