"""WebKitGTK on a screen of its own, driven by the few WebDriver requests that the tests need."""

import base64
import json
import subprocess
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from tests.support.servers import PATIENCE, Server, free_port, program, wait_until

#: As WebDriver spells the key.
_CONTROL = "\ue009"


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""
        wanted = {"alwaysMatch": {"acceptInsecureCerts": True}}
        self._session = "/" + self._ask("POST", "", {"capabilities": wanted})["sessionId"]
        toolbar = self.evaluate("outerHeight - innerHeight")
        self._ask("POST", "/window/rect", {"width": 390, "height": 720 + toolbar})
        wait_until(lambda: self.evaluate("[innerWidth, innerHeight]") == [390, 720], "its size")

    def _ask(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=3 * PATIENCE)) as link:
            link.request(method, f"/session{self._session}{path}", body and json.dumps(body))
            response = link.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def goto(self, address):
        self._ask("POST", "/url", {"url": address})

    def evaluate(self, expression):
        return self._ask("POST", "/execute/sync", {"script": f"return {expression}", "args": []})

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r})?.textContent") or ""

    def wait_for(self, selector, words):
        wait_until(lambda: words in self.text(selector), f"{words} in {selector}")

    def click(self, selector):
        self._ask("POST", f"/element/{self._find(selector)}/click", {"button": 0})

    def tap(self, selector):
        """By the pointer, since the driver cannot click on a part of a drawing."""
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")  # fmt: skip
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += ({"type": one, "button": 0} for one in ("pointerDown", "pointerUp"))
        self._ask("POST", "/actions", {"actions": [{"type": "pointer", "id": "tap", "actions": steps}]})  # fmt: skip

    def type(self, selector, text):
        self._ask("POST", f"/element/{self._find(selector)}/value", {"text": text})

    def clipboard(self):
        """What pasting into a box gives."""
        box = "Object.assign(document.createElement('input'), { id: 'pasted' })"
        self.evaluate(f"document.body.prepend({box})")
        self.type("#pasted", f"{_CONTROL}v")
        wait_until(lambda: self.evaluate("pasted.value"), "the clipboard")
        return self.evaluate("document.body.removeChild(pasted).value")

    def screenshot(self):
        return base64.b64decode(self._ask("GET", "/screenshot"))

    def _find(self, selector):
        found = self._ask("POST", "/element", {"using": "css selector", "value": selector})
        return next(iter(found.values()))

    def close(self):
        self._ask("DELETE", "")


@contextmanager
def webkit(folder):
    driver, port = program("WebKitWebDriver"), free_port()
    # The browser's own toolbar is otherwise wider than a phone.
    (style := folder / ".config/gtk-3.0/gtk.css").parent.mkdir(parents=True)
    style.write_text("* { min-width: 0; padding: 0; }")
    with ExitStack() as stack:
        command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        settings = [f"DISPLAY=:{screen.stdout.readline().strip()}", f"HOME={folder}", "no_proxy=*"]
        options = ["--host=127.0.0.1", f"--port={port}"]
        stack.enter_context(Server(folder, port, ["env", *settings, driver, *options]))
        yield stack.enter_context(closing(WebKit(port)))
