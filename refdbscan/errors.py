"""The one error that refdbscan raises on purpose, and its one warning."""


class InputError(ValueError):
    """The input has no DBSCAN result. The message names the row or the argument at fault."""


class UnconvincingEpsWarning(UserWarning):
    """No eps stands out from the others, so the one that was suggested is only a guess."""
