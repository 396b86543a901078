"""The screens about a caller's own account: `login` on the title screen, `password` and `settings`.

Which names may be taken is a rule in `engine.club`, and guessers are slowed by `engine.service.logins`.
"""
