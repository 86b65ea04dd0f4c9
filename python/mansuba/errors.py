"""The exceptions. Their messages are those of the command line."""


class Error(Exception):
    """The base of all that this package raises."""


class InputError(Error, ValueError):
    """The input is malformed, or the position illegal."""


class LimitError(Error):
    """The work is beyond a stated limit, such as the memory allowed."""


class MissingTableError(Error, LookupError):
    """A table is needed that is not built, and may not be."""


class DamagedTableError(Error):
    """A table file is corrupt, cut short or of a newer format."""


class StorageError(Error, OSError):
    """The operating system refused a read or a write."""
