from types import SimpleNamespace

import pytest

from refdbscan.cli import main


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run a command line in an empty folder, after writing the files given as keywords."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        status = main([*line.split(), *more])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
