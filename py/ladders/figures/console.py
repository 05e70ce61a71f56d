"""The console's frame. Programs run in `ladders.console`, in a worker of their own."""

from dataclasses import dataclass, field

from ladders.page.figure import Figure


@dataclass
class Console(Figure):
    title = "The console"

    programs: list[tuple[str, str]] = field(default_factory=list)
    """Titles and highlighted code. The build draws them once, and every redraw leaves them be."""
    sample: list[tuple[str, str]] = field(default_factory=list)
    """What the first program showed at the build, as kinds and texts, for printing."""
