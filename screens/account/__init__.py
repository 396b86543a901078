"""The screens about a caller's account: `login` on the title screen, `password`, `settings`, `ssh_keys`.

Which names may be taken is a rule in `engine.club`, and guessers are slowed by `engine.service.logins`.
"""
