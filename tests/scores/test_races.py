"""Against real servers: clients that race, and processes that die."""

from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from threading import Barrier, Semaphore

import pytest

from tests.clients import Remote

pytestmark = pytest.mark.databases


def together(count, act):
    barrier = Barrier(count)
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda index: (barrier.wait(), act(index))[1], range(count)))


def test_servers_that_start_together_store_a_raced_round_once(make_server):
    servers = together(3, lambda _index: make_server())
    owner = Remote(servers[0])
    clients = [Remote(servers[index % 3], owner.key) for index in range(8)]
    url = owner.start(target=9)

    def race(number, winners):
        def tap(n):
            return clients[n].ask(
                "PUT", f"{url}/rounds/{number}", {"winner": winners[n], "token": f"{number}.{n}"}
            )

        return sorted(status for status, _body in together(8, tap))

    for number in range(1, 5):
        assert race(number, [0] * 8) == [200] * 7 + [201]
    assert race(5, [0, 1] * 4) == [200] * 3 + [201] + [409] * 4
    assert sorted(together(8, lambda n: clients[n].ask("DELETE", f"{url}/rounds/5")[0])) == [200] + [409] * 7
    assert owner.ask("GET", url)[1]["score"] == [4, 0]
    assert len(set(together(8, lambda n: clients[n].start()))) == 8
    assert [server.log.read_text() for server in servers] == [""] * 3


@pytest.mark.thorough
def test_no_acknowledged_round_is_lost_to_kill_9(server):
    client, progress = Remote(server), Semaphore(0)

    def write(url):
        acknowledged = 0
        try:
            while client.ask("PUT", f"{url}/rounds/{acknowledged + 1}", {"winner": None})[0] == 201:
                acknowledged += 1
                progress.release()
        except (OSError, HTTPException, ValueError):
            pass
        return acknowledged

    for writes in (3, 17, 40, 9):
        urls = [client.start() for _writer in range(4)]
        progress = Semaphore(0)
        with ThreadPoolExecutor(4) as pool:
            counts = pool.map(write, urls)
            assert all(progress.acquire(timeout=30) for _write in range(writes))
            server.kill()
        server.start()
        for url, acknowledged in zip(urls, counts, strict=True):
            assert len(client.ask("GET", url)[1]["rounds"]) in (acknowledged, acknowledged + 1)
