import pytest
from click.testing import CliRunner

from marquoir.cli.commands import main


@pytest.fixture
def run(setup):
    """Run the `marquoir` command in this process, on the test's own installation."""

    def invoke(*words, **options):
        return CliRunner(env=setup).invoke(main, map(str, words), catch_exceptions=False, **options)

    return invoke
