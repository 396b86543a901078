"""Links to the web page, for a caller to pass on."""

from screens.session.call import Call
from screens.ui.places import GamePlace, link_to


def invitation_link(call: Call, game_id: int) -> str:
    """Without the sysop's `web.url`, only a browser knows the address. Any other caller then gets ""."""
    url = call.options.web_url
    if not url:
        return call.wording.say("guest.this_page") if call.display.kind.is_browser else ""
    return f"{url.removesuffix('/')}/#{link_to(GamePlace(game_id))}"
