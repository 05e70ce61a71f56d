"""The scripts, styles and fonts, bundled by esbuild."""

from ladders.publish.archives import Files, read_tree
from ladders.publish.bundle.checkout import ROOT, cached, read, run_script


def shell() -> Files:
    """assets/*, and shell.json, which says what each is and which npm packages went into them."""
    fonts = cached(
        "fonts", [read("scripts/fonts.mjs", "package-lock.json")], lambda: run_script("fonts")
    )
    inputs = read("scripts/bundle.mjs", "package-lock.json") | read_tree(ROOT / "site")
    return read_tree(
        cached("shell", [inputs, fonts.name], lambda: run_script("bundle", fonts=str(fonts)))
    )
