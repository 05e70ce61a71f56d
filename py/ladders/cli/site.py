"""`ladders build` and `ladders serve`: the essay as a folder of static files."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ladders.cli.output import err, out, say_warning
from ladders.errors import GameError, whole_number

if TYPE_CHECKING:
    from ladders.publish.site.server import LoopbackServer

USUAL_PORT = 8000

Folder = Annotated[Path, Option("--out", metavar="DIR", help="The site's folder.")]


def build(
    folder: Folder = Path("dist"),
    config: Annotated[
        Path | None, Option(metavar="FILE", help="A course's own edition, in TOML.")
    ] = None,
    zipped: Annotated[bool, Option("--zip", help="Also write DIR.zip, to upload.")] = False,
) -> None:
    """Write the essay as a static site."""
    # The other commands should not wait for these imports.
    from ladders.publish.site.build import build_site
    from ladders.publish.site.output import zip_site

    with err.status("Building the essay…"):
        edition = build_site(folder, config)
    for warning in edition.warnings:
        say_warning(warning)
    out.print(f"Built the site in {folder}", soft_wrap=True)
    if zipped:
        archive = zip_site(folder)
        out.print(f"Wrote {archive} ({archive.stat().st_size / 1e6:.1f} MB)", soft_wrap=True)


def serve(
    port: Annotated[
        int | None, Option(metavar="N", help=f"By default {USUAL_PORT}, or any if that is taken.")
    ] = None,
    folder: Folder = Path("dist"),
) -> None:
    """Show the built site on this computer. If there is none, build it first."""
    with _listen(folder, port) as server, suppress(KeyboardInterrupt):
        if not (folder / "index.html").is_file():
            build(folder)
        out.print(f"The essay is at {server.url} (Ctrl-C stops it)", soft_wrap=True)
        server.serve_forever()


def _listen(folder: Path, port: int | None) -> "LoopbackServer":
    from ladders.publish.site.server import site_server

    if port is None:
        with suppress(OSError):
            return site_server(folder, USUAL_PORT)
    try:
        return site_server(folder, whole_number(port or 0, "The port", 0, 65_535))
    except OSError as error:
        raise GameError(f"Port {port} cannot be used: {error.strerror}. Choose another.") from error
