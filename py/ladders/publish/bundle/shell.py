"""The scripts, styles and fonts, bundled by esbuild."""

from ladders.publish.archives import Files, read_tree, under
from ladders.publish.bundle.checkout import ROOT, cached, read, run_script


def shell() -> Files:
    """assets/*; shell.json, which says what each is and was made from; the preview's fonts/*."""
    fonts = cached(
        "fonts", [read("scripts/fonts.mjs", "package-lock.json")], lambda: run_script("fonts")
    )
    inputs = read("scripts/bundle.mjs", "package-lock.json") | read_tree(ROOT / "site")
    made = cached("shell", [inputs, fonts.name], lambda: run_script("bundle", fonts=str(fonts)))
    return read_tree(made) | under("fonts", read_tree(fonts, "*.ttf"))
