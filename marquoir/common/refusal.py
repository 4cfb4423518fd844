"""The error that a user can mend."""


class Refusal(Exception):
    """A request that changes nothing: a stable code, a translated message and an HTTP status."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
