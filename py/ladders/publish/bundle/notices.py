"""The licences of everything that a built site contains."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution

from ladders.publish.archives import read_tree, read_zip
from ladders.publish.bundle.checkout import ROOT
from ladders.publish.bundle.wheels import UNWHEELED, download_wheels

Notice = tuple[str, str]
_LICENCE = re.compile(r"(^|/)(licen[cs]es/(?!.*\.py$)|licen[cs]e[^/]*$)", re.IGNORECASE)
# These reach the bundle already cut down by scripts/fonts.mjs.
_CUT_FONTS = ["node_modules/@fontsource/stix-two-math"]


def notices(npm_packages: list[str]) -> str:
    parts = [
        ("Chutes and Ladders", (ROOT / "LICENSE").read_text(encoding="utf-8")),
        *_engine(),
        *_wheels(),
        *(_npm_package(folder) for folder in sorted({*npm_packages, *_CUT_FONTS})),
    ]
    rule = "=" * 80
    sections = (f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in parts)
    return "\n".join(["This site contains the following works, under these terms.\n", *sections])


def _engine() -> Iterator[Notice]:
    """Pyodide's npm package carries no licence texts, so the checkout keeps them."""
    for name, text in read_tree(ROOT / "site/runtime/licences").items():
        yield name.removesuffix(".txt"), text.decode()


def _wheels() -> Iterator[Notice]:
    for wheel in download_wheels():
        release = " ".join(wheel.name.split("-")[:2])
        for name, text in read_zip(wheel).items():
            if _LICENCE.search(name):
                yield f"{release}: {name.split('/licenses/')[-1]}", text.decode()
    for name in UNWHEELED:
        installed = distribution(name)
        for file in installed.files or []:
            if _LICENCE.search(file.as_posix()):
                yield f"{name} {installed.version}", file.read_text()


def _npm_package(folder: str) -> Notice:
    about = json.loads((ROOT / folder / "package.json").read_bytes())
    paths = sorted(path for path in (ROOT / folder).iterdir() if _LICENCE.match(path.name))
    texts = [path.read_text(encoding="utf-8") for path in paths]
    terms = f"Licence: {about['license']}. Source: {about.get('homepage', 'the npm registry')}"
    return f"{about['name']} {about['version']}", "\n\n".join([terms, *texts])
