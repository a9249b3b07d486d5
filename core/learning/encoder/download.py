"""Downloads the pinned BERT from Hugging Face, or from the mirror that HF_ENDPOINT names.

huggingface_hub is not used because it starts a cancelled download again from nothing.
"""

import hashlib
import os
from collections.abc import Coroutine
from pathlib import Path
from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.progress import report, stage

REPOSITORY = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
_SECONDS_TO_WAIT = 30
_SECONDS_BETWEEN_REPORTS = 0.1


class PinnedFile(NamedTuple):
    """A file of the repository, as it is at the pinned revision."""

    name: str
    size: int
    sha256: str


FILES = (
    PinnedFile("config.json", 624, "88af762cfb15fa9ce183c84dcbfdc9d635196ba635dfe81f265fdd21d67f4c4c"),
    PinnedFile("vocab.txt", 109_540, "45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c"),
    PinnedFile(
        "model.safetensors", 411_553_788, "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3"
    ),
)


def endpoint(mirror: str = "") -> str:
    """The server's address: the mirror given, or that of HF_ENDPOINT, or Hugging Face's own."""
    address = (mirror.strip() or os.environ.get("HF_ENDPOINT") or "huggingface.co").rstrip("/")
    return address if "://" in address else f"https://{address}"


def megabytes() -> int:
    """The size of the download."""
    return round(sum(file.size for file in FILES) / 1e6)


def download(folder: Path, server: str) -> None:
    """Fetches what the folder still lacks of each file, and checks them all."""
    import asyncio

    folder.mkdir(parents=True, exist_ok=True)
    total, done = sum(file.size for file in FILES), 0
    for file in FILES:
        path = folder / file.name
        path.touch()
        if path.stat().st_size < file.size:
            with stage(done / total, (done + file.size) / total):
                asyncio.run(_with_reports(_fetch_rest(server, file, path), file, path))
        if sha256(path) != file.sha256:
            path.unlink()
            problem = tr(
                "{server} sent a wrong copy of {file}, which was deleted. Try again, or use another mirror.",
                server=server,
                file=file.name,
            )
            raise HualunError(problem)
        done += file.size


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


async def _with_reports(fetching: Coroutine[None, None, None], file: PinnedFile, path: Path) -> None:
    """Reports by the clock rather than by the block, so that a cancel also ends a stalled connection."""
    import asyncio

    task = asyncio.create_task(fetching)
    while not task.done():
        await asyncio.wait([task], timeout=_SECONDS_BETWEEN_REPORTS)
        report(path.stat().st_size / file.size)
    await task


async def _fetch_rest(server: str, file: PinnedFile, path: Path) -> None:
    import httpx2

    address = f"{server}/{REPOSITORY}/resolve/{REVISION}/{file.name}"
    size = path.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={size}-"} if size else {})
    try:
        async with (
            httpx2.AsyncClient(follow_redirects=True, timeout=_SECONDS_TO_WAIT) as client,
            client.stream("GET", address, headers=headers) as response,
        ):
            if response.is_error:
                raise _download_error(server, f"{response.status_code} {response.reason_phrase}")
            # A server that cannot resume sends the whole file.
            resumed = response.status_code == httpx2.codes.PARTIAL_CONTENT
            with path.open("ab" if resumed else "wb") as output:
                async for block in response.aiter_bytes():
                    output.write(block)
                    if output.tell() > file.size:
                        break
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise _download_error(server, str(error) or type(error).__name__) from error


def _download_error(server: str, cause: str) -> HualunError:
    return HualunError(
        tr(
            "The encoder could not be downloaded from {server}: {cause}. Try again to resume, use a mirror "
            "(HF_ENDPOINT), or install it from a folder.",
            server=server,
            cause=cause.rstrip("."),
        )
    )
