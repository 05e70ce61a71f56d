"""The student edition, which poses the exercise and holds no answers.

What it may hold is listed, rather than what it may not, so a new module stays out by default.
"""

from fnmatch import fnmatchcase

from ladders.game.presets import PRESETS
from ladders.game.settings import Settings
from ladders.publish.authoring.edition import (
    STUDENT_DESCRIPTION,
    STUDENT_TITLE,
    Edition,
    our_chapters,
    our_programs,
)
from ladders.questions.key import built_in

FIGURES = ("play", "console", "hand-in")
NAMES = {
    *("control", "diagram", "figure", "game", "inline_stepper", "load", "players", "plot"),
    *("question", "settings"),
}
"""What the tags in its chapters may use."""

_FILES = {
    "ladders/{}.py": "__init__ api book browser errors notebook pictured words",
    "ladders/{}/*": "console game page",
    "ladders/formats/{}.py": "__init__ boards/* hand_in numbers sheets text",
    "ladders/markov/{}.py": "__init__ arrays chances moves",
    "ladders/figures/{}.py": "__init__ bar console hand_in play student",
    "ladders/figures/shared/{}.py": "__init__ chain_diagram typed_matrix",
    "ladders/prose/{}.py": "__init__ integers models passages values",
    "ladders/questions/{}.py": "__init__ question remarks tables",
    "ladders/drawing/{}.py": "__init__ axis chart diagram/* dial layout numbers shading shapes",
    "templates/figures/{}.html": "bar console hand-in play student",
    "templates/parts/{}.*": (
        "board chart controls diagram figure inline lone-board lone-diagram marks palette rules "
        "shown standalone table unrolled"
    ),
    "templates/parts/marks/{}.css": "*",
    "site/{}.ts": "check resize student lazy/code-editor lazy/distribution runtime/worker",
}


def student_edition() -> Edition:
    return Edition(
        title=STUDENT_TITLE,
        description=STUDENT_DESCRIPTION,
        settings=Settings(PRESETS["course"]),
        chapters=list(our_chapters("student").values()),
        programs=our_programs("student"),
        questions=built_in(),
        student=True,
    )


def may_hold(file: str) -> bool:
    """Whether a module, template or script, such as "ladders/game/board.py", goes to students."""
    patterns = (path.format(name) for path, names in _FILES.items() for name in names.split())
    return any(fnmatchcase(file, pattern) for pattern in patterns)
