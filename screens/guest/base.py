"""What all of a guest's screens share."""

from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.screen import Action, Screen

LOGIN_KEY = "y"  # free on both games' boards


class GuestScreen(Screen):
    wants_login = False

    def login_action(self) -> Action:
        return Action(LOGIN_KEY, "sign_up_or_log_in", self.go_to_login)

    def welcome(self) -> Message:
        return Message(self.say("guest.welcome"), palette.NOTICE)

    async def go_to_login(self) -> None:
        self.wants_login = True
        self.done = True

    async def keep_progress(self) -> None:
        """Once the guest has logged in. Raises Refused if their account has progress of its own."""
