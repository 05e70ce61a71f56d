"""Put a new site in the place of the old, without ever deleting somebody else's work."""

import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from ladders.errors import GameError
from ladders.publish.archives import digest, read_tree, read_zip, write_zip

INVENTORY = "built-files.txt"
_HEADING = "# `ladders build` made these files, and replaces them when it runs again."
_DROPPINGS = {".DS_Store", "Thumbs.db", "desktop.ini"}


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """An empty folder to build in, which becomes `out` only if the build succeeds."""
    out = out.resolve()
    try:
        _check_is_ours(out)
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as scratch:
            staging = Path(scratch, "new")
            staging.mkdir()
            yield staging
            lines = (f"{name}\t{digest(content)}" for name, content in read_tree(staging).items())
            inventory = "\n".join([_HEADING, *lines, ""])
            (staging / INVENTORY).write_text(inventory, encoding="utf-8", newline="\n")
            _check_is_ours(out)
            _swap(staging, out, Path(scratch, "old"))
    except OSError as error:
        where = error.filename or out
        raise GameError(f"Could not build the site: {where}: {error.strerror}.") from error


def zip_site(site: Path) -> Path:
    """Write the site as one archive beside its folder, with index.html at the top."""
    site = site.resolve()
    archive = site.with_name(f"{site.name}.zip")
    try:
        if archive.exists():
            if not (zipfile.is_zipfile(archive) and zipfile.Path(archive, INVENTORY).exists()):
                raise GameError(f"{archive} exists, and no build made it. Move it first.")
            files = read_zip(archive)
            _check_is_as_built(archive, files, files.__getitem__)
        write_zip(archive, read_tree(site))
    except zipfile.BadZipFile:
        raise GameError(f"{archive} is damaged. Move or delete it.") from None
    except OSError as error:
        raise GameError(f"Could not write {archive}: {error.strerror}.") from error
    return archive


def _check_is_ours(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise GameError(f"{out} is a file. Choose a folder for the site.")
    if out == Path.cwd().resolve():
        raise GameError(
            f"{out} is the current folder, which a build would replace. Choose another."
        )
    inventory = out / INVENTORY
    if inventory.is_file() and inventory.read_bytes().startswith(_HEADING.encode()):
        paths = (path for path in out.rglob("*") if path.is_symlink() or not path.is_dir())
        names = (path.relative_to(out).as_posix() for path in paths)
        _check_is_as_built(out, names, lambda name: (out / name).read_bytes())
    elif any(path.name not in _DROPPINGS for path in out.iterdir()):
        raise GameError(f"{out} holds files that no build made. Choose a new or empty folder.")


def _check_is_as_built(place: Path, names: Iterable[str], read: Callable[[str], bytes]) -> None:
    """Refuse a site with a file added or edited. The first release listed names without digests."""
    lines = read(INVENTORY).decode(errors="replace").splitlines()
    built = {name: mark for name, _, mark in (line.partition("\t") for line in lines[1:])}
    for name in sorted(set(names) - {INVENTORY}):
        if name not in built and PurePath(name).name not in _DROPPINGS:
            raise GameError(
                f"{place} holds {name}, which no build made and a new one would delete. "
                "Move it, or build elsewhere."
            )
        if built.get(name) and built[name] != digest(read(name)):
            raise GameError(
                f"{name} in {place} was edited, and a new build would undo that. "
                "Move or delete it, or build elsewhere."
            )


def _swap(new: Path, out: Path, old: Path) -> None:
    if out.exists():
        out.rename(old)
    try:
        new.rename(out)
    except OSError:
        if old.exists():
            old.rename(out)
        raise
