"""Our own modules and templates, as the browser gets them."""

from functools import partial

import jinja2

from ladders.errors import GameError
from ladders.page.templating import COMPILED, TEMPLATES, environment
from ladders.publish.archives import Files, read_tree, under
from ladders.publish.bundle.bytecode import compiled
from ladders.publish.bundle.checkout import ROOT, cached, read

_STAY_BEHIND = (
    "ladders/cli/",
    "ladders/publish/bundle/",
    *(
        f"ladders/publish/site/{name}"
        for name in ("assets", "build", "output", "preview", "server")
    ),
)
_FOR_MARKING = (
    "ladders/teach/",
    "ladders/homework/",
    "ladders/publish/",
    "ladders/questions/judging.py",
    "ladders/formats/workbook",
    "ladders/questions/versions.py",
)
_TEMPLATE_FOLDERS = ("figures", "parts")


def is_for_marking(name: str) -> bool:
    """Whether only teach.html gets this module or template."""
    return name.startswith(_FOR_MARKING)


def sources() -> Files:
    files = under("ladders", read_tree(ROOT / "py/ladders", "*.py"))
    return {name: source for name, source in files.items() if not name.startswith(_STAY_BEHIND)}


def bytecode() -> Files:
    """Each module and template compiled, at NAME/PATH, where PATH is its place in the browser."""
    modules = {(name, f"site-packages/{name}"): source for name, source in sources().items()}
    for folder in _TEMPLATE_FOLDERS:
        for name, text in under(folder, read_tree(TEMPLATES / folder)).items():
            module = jinja2.ModuleLoader.get_module_filename(name)
            path = f"site-packages/ladders/{COMPILED.name}/{module}"
            modules[f"templates/{name}", path] = _as_python(name, text)
    code = compiled({path: source for (_, path), source in modules.items()})
    return {f"{name}/{path}c": code[path] for name, path in modules}


def _as_python(name: str, text: bytes) -> bytes:
    recipe = read("py/ladders/page/templating.py", "site/runtime/requirements.txt")
    folder = cached("templates", [name, text, recipe], partial(_translate, name, text))
    return (folder / "py").read_bytes()


def _translate(name: str, text: bytes) -> Files:
    try:
        module = environment().compile(text.decode(), name, name, raw=True, defer_init=True)
    except jinja2.TemplateSyntaxError as error:
        raise GameError(f"templates/{name}, line {error.lineno}: {error.message}") from error
    return {"py": module.encode()}
