"""The one error that refdbscan raises on purpose."""


class InputError(ValueError):
    """The input has no DBSCAN result. The message names the row or the argument at fault."""
