"""A finger, as Chromium's own touch events, so that the browser decides what scrolls."""

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def swipe(page, start, by, steps=8):
    """Press at `start`, move `by` so many pixels across and down, rest, and lift."""
    session = page.context.new_cdp_session(page)

    def send(kind, share=None):
        points = (
            []
            if share is None
            else [{"x": start[0] + share * by[0], "y": start[1] + share * by[1]}]
        )
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    send("touchStart", 0)
    for step in range(1, steps + 1):
        send("touchMove", step / steps)
    page.wait_for_timeout(100)  # A finger that lifts while it moves flings the page.
    send("touchEnd")
    session.detach()
