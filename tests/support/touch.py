"""A finger, as Chromium's own touch events, so that the browser decides what scrolls."""

import time

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def swipe(page, start, by, steps=8, hold=0, ending="touchEnd"):
    """Press at `start`, `hold` for so many seconds, move `by` so many pixels, rest, and lift.

    The events carry their own times, so a slow machine does not turn a swipe into a hold.
    """
    session = page.context.new_cdp_session(page)
    began = time.time() - hold

    def send(kind, seconds, *shares):
        points = [{"x": start[0] + each * by[0], "y": start[1] + each * by[1]} for each in shares]
        event = {"type": kind, "touchPoints": points, "timestamp": began + seconds}
        session.send("Input.dispatchTouchEvent", event)

    send("touchStart", 0, 0)
    for step in range(1, steps + 1):
        send("touchMove", hold + step / 100, step / steps)
    send(ending, hold + steps / 100 + 0.1)  # A finger that lifts while it moves flings the page.
    session.detach()
