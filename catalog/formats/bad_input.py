"""The one error that every reader of users' files raises."""


class BadInputError(Exception):
    """Says in one line which file, where in it, and what is wrong."""

    def __init__(self, cause: str, file: str = "", place: str = "") -> None:
        self.cause, self.file, self.place = cause, file, place
        line = " ".join(": ".join(part for part in (file, place, cause) if part).split())
        # It may quote half of a character, which no page or terminal could be sent.
        super().__init__(line.encode(errors="replace").decode())

    def in_file(self, file: str) -> "BadInputError":
        return self if self.file else BadInputError(self.cause, file, self.place)
