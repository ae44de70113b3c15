"""Chromium at the size of a phone."""

from contextlib import closing, contextmanager

from tests.support.servers import program

#: Chromium would otherwise call home.
_OFFLINE = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def phone_page(playwright, width=390):
    launched = playwright.chromium.launch(executable_path=program("chromium"), args=_OFFLINE)
    with closing(launched) as browser:
        yield browser.new_page(viewport={"width": width, "height": 720}, ignore_https_errors=True)
