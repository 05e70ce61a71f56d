"""The table of settings, as the shell needs it to handle links before Python starts."""

from ladders.game.parameters import BOARD, FINISH, JUMPS, PARAMETERS, RULES, Parameter
from ladders.game.presets import PRESETS
from ladders.game.settings import PIN, Settings
from ladders.publish.authoring.edition import Edition


def link_format(edition: Edition) -> dict[str, object]:
    """The `LinkFormat` of site/shell/link.ts."""
    pinned = {PIN + name: {"phrase": "a pinned game", "phrases": {}} for name in PARAMETERS}
    return {
        "names": [*PARAMETERS, *pinned],
        "words": {name: _words(each) for name, each in PARAMETERS.items()} | pinned,
        "ofBoard": [each.name for each in (BOARD, JUMPS, *RULES)],
        "presets": {name: _without_jumps(Settings(game)) for name, game in PRESETS.items()},
        "defaultBoard": "classic",
        "salt": edition.salt,
        "site": edition.url,
    }


def _words(parameter: Parameter) -> dict[str, object]:
    if parameter.types == (bool,):  # A switch has many spellings, which only Python reads.
        phrases = {text: parameter.in_words(text) for text in "01"}
        return {"phrase": f"“{parameter.label}” set to {{}}", "phrases": phrases}
    article = "the " if parameter in (BOARD, FINISH) else ""
    return {"phrase": article + parameter.phrase, "phrases": dict(parameter.phrases)}


def _without_jumps(settings: Settings) -> dict[str, str]:
    return {name: text for name, text in settings.spelled_out().items() if name != JUMPS.name}
