"""Sets of files: reading and writing them, packing them, and naming them by content."""

import hashlib
import io
import sys
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from ladders.publish.saving import save

Files = dict[str, bytes]
"""Contents by relative path, written with forward slashes."""


def read_tree(folder: Path, pattern: str = "*") -> Files:
    """Without the caches that tools leave, which hold paths of the machine."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob(pattern)) if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parent.parts)
    }


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    save(path, zipped(files))


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes, because no entry carries today's date."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()


def inside(folder: str, files: Mapping[str, bytes]) -> Files:
    """The files under `folder`, named from there."""
    prefix = folder + "/"
    return {n.removeprefix(prefix): content for n, content in files.items() if n.startswith(prefix)}


def under(folder: str, files: Mapping[str, bytes]) -> Files:
    """The same files, moved into `folder`."""
    return {f"{folder}/{name}": content for name, content in files.items()}


def pack(files: Mapping[str, bytes], effort: int = 19) -> bytes:
    """A tar compressed with Zstandard, so that it is small whether or not its host compresses."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    if sys.version_info >= (3, 14):  # As in the browser, which has no zstandard.
        from compression.zstd import CompressionParameter as Option
        from compression.zstd import compress

        options = {Option.compression_level: effort, Option.checksum_flag: 1}
        return compress(buffer.getvalue(), options=options)
    import zstandard

    return zstandard.ZstdCompressor(effort, write_checksum=True).compress(buffer.getvalue())


def digest(*parts: bytes | str | Mapping[str, bytes]) -> str:
    """A short name that changes whenever one of the parts does."""
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            part = "".join(digest(name, content) for name, content in sorted(part.items()))
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:12]
