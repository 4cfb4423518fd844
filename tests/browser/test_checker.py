import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import pick

FRENCH = {
    "Can this card": "Cette carte", "A row": "Sur une rangée", "does not fit": "ne convient pas",
    "both are black": "les deux cartes sont noires", "six of spades": "six de pique",
    "Someone called": "On a crié", "Turned a card": "Il a retourné", "The centre": "Au centre",
    "The player’s crapette": "La carte de crapette", "The call stands": "Le cri est justifié",
    "the caller plays now": "à celui qui a crié de jouer", "The whole table": "Toute la table",
    "Row 1": "Rangée 1", "This is before": "C’est la table avant", "Legal": "Permis", "Fault": "Faute",
    "Carry on": "Continuer", "Turn a card": "Retourner une carte", "Face down": "Face cachée",
}  # fmt: skip


@pytest.fixture(params=["en", "fr", "en without JavaScript"])
def user(request, new_phone):
    class User:
        page = new_phone(viewport={"width": 360, "height": 740}, java_script_enabled=len(request.param) == 2)
        taps = 0

        def word(self, english):
            return FRENCH.get(english, english) if request.param == "fr" else english

        def tap(self, *targets):
            for target in targets:
                if len(target) == 2:
                    pick(self.page, target)
                else:
                    self.page.get_by_role("link", name=re.compile(self.word(target))).last.tap()
                self.taps += 1 + (len(target) == 2)

        def reads(self, *texts):
            for text in texts:
                expect(self.page.locator(".verdict")).to_contain_text(self.word(text))

    User.page.goto(f"/{request.param[:2]}/check")
    return User()


def test_can_this_card_go_there(user):
    user.tap("Can this card", "6S", "A row", "7C")
    user.reads("does not fit", "both are black")
    assert user.taps == 6
    expect(user.page.locator(".because").get_by_role("img", name=user.word("six of spades"))).to_be_visible()
    user.page.go_back()
    expect(user.page.locator(".picker")).to_be_visible()


def test_someone_called_crapette(user):
    user.tap("Someone called", "Turned a card", "The player’s crapette", "2H", "The centre", "AH")
    user.reads("Fault", "The call stands", "the caller plays now")
    assert user.taps == 8
