"""A caller on a linked board."""

from tests.support.link import League, busy_league
from tests.support.processes import door32


async def at_the_hub(stage):
    busy_league(stage.store)
    league = League(stage.world)
    try:
        await league.start(language=stage.language)
        wire = await league.wire()
        board = await league.member("south", wire.port)
        config = board.folder / "config.toml"
        config.write_text(f'language = "{stage.language}"')
        flags = ["--terminal", stage.kind, "--config", config]
        stage.caller = await board.over_pipes(
            door32(board.folder, "Splash"), *flags, kind=stage.kind, size=stage.size
        )
        await stage.shot("menu", text_key="keys.own_board")
        await stage.shot("who is on", "o")
        await stage.shot("rankings", "qr", "keys.league")
        await stage.shot("the boards", "b", "linked.news")
        wire.is_dead = True
        wire.cut()
        await stage.shot("a break", text_key="linked.broken")
        await stage.shot("own board", "b", "keys.all_boards")
    finally:
        await league.close()
