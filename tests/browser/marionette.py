"""The few WebDriver commands that the tests need, over Firefox's own Marionette protocol.

Debian has no geckodriver, and Mozilla's Python client does not import on Python 3.13. The methods are named
as Selenium's are, so that `Tab` can use either.
"""

import json
import socket

from selenium.common.exceptions import WebDriverException

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's name for a reference to an element


class Marionette:
    def __init__(self, port):
        with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
            self.stream = connection.makefile("rwb")
        self._receive()  # a greeting
        self.ask("NewSession")

    def _receive(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def ask(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _kind, _number, error, result = self._receive()
        if error:
            raise WebDriverException(f"{error['error']}: {error['message']}")
        return result

    def get(self, url):
        self.ask("Navigate", url=url)

    def back(self):
        self.ask("Back")

    def set_window_size(self, width, height):
        self.ask("SetWindowRect", width=width, height=height)

    def execute_script(self, script, *arguments):
        value = self.ask("ExecuteScript", script=script, args=arguments)["value"]
        return _Element(self, value[_ELEMENT]) if isinstance(value, dict) and _ELEMENT in value else value

    def close(self):
        self.stream.close()


class _Element:
    def __init__(self, driver, reference):
        self.driver, self.reference = driver, reference

    def click(self):
        self.driver.ask("ElementClick", id=self.reference)

    def clear(self):
        self.driver.ask("ElementClear", id=self.reference)

    def send_keys(self, text):
        self.driver.ask("ElementSendKeys", id=self.reference, text=text)
