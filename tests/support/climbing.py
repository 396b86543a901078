"""Games on the ladder whose outcome a test chooses."""

from tests.support.world import START, account, count_results, pour


def ladder_game(store, name, rival, now=START):
    return store.ladder.challenge(account(store, name).id, rival, now)


def pours_to_a_win(game, winner):
    """The loser tops up every bucket but never fills one, and the winner floods them."""
    position, pours, seat = game.position, [], len(game.moves) % 2 + 1
    while not position.winners():
        fields = position.legal_pours(seat)
        if fields:
            spare = [field for field in fields if position[field].thirds < 2] or fields
            choices = fields if seat == winner else spare
            field = max(choices, key=lambda field: position[field].thirds)
            position = position.pour(seat, field)
            pours.append(str(field))
        seat = 3 - seat
    assert position.winners() == [winner]
    return pours


def beat(store, name, rival, now=START):
    game = ladder_game(store, name, rival, now)
    (own_seat,) = game.people
    with store.transaction():
        game = pour(store, game, *pours_to_a_win(game, own_seat), now=now)
    count_results(store)
    return game


def one_pour_from_beating(store, name, rival):
    """Returns that pour."""
    game = ladder_game(store, name, rival)
    (own_seat,) = game.people
    *pours, last = pours_to_a_win(game, own_seat)
    with store.transaction():
        game = pour(store, game, *pours)
    store.games.note_seen(game.people[own_seat].id, game)
    return last
