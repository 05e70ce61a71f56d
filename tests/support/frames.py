"""Other people's pages, with our figures in cross-site frames."""

from contextlib import contextmanager

from playwright.sync_api import expect

from support.browsers import wait_for_python
from support.hosts import hosting

GOOGLE_SITES = (
    "allow-scripts allow-popups allow-forms allow-same-origin "
    "allow-popups-to-escape-sandbox allow-downloads"
)
SAVE_DATA = 'Object.defineProperty(navigator, "connection", { value: { saveData: true } })'


def iframe(address, height=800, more=""):
    """A frame for a page of the site. `parent_page` fills in where the site is."""
    size = f'width="900" height="{height}" style="border: 0; display: block"'
    return f'<iframe src="SITE/{address}" title="A figure" {size} {more}></iframe>'


@contextmanager
def parent_page(watched_page, site, body, **options):
    """A page at 127.0.0.1 whose frames come from localhost. `page.host` is their host."""
    with hosting(site) as host:
        body = body.replace("SITE/", host.cross_site_url)
        host.pages["parent.html"] = f'<!doctype html><link rel="icon" href="data:,">{body}'
        with watched_page(base_url=host.url, also=[host.cross_site_url], **options) as page:
            page.host = host
            yield page


def frame_height(page):
    return page.locator("iframe").first.evaluate("frame => frame.clientHeight")


def expect_fitted(page):
    """Wait until the first frame is exactly as tall as what it holds."""
    page.frames[1].wait_for_function(
        "innerHeight === Math.ceil(document.body.getBoundingClientRect().height)"
    )


def spin_once(frame):
    """Use the `play` figure, and see Python start."""
    frame.get_by_role("button", name="Spin", exact=True).click()
    wait_for_python(frame)
    expect(frame.locator(".story")).to_contain_text(" spun ")
