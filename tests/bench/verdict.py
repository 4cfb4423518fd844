"""A whole answer of `POST /api/check`, from JSON text to its French sentence, without HTTP."""

import json
from itertools import cycle
from random import Random

from marquoir.checker import requests
from marquoir.common import i18n
from tests.bench.common import medians
from tests.clients import DATA


def measure(_folder):
    whole = [{**json.loads(line), "lang": "fr"} for line in (DATA / "referee.jsonl").read_text().splitlines()]
    random, cards = Random(1), [rank + suit for rank in "23456789TJQK" for suit in "SHDC"]
    partial = [{"position": {"crapette": random.choice(cards)}, "move": "turn", "lang": "fr"} for _ in whole]
    with i18n.standalone():
        for what, cases in {"a whole table": whole, "one card entered": partial}.items():
            texts = cycle([json.dumps(case) for case in cases])
            [time] = medians(2000, lambda texts=texts: requests.answer(next(texts)))
            yield f"A verdict with its sentence, {what}", f"{time:.2f} ms", "< 1 ms", time < 1
