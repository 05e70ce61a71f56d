"""Answers about a game are computed once, and shared by every figure that asks."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from ladders.game.rules import Game, require_game

_Answer = TypeVar("_Answer", bound=Callable[..., Any])


def cached_per_game(most: int) -> Callable[[_Answer], _Answer]:
    """`lru_cache` for a function of a game, which refuses a list or a dict in plain words."""

    def decorate(compute: _Answer) -> _Answer:
        cached = lru_cache(most)(compute)

        @wraps(compute)
        def checked(game: Game, *arguments: Any, **options: Any) -> Any:
            require_game(game)
            return cached(game, *arguments, **options)

        return cast(_Answer, checked)

    return decorate
