"""SSH as a way in, on asyncssh. Nothing else imports that library, and this loads only if its port is on.

SSH lets everybody in. Who the caller is, is settled on the title screen as on telnet, unless they prove a key
that an account has remembered. A connection carries one terminal session and nothing else.

    socket <-> `wire` <-> `protocol` <-> `line` <-> the call

`wire` bounds the raw bytes, `protocol` is the library's connection with our rules, and `line` is the session
as a call sees it. `way` puts them together. Nothing here knows a game or a screen.
"""
