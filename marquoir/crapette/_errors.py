"""The errors that every part of the engine can raise. Each carries data, to be worded in any language."""


class CrapetteError(ValueError):
    """The base of every error of the engine."""


class Unreadable(CrapetteError):
    """`text` is not a `kind`: "card", "move", "rules", "customs" or "position"."""

    def __init__(self, kind: str, text: str) -> None:
        super().__init__(f"unreadable {kind}: {text!r}")
        self.kind = kind
        self.text = text
