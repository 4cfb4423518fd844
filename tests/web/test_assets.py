import re

from marquoir.common.paths import PACKAGE
from marquoir.web import assets


def test_scripts_are_sent_without_comments_and_cached_for_good(phone):
    response = phone.get(f"/static/{assets.release()}/js/outbox.js")
    assert "export async function" in response.text
    assert "@param" not in response.text
    assert response.cache_control.immutable


def test_no_script_nests_template_strings_which_the_minifier_would_garble():
    scripts = list(PACKAGE.glob("static/js/*.js"))
    assert scripts
    assert [path.name for path in scripts if re.search(r"\$\{[^}]*`", path.read_text("utf-8"))] == []
