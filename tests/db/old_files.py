"""Files as Hualun 0.1.0 wrote them. format_1/make.py tells what is in each."""

import lzma
from pathlib import Path


def unpack(name, path):
    """Writes project, project-wal, merged or out to this path."""
    path.write_bytes(lzma.decompress((Path(__file__).parent / "format_1" / f"{name}.xz").read_bytes()))
    return path
