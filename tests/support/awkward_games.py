"""Games at the edges of what the page accepts, as the parameters of a link."""

from ladders.game.settings import Settings


def gauntlet(walls):
    """Each wall is five chutes in a row, so each makes the game several times as long."""
    starts = [6 * wall + step for wall in range(1, walls + 1) for step in range(1, 6)]
    return ",".join(f"{start}-1" for start in starts)


QUERIES = {
    "classic": {},
    "course": {"board": "course", "players": "4"},
    "tiny": {"board": "tiny", "players": "1"},
    "empty": {"board": "empty", "finish": "overshoot"},
    "never-ends": {"spinner": "1"},
    "may-not-end": {"spinner": "2d6", "players": "100"},
    "no-chance": {"board": "empty", "spinner": "1"},
    "one-square": {"board": "empty", "size": "1", "spinner": "1"},
    "largest": {"size": "400", "spinner": "100"},
    "house-rules": {"start": "50", "again": "1", "finish": "bounce", "spinner": "0,1,1,5"},
    "three-sixes": {"again": "1", "third": "undo", "opening": "6"},
    "start-on-a-ladder": {"start": "1"},
    "chained": {"jumps": "3-20,20-40,50-3,70-0", "size": "77"},
    "unreachable-trap": {"board": "empty", "size": "20", "spinner": "2,4", "jumps": "5-1,3-1"},
    "ages-long": {"jumps": gauntlet(14)},
}

AWKWARD = {name: Settings.from_query(query) for name, query in QUERIES.items()}
