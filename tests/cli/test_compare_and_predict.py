"""``refdbscan compare`` and ``refdbscan predict``."""

import json

import pytest

LINE = "x\n0\n1\n2\n4\n6\n7\n8\n20\n"
RIGHT = "0 0 0 0 1 1 1 -1"
OPTIONS = "--eps 2 --min-pts 4"


@pytest.mark.parametrize(
    ("b", "flags", "status", "words"),
    [
        (RIGHT, "", 0, "have the same labels"),
        ("2 2 2 2 1 1 1 0", "--b-noise-label 0", 0, "only in their numbering"),
        ("2 2 2 2 1 1 1 0", "", 1, "convention in b: 1 point (7)"),
        ("0 0 0 1 1 1 1 -1", "", 0, "shared-border: 1 point (3)"),
        ("0 0 0 0 1 1 1 1", "", 1, "fault in b: 1 point (7)"),
        ("0 0 0 0 -1 -1 -1 -1", "--b-tolerance 0.1", 3, "rounding in b: 3 points (4, 5, 6)"),
    ],
)
def test_compare(cli, b, flags, status, words):
    done = cli(f"compare p a b {OPTIONS} {flags}", p=LINE, a=RIGHT, b=b)
    assert (done.status, words in done.out) == (status, True), done


def test_compare_columns_of_the_file_as_json(cli):
    table = "x,ours,theirs\n0,0,u\n1,0,u\n9,-1,u\n"
    flags = "--a-label-column ours --b-label-column theirs --eps 1 --min-pts 2 --json"
    document = json.loads(cli(f"compare p {flags}", p=table).out)
    assert (document["format"], document["input"]["columns"]) == ("refdbscan-comparison", ["x"])
    assert document["differences"] == [
        {"point": 2, "a": -1, "b": "u", "cause": "fault", "whose": "b"}
    ]
    assert (document["a"]["status"], document["b"]["status"]) == ("valid", "invalid")


def test_compare_takes_the_reading_under_which_more_is_valid(cli):
    files = {"p": "0.7\n1.0\n", "written": "0\n0\n", "floats": "-1\n-1\n"}
    done = cli("compare p floats floats --eps 0.3 --min-pts 2", **files)
    assert (done.status, "read as float64" in done.out) == (0, True)
    done = cli("compare p written floats --eps 0.3 --min-pts 2")
    assert (done.status, "rounding in b: 2 points" in done.out) == (3, True)


def test_predict_matches_headings_and_keeps_text_as_text(cli):
    files = {"old": "x,y,w\n0,9,2\n9,0,2\n", "new": "y,note,x\n0.5,=1+1,9\n5,b,5\n"}
    line = "predict old new --eps 1 --min-pts 2 --weights w --keep note"
    assert cli(line, **files).out == (
        "index,note,x,y,label,kind\n0,'=1+1,9,0.5,1,border\n1,b,5,5,-1,noise\n"
    )
    document = json.loads(cli(line, "--json").out)
    assert (document["format"], document["labels"]) == ("refdbscan-prediction", [1, -1])
    assert document["kept"] == [{"name": "note", "cells": ["=1+1", "b"]}]


@pytest.mark.parametrize(
    ("old", "new", "flags", "labels"),
    [
        ("1.0\n", "0.7\n", "", [0]),
        ("1.0\n", "0.7\n", "--numbers float64", [-1]),
        ("x\n1\n", "x\n", "", []),
        ("x,y\n0,9\n9,0\n", "7,9,0\n", "--new-columns 2,3", [1]),
        ("lon,lat\n10,50\n50,10\n", "lat,lon\n10,50\n", "--metric haversine-km", [1]),
        ("0,5\n5,0\n", "4,0.3\n0.1,9\n7,7\n", "--metric precomputed", [1, 0, -1]),
    ],
)
def test_predict(cli, old, new, flags, labels):
    done = cli(f"predict old new --eps 0.3 --min-pts 1 --json {flags}", old=old, new=new)
    assert done.status == 0, done.err
    assert json.loads(done.out)["labels"] == labels


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("compare p a", "result b is missing"),
        ("compare p - -", "only one file can come from standard input"),
        ("compare p a two", "two has 1 label for 8 points"),
        ("predict p a", "no column 'x' in a"),
        ("predict two three", "three has 3 columns and two has 2"),
        ("predict p two --new-columns 1,2", "each has 2 coordinates, but the old points have 1"),
        ("predict p two -o two", "already uses that file"),
        ("predict p p --no-borders", "as a border point"),
    ],
)
def test_bad_input(cli, line, words):
    done = cli(f"{line} {OPTIONS}", p=LINE, a=RIGHT, two="1,2\n", three="1,2,3\n")
    assert (done.status, done.out, words in done.err) == (2, "", True), done.err


def test_new_points_without_the_old_headings_are_asked_about(cli):
    run = cli("predict p n --eps 1 --min-pts 1", p="x,y\n0,0\n", n="0.5,0.5\n")
    assert (run.status, run.err.startswith("refdbscan: no column 'x' in n")) == (2, True)
    assert cli("predict p n --eps 1 --min-pts 1 --new-columns 1,2").out.endswith(",0,border\n")


def test_a_total_below_the_new_points_has_a_flag_of_its_own(cli):
    files = {"p": "x\n0.5\n7.5\n", "n": "name,x\nann,0.25\nbob,7.25\nTotal,7.5\n"}
    line = "predict p n --eps 1 --min-pts 1 --json"
    assert "pass --new-skip-footer 1 to" in cli(line, **files).err
    assert json.loads(cli(f"{line} --new-skip-footer 1").out)["labels"] == [0, 1]
