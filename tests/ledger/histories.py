"""A seeded history: several evenings of a group's play, checked against the ledger."""


def play(group):
    chance, unfinished = group.chance, []
    group.people = group.people[: chance.choice([2, 3])]
    for _evening in range(3):
        group.next_evening(chance.choice([1, 3, 7]), chance.choice([15, 20, 23]))
        for phone in group.phones:
            if not phone.view["steps"]:  # what waits while its clock is reset cannot be dated
                phone.hours_off = chance.choice([0, 0, 1, -1, 9, -30])
        game = None
        for _game in range(chance.randint(1, 3)):
            _between_games(group)
            game = unfinished.pop() if unfinished and chance.random() < 0.5 else _next_game(group, game)
            _play_game(group, game)
            if not game.winner:
                unfinished.append(game)
        if chance.random() < 0.4:  # a rematch that is left at 0–0
            group.rematch(phone := chance.choice(group.phones), game)
            phone.do("exchange")
        if chance.random() < 0.3:
            group.settle()
    group.settle()


def _weather(group, changes):
    for phone in group.phones:
        if group.chance.random() < changes:
            phone.loss = group.chance.choice([0, 0, 0.3, 1, 1])
            group.ledger.note(f"{phone.name} loses {phone.loss:.0%}")


def _between_games(group):
    chance = group.chance
    group.clock.wait(minutes=3)
    _weather(group, 0.6)
    for phone in chance.sample(group.phones, 2):
        group.answer(phone)
        if not phone.loss and chance.random() < 0.3:
            phone.load_home()
        if not phone.loss and chance.random() < 0.15:
            group.rename(phone, chance.choice(group.people))
        for nickname in _nicknames(group):
            if not phone.loss and chance.random() < 0.5:
                group.merge(phone, nickname)


def _nicknames(group):
    return [name for name in group.ledger.names.values() if name.nickname_of and not name.is_merged]


def _next_game(group, last):
    chance = group.chance
    if last and chance.random() < 0.6:
        return group.new_game(*(name.current for name in last.entered), last.target)
    first, second = chance.sample(group.people, 2)
    if chance.random() < 0.2:
        second = group.ledger.add_name(f"Nick {len(group.ledger.names)}", nickname_of=second)
    return group.new_game(first, second, chance.choice([1, 2, 2, 3]))


def _begin(group, phone, game):
    ways = group.chance.sample([group.rematch, group.play_again, group.winner_stays], 3)
    assert any(way(phone, game) for way in [*ways[: group.chance.randint(1, 3)], group.new_match])
    phone.do("exchange")
    group.answer(phone, game)


def _false_start(group, phone, game):
    """A wrong name, or the right ones, and then Back."""
    typo = group.ledger.add_name(f"Typo {len(group.ledger.names)}")
    if not group.winner_stays(phone, game, typed=typo.text):
        _begin(group, phone, game)


def _resume(group, phone, game):
    """They open its sheet. Copied on to a blank one days later, it would rightly be another match."""
    kept = [sheet for sheet in phone.view["kept"] if group.game_on(phone, sheet) is game]
    if kept:
        phone.do("open", id=kept[-1]["copy"]["id"])
    return bool(kept)


def _scorers(group, game):
    if game.rounds:  # it is resumed by those who can find it
        keeping = [phone for phone in group.phones if _resume(group, phone, game)]
        if not keeping:
            group.settle()
        return keeping or group.phones[:1]
    scorers = group.chance.sample(group.phones, group.chance.choice([1, 2, 2]))
    for phone in scorers:
        if group.chance.random() < 0.15:
            _false_start(group, phone, game)
        if phone is scorers[0] or group.chance.random() < 0.7:  # or else it joins once the game is under way
            _begin(group, phone, game)
    return scorers


def _play_game(group, game):
    chance, scorers = group.chance, _scorers(group, game)
    begun = [phone for phone in scorers if group.shows(phone, game)]
    while not game.winner:
        pair = sorted(game.pair, key=lambda name: name.text)
        group.play_round(game, None if chance.random() < 0.05 else chance.choice(pair))
        _weather(group, 0.2)
        for turn, phone in enumerate(chance.sample(scorers, chance.randint(1, len(scorers)))):
            if chance.random() < 0.5:  # its poll may not have come yet
                phone.do("exchange")
            if turn and game.winner and (phone not in begun or not group.shows(phone, game)):
                continue  # nobody begins a match for a game that is over, and scored on the other phone
            if chance.random() < 0.1:
                _tap_wrongly(group, phone, game)
            group.score(phone, game)
        if chance.random() < 0.1:
            return


def _tap_wrongly(group, phone, game):
    group.look_for(phone, game)
    if group.rounds_on(phone.view["shown"]) == game.rounds[:-1]:
        others = sorted(game.pair - {game.rounds[-1]}, key=lambda name: name.text)
        group.tap(phone, game, others[0])
        group.answer(phone, game)
        phone.do("exchange")
