import json
from pathlib import Path

import pytest

POINTS = "name,x\n=a,0\nb,1\nc,2\nd,6\ne,8\nf,10\ng,30\n"
LINE = "hdbscan p --min-pts 2 --min-cluster-size"


def test_the_labels_come_with_the_kept_columns(cli):
    run = cli(f"{LINE} 3 --keep name --plot out.png", p=POINTS)
    assert run.out.splitlines()[:2] == ["index,name,x,label", "0,'=a,0,0"]
    assert [line.split(",")[-1] for line in run.out.splitlines()[1:]] == [*"000111", "-1"]
    assert run.err.splitlines()[1:] == ["2 clusters; 1 noise", "cluster sizes, largest first: 3, 3"]
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


def test_json_has_the_stabilities_and_no_infinity(cli):
    """Both are born at 4. One ends at 2, for 3 (1/2 - 1/4); the other is copies of a point."""
    found = json.loads(cli(f"{LINE} 3 --json", p="x\n2\n2\n2\n6\n8\n10\n").out)
    assert (found["format"], found["input"]["min_cluster_size"]) == ("refdbscan-hdbscan", 3)
    assert (found["labels"], found["stabilities"]) == ([0, 0, 0, 1, 1, 1], [None, 0.75])


def test_no_cluster_is_explained(cli):
    run = cli(f"{LINE} 4", p=POINTS)
    assert (run.status, "never fall into two groups of 4" in run.err) == (0, True)


@pytest.mark.parametrize("bad", ["1", "2.5", "many"])
def test_a_bad_size_is_named(cli, bad):
    run = cli(f"{LINE} {bad}", p=POINTS)
    assert (run.status, run.out, "--min-cluster-size" in run.err) == (2, "", True)
