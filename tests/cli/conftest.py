import pytest
from click.testing import CliRunner

from wordkin.tui.cli.main import wordkin


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in the test's folder. It must succeed unless `fails` names the cause."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, fails=None, stdin=None):
        result = CliRunner().invoke(
            wordkin, list(map(str, arguments)), stdin, catch_exceptions=False
        )
        assert (result.exit_code != 0) == (fails is not None), result.output
        assert (fails or "") in result.stderr
        return result

    return invoke


@pytest.fixture
def table(run):
    """A command's TSV as lists of cells, the header first."""

    def cells(*arguments):
        return [line.split("\t") for line in run(*arguments, "--tsv").stdout.split("\n")[:-1]]

    return cells
