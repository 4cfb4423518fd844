"""200 tables of two phones, each polling on a connection of its own."""

import asyncio
import json
import re
from random import Random
from time import perf_counter

import psutil

from tests.bench.latency import as_a_phone
from tests.clients import Remote
from tools.harness import Server

TABLES, SECONDS, POLL, ROUND_EVERY = 200, 60, 1.2, 5


class Phone:
    def __init__(self, port, url, headers, results):
        self.port, self.url, self.headers, self.results = port, url, headers, results
        self.version, self.taps = '"1"', []

    async def ask(self, due, method, url, body="", **others):
        """Timed from when the request was due, so that a stalled server cannot hide its queue."""
        headers = {"Host": "127.0.0.1", "Content-Length": len(body), **self.headers, **others}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        if self.reader.at_eof():
            await self.connect()
        self.writer.write(f"{method} {url} HTTP/1.1\r\n{lines}\r\n{body}".encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        await self.reader.readexactly(int((re.findall(r"content-length: (\d+)", head) or [0])[0]))
        self.results.append((perf_counter() - due, int(head[9:12])))
        self.version = (re.findall(r"etag: (\S+)", head) or [self.version])[0]
        if "connection: close" in head:
            self.writer.close()
            await self.connect()
        return int(head[9:12])

    async def connect(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def run(self, due, end):
        await self.connect()
        while due < end:
            await asyncio.sleep(due - perf_counter())
            if self.taps:
                status = await self.ask(due, "PUT", f"{self.url}/rounds/1", json.dumps(self.taps.pop()))
            else:
                status = await self.ask(due, "GET", self.url, **{"If-None-Match": self.version})
            if status != 304:
                page = self.url.replace("/api/", "/en/")
                await self.ask(perf_counter(), "GET", page, **{"X-Refresh": 1, "Accept-Encoding": "gzip"})
            due += POLL
        self.writer.close()


async def evening(phones):
    random, start = Random(1), perf_counter() + 2

    async def rounds():
        for phone in random.sample(phones[::2], SECONDS // ROUND_EVERY):
            phone.taps.append({"winner": 0, "token": "tap"})
            await asyncio.sleep(ROUND_EVERY)

    runs = (phone.run(start + random.random() * POLL, start + SECONDS) for phone in phones)
    return await asyncio.gather(rounds(), *runs, return_exceptions=True)


def seat_tables(servers, results):
    """With two processes, a table's phones use different ones, as behind a proxy that takes turns."""
    phones = []
    for table in range(TABLES):
        first, second = (servers[(table + seat) % len(servers)] for seat in (0, 1))
        owner = Remote(first)
        url, line = owner.start(), as_a_phone(first, owner.key)
        share_page = line.ask("GET", url.replace("/api/", "/en/") + "/share").decode()
        key = re.search(r"/m\?k=(\w+)", share_page)[1]
        guest = {"Cookie": line.headers["Cookie"].replace(f"books={owner.key}", f"matches={key}")}
        phones += [Phone(first.port, url, line.headers, results), Phone(second.port, url, guest, results)]
        line.connection.close()
    return phones


def cpu_seconds(processes):
    return sum(times.user + times.system for times in map(psutil.Process.cpu_times, processes))


def club(servers, title, has_p99_goal=True):
    results = []
    phones = seat_tables(servers, results)
    processes = [psutil.Process(server.process.pid) for server in servers]
    before = cpu_seconds(processes)
    crashes = list(filter(None, asyncio.run(evening(phones))))
    busy = (cpu_seconds(processes) - before) / SECONDS
    memory = max(process.memory_info().rss for process in processes) / 1e6
    errors = len(crashes) + sum(status not in (200, 201, 304) for _time, status in results)
    times = sorted(time * 1000 for time, _status in results)
    median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
    goal = ("p99 < 100 ms", p99 < 100) if has_p99_goal else ("", None)
    return [
        (f"{title}: errors", f"{errors} in {len(times):,} requests", "none", not errors),
        ("… response time", f"median {median:.0f} ms, p99 {p99:.0f} ms", *goal),
        ("… server", f"{memory:.0f} MB a process, {busy:.0%} of a core in all", "< 150 MB", memory < 150),
    ]


def measure(folder):
    with Server(folder) as server:  # rate limits stay on
        return club([server], f"{TABLES} tables for {SECONDS} s")
