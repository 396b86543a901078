import pytest


@pytest.mark.parametrize(("kind", "shown"), [("ansi", "█+ xé█"), ("utf8", "█╭ xé█")])
async def test_a_sysops_art_in_utf8_keeps_its_columns_on_any_terminal(world, kind, shown):
    art = world.folder / "title.ans"
    art.write_text("█╭水xé█", "utf-8")
    await world.start(art={"title": str(art)})
    caller = await world.connect(kind)
    await caller.see("Name:", shown)
