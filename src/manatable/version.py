"""Which release this is."""

from importlib import metadata


def version() -> str:
    try:
        return metadata.version("manatable")
    except metadata.PackageNotFoundError:
        return "unreleased"
