import json
from http.client import HTTPConnection
from statistics import median
from time import perf_counter

UNLIMITED = {"MARQUOIR_RATE_LIMITS": "off"}


class Line:
    """One connection, kept alive."""

    def __init__(self, server, **headers):
        self.connection, self.headers = HTTPConnection("127.0.0.1", server.port), headers

    def ask(self, method, url, body=None, expect=200, **headers):
        data = body and json.dumps(body).encode()
        self.connection.request(
            method, url, data, {"Content-Type": "application/json", **self.headers, **headers}
        )
        response = self.connection.getresponse()
        text = response.read()
        assert response.status == expect, (url, response.status, text[:200])
        return text


def medians(times, *acts):
    """The median duration of each act, in ms. They take turns, so that noise falls on all alike."""
    found = [[] for _act in acts]
    for turn in range(-(times // 10) - 1, times):  # a tenth more, to warm up
        for act, durations in zip(acts, found, strict=True):
            start = perf_counter()
            act()
            if turn >= 0:
                durations.append((perf_counter() - start) * 1000)
    return [median(durations) for durations in found]
