"""Names that people type, for themselves and their campaigns, and ids that give nothing away."""

import secrets
import unicodedata
from typing import Annotated

from msgspec import Meta

from manatable.errors import ManatableError

Name = Annotated[str, Meta(max_length=60)]


def new_id() -> str:
    return secrets.token_hex(8)


def clean_name(typed: str) -> str:
    """Return the name on one line, without control characters. Raises if nothing is left."""
    name = "".join(char for char in " ".join(typed.split()) if unicodedata.category(char) != "Cc")
    if not name:
        raise ManatableError("Please give a name.")
    return name
