import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.datasets import load_iris

from tests.cli.support import PROGRAM, needs_posix
from tests.support import ROOT

LINE = "x\n0\n1\n2\n4\n6\n7\n8\n20\n"
TENTHS = "0.6\n0.7\n0.8\n0.9\n"  # in float64, only the middle gap is above 0.1
OPTIONS = "--eps 2 --min-pts 4"


def test_cluster_prints_csv_that_verify_accepts(cli):
    run = cli(f"cluster p {OPTIONS}", p=LINE)
    assert run.out.splitlines()[:4] == [
        "index,x,label,kind",
        "0,0,0,border",
        "1,1,0,border",
        "2,2,0,core",
    ]
    assert run.err.splitlines() == [
        "8 points from x",
        "2 clusters; 2 core, 5 border (1 shared), 1 noise",
        "cluster sizes, largest first: 4, 3",
    ]
    assert cli(f"cluster p {OPTIONS} -o out").out == ""
    assert Path("out").read_text() == run.out
    for files in "p out", "out out", "out --label-column label":
        assert cli(f"verify {files} {OPTIONS} --core-mask kind").status == 0


@pytest.mark.parametrize(
    ("flags", "labels"),
    [
        ("--method definition", [0, 0, 0, 0, 1, 1, 1]),
        ("--metric minkowski-3", [0, 0, 0, 0, 1, 1, 1]),
        ("--no-borders", [-1, -1, 0, -1, 1, -1, -1]),
        ("--open-ball", [-1] * 7),
        ("--no-count-self", [-1] * 7),
        ("--weights w", [-1, -1, -1, 0, 0, 0, 0]),
    ],
)
def test_flags(cli, flags, labels):
    text = "x,w\n0,0.9\n1,1\n2,1\n4,1\n6,1\n7,1\n8,1\n"
    whole = json.loads(cli(f"cluster p {OPTIONS} --columns x --json {flags}", p=text).out)
    assert (whole["labels"], whole["format_version"]) == (labels, 1)


def test_iris_as_written_and_as_float64(cli):
    text = "".join(",".join(map(str, row)) + "\n" for row in load_iris().data)
    for flags, noise, other in ("", 76, 81), ("--numbers float64", 81, 76):
        run = cli(f"cluster p --eps 0.3 --min-pts 4 {flags}", p=text)
        assert run.out.count(",noise") == noise
        assert "note: rounding matters here" in run.err
        assert run.err.endswith(f"{other} noise.\n")
    assert "rounding" not in cli("cluster p --eps 0.42 --min-pts 4").err


def test_the_rounding_note_says_what_differs(cli):
    """As float64, 0.8 - 0.7 is above 0.1, and so 0.7 and 0.8 each lose a neighbour."""
    run = cli("cluster p --eps 0.1 --min-pts 3", p="0.65\n0.7\n0.75\n0.8\n")
    assert (
        "it changes the kind of 1 point. With the numbers as written, point 3 is core in cluster 0;"
        " as float64 (--numbers float64) it is border in cluster 0"
    ) in run.err
    run = cli("cluster p --eps 0.1 --min-pts 2", p=TENTHS)
    assert "the clusters of 2 points" in run.err
    assert (
        "point 2 is core in cluster 0; as float64 (--numbers float64) it is core in cluster 1"
        in run.err
    )


def test_keep_copies_the_users_columns(cli):
    text = 'CustomerID,x,name,label\n007,0,"Ann, B.",a\n-3,1,=1+1,b\n9,5,@c;-d,\n'
    line = "cluster p --eps 1 --min-pts 2"
    assert cli(f"{line} --keep customerid", p=text).out.splitlines()[:2] == [
        "index,CustomerID,x,label,kind",
        "0,007,0,0,core",
    ]
    everything = cli(f"{line} --keep all").out
    assert everything.splitlines() == [
        "index,CustomerID,x,name,label_input,label,kind",
        '0,007,0,"Ann, B.",a,0,core',
        "1,-3,1,'=1+1,b,0,core",
        "2,9,5,\"'@c;'-d\",,-1,noise",
    ]
    assert cli("verify p l --eps 1 --min-pts 2", l=everything).status == 0
    assert json.loads(cli(f"{line} --keep name --json").out)["kept"] == [
        {"name": "name", "cells": ["Ann, B.", "=1+1", "@c;-d"]}
    ]
    assert "--keep: no column 'age'" in cli(f"{line} --keep age").err


def test_a_heading_cannot_hide_a_formula_behind_a_semicolon(cli):
    run = cli(f"cluster p {OPTIONS}", p='"a;=3+3",y\n1,2\n')
    assert run.out.splitlines()[0] == 'index,"a;\'=3+3",y,label,kind'


def test_float32(cli):
    run = cli("cluster p --eps 0.5 --min-pts 2 --numbers float32", p="16777216\n16777217\n")
    assert run.out.count("core") == 2
    assert (
        "line 1, column 1 is too large"
        in cli(f"cluster p {OPTIONS} --numbers float32", p="1e39").err
    )
    assert cli(f"cluster p {OPTIONS}", p="1e400").status == 0


@pytest.mark.parametrize(
    ("labels", "flags", "status", "words"),
    [
        ("0 0 0 0", "", 0, "read as written"),
        ("0 0 1 1", "", 0, "read as float64"),
        ("0 0 1 1", "--numbers written", 3, "borderline"),
        ("0 0 0 -1", "", 3, "(0, 1), (1, 2), (2, 3)"),
        ("0 1 0 1", "", 1, "invalid"),
        ("1 1 1 0", "--noise-label 0", 3, "point 3 is labelled noise"),
        ("0 0 0 0", "--core-indices c", 1, "point 3 is not flagged core"),
    ],
)
def test_verify(cli, labels, flags, status, words):
    run = cli(f"verify p l --eps 0.1 --min-pts 2 {flags}", p=TENTHS, l=labels, c="0\n1\n2\n")
    assert run.status == status
    assert words in run.out
    as_json = cli(f"verify p l --eps 0.1 --min-pts 2 {flags} --json")
    assert (as_json.status, json.loads(as_json.out)["status"]) == (
        status,
        run.out.partition(":")[0],
    )


def test_explain(cli):
    assert cli(f"explain p 3 {OPTIONS}", p=LINE).out.splitlines() == [
        "point 3 is border: 3 points lie within 2 of it (2, 3, 4) and min_pts is 4.",
        "  Cluster 0 reaches it by core points: 2 -> 3.",
        "  Cluster 1 reaches it by core points: 4 -> 3.",
        "  It may be in any of these; its canonical label is 0.",
    ]
    assert json.loads(cli(f"explain p 3 {OPTIONS} --json").out)["chains"] == {
        "0": [2, 3],
        "1": [4, 3],
    }


def test_kdist_prints_an_eps_that_works_as_written(cli):
    run = cli("kdist p --min-pts 2", p="0.1\n0.4\n0.7\n50\n")
    eps = run.err.partition("suggested eps: ")[2].split()[0]
    assert run.out.splitlines()[:2] == ["rank,k_distance", f"0,{eps}"]
    assert float(eps) == pytest.approx(0.3)
    assert cli(f"cluster p --eps {eps} --min-pts 2").out.count("core") == 3
    assert json.loads(cli("kdist p --min-pts 2 --json").out)["suggested_eps"] == float(eps)


def test_a_degenerate_result_points_to_sweep(cli):
    assert "`refdbscan sweep`" in cli("cluster p --eps 0.5 --min-pts 2", p=LINE).err
    assert "no point is core" in cli("cluster p --eps 0.5 --min-pts 2", p=LINE).err
    assert "one cluster holds 8 of the 8 points" in cli("cluster p --eps 12 --min-pts 2").err
    assert "note" not in cli("cluster p --eps 2 --min-pts 2").err  # 7 of 8
    lonely = "".join(f"{10 * k}\n" for k in [*range(1, 30), 1])
    assert "nearly every point is noise" in cli("cluster p --eps 1 --min-pts 2", p=lonely).err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "required: COMMAND"),
        ("cluster p --eps 1", "--min-pts"),
        ("cluster p --eps -1 --min-pts 2", "--eps must not be negative"),
        ("cluster p --eps nan --min-pts 2", "--eps is 'nan'"),
        ("cluster p --eps 1,5 --min-pts 2", "decimal point"),
        ("cluster p --eps 1e999999999 --min-pts 2", "--eps has an exponent"),
        ("cluster p --eps 1 --min-pts 2.5", "--min-pts: it must be a whole number"),
        (f"cluster missing {OPTIONS}", "cannot read missing: No such file"),
        (f"cluster . {OPTIONS}", "cannot read .: Is a directory"),
        (f"cluster p {OPTIONS} --metric l7", "metric must be"),
        (f"cluster p {OPTIONS} --metric haversine", "needs two columns"),
        (f"cluster p {OPTIONS} --encoding klingon", "--encoding klingon"),
        (f"cluster p {OPTIONS} -o p", "already uses that file"),
        (f"cluster p {OPTIONS} -o nowhere/out", "no such folder"),
        (f"cluster p {OPTIONS} -o .", "cannot write ."),
        (f"cluster p {OPTIONS} --plot out.doc", "must end in .png"),
        (f"verify p {OPTIONS}", "--label-column"),
        (f"verify - - {OPTIONS}", "only one file"),
        (f"explain p 8 {OPTIONS}", "POINT is 8, but there are 8 points"),
        ("kdist p --min-pts 9", "lower min_pts"),
        ("crosscheck --dimensions two -- true", "--dimensions"),
        ("crosscheck --replay p --seed 1 -- true", "--replay"),
        ("crosscheck -- true", "did not get ready"),
    ],
)
def test_bad_usage_is_one_sentence_and_status_2(cli, line, words):
    run = cli(line, p=LINE)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert words in run.err
    assert (os.listdir(), Path("p").read_text()) == (["p"], LINE)


def test_text_from_the_file_stays_text(cli):
    run = cli(f"cluster p {OPTIONS} --plot out.svg", p='=1+1,"$\\frac{\x1b[2J$",高さ\n1,2,3\n')
    assert run.out.splitlines()[0] == "index,'=1+1,$\\frac{\\x1b[2J$,高さ,label,kind"
    assert "\x1b" not in run.err + Path("out.svg").read_text()


@pytest.mark.parametrize(
    "command", [f"cluster p {OPTIONS}", f"verify p l {OPTIONS}", "kdist p --min-pts 3"]
)
def test_plot(cli, command, monkeypatch):
    cli(f"{command} --plot out.png", p=LINE, l="0 0 0 0 0 0 0 0")
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    monkeypatch.delattr("refdbscan.plot")
    monkeypatch.delitem(sys.modules, "refdbscan.plot")
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    run = cli(f"{command} --plot other.png")
    assert (run.status, run.err) == (
        2,
        "refdbscan: pictures need Matplotlib: run `pip install matplotlib`\n",
    )


@pytest.mark.parametrize(
    ("fault", "status"), [(ZeroDivisionError, 4), (MemoryError, 4), (KeyboardInterrupt, 130)]
)
def test_a_failure_while_writing_leaves_the_old_file_and_is_no_verdict(
    cli, monkeypatch, fault, status
):
    def fail(*_):
        raise fault

    monkeypatch.setattr(Path, "replace", fail)
    assert cli(f"cluster p {OPTIONS} -o out", p=LINE, out="old").status == status
    assert (sorted(os.listdir()), Path("out").read_text()) == (["out", "p"], "old")


def test_standard_input_and_a_closed_pipe():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "cluster", "-", *OPTIONS.split()], **pipes) as process:
        process.stdin.write(b"5\n" * 50_000)
        process.stdin.close()
        assert process.stdout.readline() == b"index,column 1,label,kind\n"
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
def test_a_full_disk():
    with open("/dev/full", "w") as full:
        command = [*PROGRAM, "cluster", "-", *OPTIONS.split()]
        run = subprocess.run(command, input=b"5\n", stdout=full, stderr=subprocess.PIPE)
    assert run.returncode == 2
    assert run.stderr.endswith(b"refdbscan: cannot write the output: No space left on device\n")


@needs_posix
def test_a_long_run_shows_progress_on_a_terminal():
    ours, theirs = os.openpty()
    command = [*PROGRAM, "cluster", "-", *OPTIONS.split()]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=theirs
    ) as process:
        assert b"reading" in os.read(ours, 100)  # it is still waiting for its input
        assert process.communicate(b"5\n")[0].endswith(b"0,5,-1,noise\n")
    os.close(ours)
    os.close(theirs)


def test_crosscheck_saves_what_it_finds_and_says_how_to_replay_it(cli):
    adapter = [sys.executable, str(ROOT / "spec" / "adapters" / "adapter.py")]
    assert cli("crosscheck --budget 0.05 --dimensions 1-3 --", *adapter).out.startswith("passed")
    assert os.listdir() == []
    run = cli("crosscheck --budget 0.05 --open-ball --", *adapter)
    assert (run.status, run.out.splitlines()[1]) == (1, "It passes without --open-ball.")
    _, *again = shlex.split(run.err.partition("again: ")[2])
    replayed = cli("crosscheck --json", *again[1:])
    assert replayed.status == 1
    assert json.loads(replayed.out)["failures"][0]["outcome"] == "wrong"


@pytest.mark.parametrize(
    ("points", "options", "label"),
    [
        ("x\n1e-324\n2e-324\n", "--eps 0", 0),
        ("x,y\n3e-324,7e-324\n1,1\n", "--eps 0.01 --metric cosine", 0),
        ("x\n100000.2\n100000.3\n", "--eps 0.100000000001", -1),
    ],
)
def test_labels_that_are_right_only_as_float64_are_valid(cli, points, options, label):
    """As float64 the first two are equal, the next parallel, and the last 0.1 + 6e-12 apart."""
    line = f"verify p l --min-pts 2 {options}"
    assert cli(f"{line} --numbers written", p=points, l=f"{label}\n{label}\n").status != 0
    assert cli(line).status == 0
