from typing import Literal

import msgspec
import pytest

from marquoir.common import i18n, jsonio
from marquoir.common.refusal import Refusal


class Tap(msgspec.Struct, forbid_unknown_fields=True):
    winner: Literal[0, 1] | None


class Body(msgspec.Struct):
    taps: list[Tap]
    target: int = 3


PROBLEMS = {"winner": jsonio.Problem("bad_winner"), "target": jsonio.Problem("bad_target", "Enter a name.")}


@pytest.fixture(autouse=True)
def _french():
    with i18n.standalone(), i18n.speaking("fr"):
        yield


def refusal(text):
    with pytest.raises(Refusal) as raised:
        jsonio.read(text, Body, PROBLEMS)
    return raised.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_becomes_structs(encoding):
    text = '{"taps": [{"winner": null}], "note": "\\\\\\"' + "[" * 30 + '"}'
    assert jsonio.read(text.encode(encoding), Body) == Body([Tap(None)])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "bad_json"),
        (b'{"taps": "\xff"}', "bad_json"),
        ("[]", "bad_json"),
        ('{"taps": [], "x": NaN}', "bad_json"),
        ('{"taps": [], "x": "\\ud800"}', "bad_json"),
        (b'{"taps": [], "x": "\xed\xa0\x80"}', "bad_json"),
        ("[" + "[]," * 1_000_000 + "0]", "too_large"),
        ('{"taps": [{"winner": true}]}', "bad_winner"),
        ('{"taps": [{}]}', "bad_winner"),
        ('{"taps": [], "target": 1.5}', "bad_target"),
        ('{"taps": [], "target": ' + "9" * 5000 + "}", "bad_target"),
        ('{"taps": [], "x": ' + "[" * 16 + "]" * 16 + "}", "too_deep"),
        ("[" * 60_000, "too_deep"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_each_refusal_has_its_code(text, code):
    assert refusal(text).code == code


def test_sixteen_levels_are_allowed():
    assert jsonio.read('{"taps": [], "x": ' + "[" * 15 + "]" * 15 + "}", Body) == Body([])


def test_a_refusal_says_where_in_the_readers_language():
    assert refusal('{"taps": [{"winner": 0}, {"winner": 0, "by": 1}]}').path == ("taps", 1, "by")
    assert refusal('{"taps":\n[nul]}').message.startswith("Ligne 2")
    assert refusal('{"taps": [], "target": ""}').message == i18n._("Enter a name.")
