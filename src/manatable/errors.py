"""The one error that is safe to show to a person as it is."""


class ManatableError(Exception):
    """Bad input or a failed operation. The message names the cause and, where there is one, the fix."""
