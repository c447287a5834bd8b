"""Fetch a file once, check it against its checksum, and keep it in the user's cache folder."""

from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from w2v_core.errors import Busy
from w2v_core.steps import Progress, Steps

PATIENCE_SECONDS = 15


@dataclass
class _Meter:
    """What pooch takes for a progress bar. It is also the one place where we can stop pooch."""

    total: int = 0
    done: int = 0
    abandoned: bool = False

    def update(self, size: int) -> None:
        if self.abandoned:
            raise CancelledError
        self.done += size

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        pass


def cached(name: str) -> Path:
    """Where a downloaded file is kept."""
    import pooch

    return pooch.os_cache("word2vec-playground") / name


def download(url: str, checksum: str) -> Steps[Path]:
    """The cached copy of a file. A stopped or damaged download leaves nothing behind."""
    import pooch
    from requests import RequestException

    address = urlsplit(url)
    name, folder = Path(address.path).name, cached("")
    meter = _Meter()
    downloader = pooch.HTTPDownloader(meter, chunk_size=1 << 16, timeout=PATIENCE_SECONDS)
    pooch.get_logger().setLevel("WARNING")

    # pooch blocks until it is done, so it gets a thread and this one reports on it.
    thread = ThreadPoolExecutor(1)
    fetching = thread.submit(pooch.retrieve, url, checksum, name, folder, downloader=downloader)
    try:
        while not wait([fetching], timeout=0.02).done:
            share = min(meter.done / meter.total, 1.0) if meter.total else 0.0
            yield Progress(share, f"Downloading {name}: {meter.done / 1e6:.0f} MB")
    finally:
        meter.abandoned = True
        thread.shutdown(wait=False)

    try:
        return Path(fetching.result())
    except RequestException as error:
        raise Busy(
            f"Could not download {name} from {address.hostname}; you may be offline. "
            "Connect and try again, or choose another corpus."
        ) from error
    except OSError as error:
        raise Busy(
            f"Could not save {name} in {folder}, which is full or read-only. "
            "Make room there or allow writing, or choose another corpus."
        ) from error
    except ValueError as error:
        raise Busy(
            f"The download of {name} does not match its checksum and was discarded. Try again."
        ) from error
