"""The table of settings, as the shell needs it to handle links before Python starts."""

from ladders.book import Book
from ladders.game.parameters import BOARD, FINISH, JUMPS, PARAMETERS, RULES, Parameter
from ladders.game.presets import PRESETS
from ladders.game.settings import PIN, Settings
from ladders.publish.authoring.edition import Edition


def link_format(edition: Edition, book: Book, has_board: bool) -> dict[str, object]:
    """The `LinkFormat` of site/shell/link.ts."""
    pinned = {PIN + name: {"phrase": "a pinned game", "phrases": {}} for name in PARAMETERS}
    of_models = {
        f"{chapter}.{name}": parameter
        for chapter in (() if edition.student else book.models)
        for name, parameter in book.run(chapter, {}).parameters.items()
    }
    words = (
        ({name: _words(each) for name, each in PARAMETERS.items()} | pinned) if has_board else {}
    )
    words |= {key: {"phrase": f"{p.name} = {{}}", "phrases": {}} for key, p in of_models.items()}
    return {
        "names": list(words),
        "words": words,
        "defaults": {key: parameter.default for key, parameter in of_models.items()},
        "ofBoard": [each.name for each in (BOARD, JUMPS, *RULES)],
        "presets": {name: _without_jumps(Settings(game)) for name, game in PRESETS.items()},
        "defaultBoard": "classic" * has_board,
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
