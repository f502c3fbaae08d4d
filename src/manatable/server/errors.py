"""Errors with an HTTP status of their own. Any other `ManatableError` answers 400."""

from manatable.errors import ManatableError
from manatable.store.errors import StorageError


class Unauthorized(ManatableError):
    """The key is missing or opens nothing."""


class Forbidden(ManatableError):
    """The key is good, but not for this."""


class NotFound(ManatableError):
    pass


class TooLarge(ManatableError):
    pass


_STATUSES = {Unauthorized: 401, Forbidden: 403, NotFound: 404, TooLarge: 413, StorageError: 507}


def status_of(error: ManatableError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
