"""Every example in the README, the specification and the manual runs, and prints what it shows."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest
from sybil import Sybil
from sybil.parsers.myst import CodeBlockParser, PythonCodeBlockParser

import refdbscan
from refdbscan import SPEC_VERSION, __version__
from tests.support import ROOT

PATTERNS = ["README.md", "spec/*.md", "docs/*.md", "docs/[!_]*/*.md"]
PAGES = [page for pattern in PATTERNS for page in ROOT.glob(pattern)]


def run_session(example):
    """Each `$` line is a command. Its summary and its result are shown as a terminal has them."""
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    session = example.parsed.replace("\\\n", "")  # a backslash continues a command
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        printed = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ).stdout
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize(
    "page",
    [page for page in sorted(PAGES) if re.search("```(python|console)", page.read_text("utf-8"))],
    ids=lambda page: page.stem,
)
def test_page(page, tmp_path, monkeypatch):
    for folder in "docs/data", "spec":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    parsers = [
        PythonCodeBlockParser(doctest_optionflags=doctest.ELLIPSIS),
        CodeBlockParser("console", run_session),
    ]
    examples = list(Sybil(parsers).parse(page).examples())
    assert examples
    for example in examples:
        example.evaluate()


@pytest.mark.once
@pytest.mark.parametrize("compiler", ["g++", "rustc"])
def test_the_programs_to_download(compiler, tmp_path, monkeypatch):
    """Their sessions need a compiler, so they are marked `shell-session` and not `console`."""
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    how_to = ROOT / "docs" / "how-to"
    shutil.copytree(how_to / "programs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    parser = CodeBlockParser("shell-session", run_session)
    sessions = Sybil([parser]).parse(how_to / "test-an-implementation.md").examples()
    sessions = [session for session in sessions if f"$ {compiler} " in session.parsed]
    assert sessions
    for session in sessions:
        session.evaluate()


def test_the_api_page_has_every_public_name():
    page = (ROOT / "docs" / "reference" / "api.md").read_text("utf-8")
    listed = re.findall(r"^\.\. (?:auto\w+|data):: (\w+)", page, re.MULTILINE)
    assert set(refdbscan.__all__) - set(listed) == set()


def test_ci_runs_the_command_of_the_readme():
    command = (ROOT / ".ci" / "run").read_text().splitlines()[-1]
    assert f"```sh\n{command}\n```" in (ROOT / "README.md").read_text("utf-8")


def test_the_versions_agree():
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"version {SPEC_VERSION}." in (ROOT / "spec" / "definitions.md").read_text("utf-8")
