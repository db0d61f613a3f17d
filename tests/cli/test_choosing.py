"""The commands that help with eps."""

import csv
import json
import sys
from pathlib import Path

import pytest

PAIR = "x\n0\n1\n2\n3\n20\n21\n22\n23\n"
TENTHS = "x\n0\n0.3\n0.6\n0.9\n1.3\n1.6\n1.9\n2.2\n"  # the float 0.3 is less than these gaps


@pytest.mark.parametrize("numbers", ["written", "float64", "float32"])
def test_each_printed_row_is_what_cluster_gives_at_that_eps(cli, numbers):
    """Clause: sweep."""
    flags = f"--min-pts 2 --numbers {numbers}"
    rows = list(csv.DictReader(cli(f"sweep p {flags}", p=TENTHS).out.splitlines()))
    assert "0.3" in [row["eps"] for row in rows]
    for row in rows[:8]:
        result = json.loads(cli(f"cluster p --eps {row['eps']} {flags} --json").out)
        assert int(row["clusters"]) == len(result["clusters"])
        assert int(row["noise"]) == len(result["noise"])
        assert int(row["largest"]) == max(map(len, result["clusters"]), default=0)


def test_sweep_as_json_as_a_picture_and_on_a_terminal(cli, monkeypatch):
    run = cli("sweep p --min-pts 3 --json --plot out.png", p=PAIR)
    found = json.loads(run.out)
    assert (found["format"], found["format_version"]) == ("refdbscan-sweep", 1)
    assert found["suggestion"] == {"eps": 5.8, "is_convincing": True, "stable": [[2, 16.8]]}
    row = {"clusters": 2, "noise": 0, "largest": 4, "largest_share": 0.5, "stable": [2, 16.8]}
    assert {"eps": 5.8} | row in found["rows"]
    assert run.err.splitlines()[1:] == ["stable ranges of eps: 2 to 16.8", "suggested eps: 5.8"]
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "<- suggested" in cli("sweep p --min-pts 3").out


def test_auto_says_what_it_took_and_gives_the_result_of_that_number(cli):
    run = cli("cluster p --eps auto --min-pts 3 --json", p=PAIR)
    found = json.loads(run.out)
    assert "--eps auto took eps 5.8\n" in run.err
    assert "note" not in run.err
    assert found.pop("suggestion")["eps"] == 5.8
    assert found == json.loads(cli("cluster p --eps 5.8 --min-pts 3 --json").out)


def test_auto_allows_for_a_point_that_does_not_count_itself(cli):
    assert "took eps 4.1" in cli("cluster p --eps auto --min-pts 2", p=PAIR).err  # of 1 to 16.8
    assert "took eps 5.8" in cli("cluster p --eps auto --min-pts 2 --no-count-self").err


@pytest.mark.parametrize("command", ["sweep p", "cluster p --eps auto"])
def test_a_guess_has_a_note(cli, command):
    run = cli(f"{command} --min-pts 2", p="1\n2\n3\n4\n5\n")
    assert run.status == 0
    assert "note: no eps is convincing, so 1 is only a guess" in run.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("cluster p --eps auto --min-pts 2 --weights w", "does not work with --weights"),
        (
            "cluster p --eps auto --min-pts 2 --open-ball --columns x",
            "does not work with --open-ball",
        ),
        ("explain p 0 --eps auto --min-pts 2", "--eps is 'auto', not a number"),
        ("sweep p --min-pts 9 --columns x", "lower min_pts"),
        ("sweep p --min-pts 2 -o p", "already uses that file"),
    ],
)
def test_bad_usage(cli, line, words):
    run = cli(line, p="x,w\n0.5,1\n1.5,2\n")
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def test_kdist_gives_each_rows_own_distance(cli):
    run = cli("kdist p --min-pts 2 --by-row", p="50\n1\n4\n2\n")
    assert run.out == "index,k_distance\n0,46.0\n1,1.0\n2,2.0\n3,1.0\n"
    found = json.loads(cli("kdist p --min-pts 2 --by-row --json").out)
    assert found.pop("k_distances_by_row") == [46, 1, 2, 1]
    assert found == json.loads(cli("kdist p --min-pts 2 --json").out)
    assert found["k_distances"] == [1, 1, 2, 46]
