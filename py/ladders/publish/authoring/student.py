"""The student edition, which poses the exercise and holds no answers.

What it may hold is listed, rather than what it may not, so a new module stays out by default.
"""

from fnmatch import fnmatchcase

from ladders.game.presets import PRESETS
from ladders.game.settings import Settings
from ladders.publish.authoring.edition import Edition, our_chapters, our_programs
from ladders.views.answer_key import built_in

FIGURES = ("play", "console", "hand-in")
NAMES = {"diagram", "figure", "game", "players", "question", "settings"}
"""What the tags in its chapters may use."""

_FILES = {
    "ladders/{}.py": "__init__ api browser errors words console/* formats/* game/*",
    "ladders/markov/{}.py": "__init__ arrays moves",
    "ladders/figures/{}.py": "__init__ console hand_in play student",
    "ladders/views/{}.py": (
        "__init__ bar fields figure pictures prose registry remarks standalone templating"
    ),
    "ladders/drawing/{}.py": "__init__ axis chart dial layout numbers shading shapes",
    "templates/figures/{}.html": "bar console hand-in play student",
    "templates/parts/{}.*": (
        "board chart controls figure lone-board marks palette rules shown standalone table unrolled"
    ),
    "templates/parts/marks/{}.css": "*",
    "site/{}.ts": "check resize student lazy/code-editor lazy/distribution runtime/worker",
}
_BUT_FOR = {"ladders/formats/chains.py"}
"""It gives a solved chain."""


def student_edition() -> Edition:
    return Edition(
        title="Two problems on a board game",
        description="How long does Chutes and Ladders take, and how quick could it be made?",
        settings=Settings(PRESETS["course"]),
        chapters=list(our_chapters("student").values()),
        programs=our_programs("student"),
        questions=built_in(),
        student=True,
    )


def may_hold(file: str) -> bool:
    """Whether a module, template or script, such as "ladders/game/board.py", goes to students."""
    patterns = (path.format(name) for path, names in _FILES.items() for name in names.split())
    return file not in _BUT_FOR and any(fnmatchcase(file, pattern) for pattern in patterns)
