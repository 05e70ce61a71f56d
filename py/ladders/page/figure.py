"""What every figure is: a dataclass whose fields are its memory, and a template of its name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import InitVar, dataclass, field, fields
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings

if TYPE_CHECKING:
    from ladders.markov.chain import Chain

Context = dict[str, Any]
Memory = dict[str, Any]
_Method = TypeVar("_Method", bound=Callable[..., None])
_Value = TypeVar("_Value")


class Download(NamedTuple):
    """A file for the reader."""

    name: str
    text: str


class Placing(NamedTuple):
    """What a figure has from its chapter."""

    name: str = ""
    of: "Chain | None" = None
    names: Mapping[str, Any] = {}
    """Those of the chapter's model."""
    parameters: str = ""
    """Their values in words, if they reach the figure."""
    sees_game: bool = False
    """Whether the chapter works out its chain or its view from the page's game."""


def action(method: _Method) -> _Method:
    """Let a `data-action` control call this method, with the control's value if it has one."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


def view(
    default: _Value,
    label: str,
    *,
    within: tuple[float, float] | None = None,
    choices: Sequence[str] = (),
) -> _Value:
    """A field that says what the figure shows, such as a turn. Links carry it as FIGURE.FIELD.

    A number lies `within` two bounds, and a word is one of the `choices`.
    """
    bounds = {"range": within} if within else {}
    return field(
        default=default, metadata={"view": True, "label": label, "choices": choices} | bounds
    )


@dataclass
class Figure:
    """A picture of the page's settings.

    Its fields are plain data that the page keeps between calls, so a restarted worker loses
    nothing. An action changes them, or assigns `settings` to change the game of the whole page.
    """

    page: InitVar[Settings]
    running: bool = False
    """While true, the page calls `tick` again and again, `pace` milliseconds apart."""
    first_view: dict[str, str] = field(default_factory=dict)
    """The view that its chapter gave it, as a link writes it. It takes the defaults' place."""

    title: ClassVar[str]
    pace: ClassVar[int] = 0
    is_random: ClassVar[bool] = False
    """Whether the picture depends on the page's seed."""
    forgets: ClassVar[bool] = True
    """Whether what `follow` changes is a loss, for the page to make good if that game returns."""
    adopts: ClassVar[bool] = False
    """Whether a game that an edition or an embed's link chose makes its `board` field "page"."""
    own_preset: ClassVar[str] = ""
    """The preset that its own game is, if any. The page may happen to play that too."""
    takes_chain: ClassVar[bool] = False
    """Whether a chapter may give it a chain, as `of`."""
    files: ClassVar[dict[str, str]] = {}
    """What the Save menu offers besides pictures: labels, by the action that makes the file."""

    def __post_init__(self, page: Settings) -> None:
        self.settings = page
        self.placing = Placing()
        self.announcement = ""
        self.download: Download | None = None

    @property
    def game(self) -> Game:
        return self.settings.game

    @property
    def of(self) -> "Chain | None":
        return self.placing.of

    @property
    def own_game(self) -> str:
        """What it plays in place of the page's game, as in "the nine squares"; or nothing."""
        return ""

    @property
    def follows(self) -> tuple[str, ...]:
        """The page's settings that reach it even while it has a game of its own."""
        return ("seed",) if self.is_random else ()

    @property
    def embed_link(self) -> dict[str, str] | None:
        """A link that shows this picture in an embed, if the page's own link would not."""
        return None

    @property
    def memory(self) -> Memory:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def rules(self) -> str:
        """The game that the picture is for, printed under it."""
        return describe(self.game) + f", seed {self.settings.seed}" * self.is_random

    @property
    def view_in_words(self) -> str:
        """What a saved picture shows, where its title and `rules` do not say: "after 20 turns"."""
        return ""

    def draw(self) -> Context:
        """The values that the template shows."""
        return {}

    def follow(self, previous: Settings) -> None:
        """Forget whatever was true only of the `previous` settings. Back brings it back."""

    def follow_link(self) -> None:
        """Called when a link, Back or Reset has set the view."""

    @action
    def start(self) -> None:
        self.running = True

    @action
    def pause(self) -> None:
        self.running = False

    @action
    def tick(self) -> None:
        """Do the next slice of a long job, some 30 ms of it, and clear `running` at its end."""
        self.running = False
