"""The `manatable` command, run in this process."""

import pytest

from manatable.cli.main import main


def run_command(capsys, *arguments):
    """Its exit code, standard output and standard error."""
    with pytest.raises(SystemExit) as ended:
        main([str(argument) for argument in arguments])
    return ended.value.code or 0, *capsys.readouterr()
