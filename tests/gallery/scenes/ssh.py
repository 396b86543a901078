"""A caller by SSH, who lets their key log them in."""

from tests.support.caller import PASSWORD
from tests.support.ssh import described, library_caller, new_key, start_with_ssh
from tests.support.world import START, account


async def keys(stage):
    user = account(stage.store, "Drip")
    await start_with_ssh(stage.world, language=stage.language)
    port = stage.world.server.ports["ssh"]
    async with library_caller(port, stage.kind, stage.size, keys=[new_key()]) as stage.caller:
        await stage.see("prompt.name")
        await stage.shot("the offer", f"Drip\r{PASSWORD}\r", "ssh.offer")
        await stage.shot("settings", "c", "form.ssh_keys")
        await stage.shot("a new key", "k", "ssh.this_call")
        stage.store.ssh_keys.remember(user.id, described(new_key()), START)
        await stage.shot("added", "a", "ssh.added")
        await stage.shot("removing", "1\r", "keys.yes")
