import re
from collections import Counter

from marquoir.common.paths import PACKAGE
from marquoir.web import assets, joining


def test_scripts_are_sent_without_comments_and_cached_for_good(phone):
    response = phone.get(f"/static/{assets.release()}/js/outbox.js")
    assert "export async function" in response.text
    assert "@param" not in response.text
    assert response.cache_control.immutable


def test_no_script_nests_template_strings_which_the_minifier_would_garble():
    scripts = list(PACKAGE.glob("static/js/*.js"))
    assert scripts
    assert [path.name for path in scripts if re.search(r"\$\{[^}]*`", path.read_text("utf-8"))] == []


def test_the_match_screen_is_one_script_from_which_the_others_import(phone):
    folder = f"/static/{assets.release()}/js"
    joined, home = phone.get(f"{folder}/match.js").text, phone.get(f"{folder}/start.js").text
    assert "export class Unreachable" in joined
    assert set(re.findall(r'"\./([\w-]+\.js)"', joined + home)) == {"match.js"}
    assert "outbox.js" not in phone.get("/sw.js").text


def test_joined_scripts_give_no_name_twice(app):
    with app.app_context():
        text = joining.text_of("js/match.js")
    names = re.findall(r"(?m)^(?:export )?(?:async )?(?:function|const|let|class|import \* as) (\w+)", text)
    assert len(names) > 100
    assert [name for name, count in Counter(names).items() if count > 1] == []
