"""The one shape of every error."""

from msgspec import Struct


class Problem(Struct, frozen=True):
    """`field` names what to change in the call, where one thing is at fault."""

    message: str
    field: str


class Rejected(Exception):
    """A call that is turned away before the rules see it."""

    def __init__(self, message: str, field: str = "", status: int = 400) -> None:
        super().__init__(message)
        self.message, self.field, self.status = message, field, status


MEANINGS = {
    400: "The call cannot be read: it is not JSON, or a field is missing, unknown or of the wrong type.",
    401: "The token is missing, unknown or revoked.",
    404: "There is no such thing, or it is somebody else's.",
    408: "The body did not arrive in time.",
    409: "The idempotency key has been used for a different call.",
    413: "The body is too large.",
    422: "The rules refuse it. Nothing has changed.",
    429: "Too many calls. `Retry-After` gives the seconds to wait.",
    503: "The database cannot be reached, or its disk is full.",
}
