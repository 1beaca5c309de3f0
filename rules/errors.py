class Refusal(Exception):
    """A command that cannot be carried out, with the reason in the user's words.

    Players read these too, so a message never holds another combatant's name or numbers.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
