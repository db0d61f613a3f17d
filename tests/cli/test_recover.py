"""The command recover."""

import json
import math

import pytest

POINTS = "x\n0\n0.1\n0.2\n0.5\n0.6\n0.7\n3\n"
LABELS = "0\n0\n0\n1\n1\n1\n-1\n"


def test_the_ends_are_those_of_the_numbers_as_written(cli):
    done = cli("recover points labels", points=POINTS, labels=LABELS)
    assert done.status == 0
    assert done.out.splitlines() == [
        "min_pts,eps,low,high",
        "2,0.2,0.1,0.29999999999999993",
        "3,0.2,0.1,0.29999999999999993",
    ]
    assert "2 values of min_pts fit" in done.err


@pytest.mark.parametrize("flags", ["", "--open-ball"])
@pytest.mark.parametrize("numbers", ["written", "float64", "float32"])
def test_verify_accepts_the_printed_ends_and_nothing_beyond(cli, numbers, flags):
    """Clause: fit."""
    arguments = f"points labels --min-pts 2 --numbers {numbers} {flags}"
    [fit] = json.loads(cli(f"recover {arguments} --json", points=POINTS, labels=LABELS).out)["fits"]
    low, high = fit["low"], fit["high"]
    tried = [math.nextafter(low, 0), low, fit["eps"], high, math.nextafter(high, 9)]
    is_valid = [cli(f"verify {arguments} --eps {eps!r}").status == 0 for eps in tried]
    assert is_valid == [False, True, True, True, False]


def test_labels_that_only_floats_give_are_found_under_that_reading(cli):
    """As floats, 0.3 - 0.2 is less than 0.2 - 0.1."""
    done = cli("recover points --label-column c", points="x,c\n0.1,-1\n0.2,0\n0.3,0\n")
    assert done.status == 0
    assert done.err.endswith("--min-pts 2 --numbers float64\n")


def test_json_has_null_for_an_infinite_end(cli):
    done = cli("recover points labels --min-pts 2 --json", points=POINTS, labels="a\n" * 7)
    answer = json.loads(done.out)
    assert (answer["format"], answer["format_version"]) == ("refdbscan-fits", 1)
    assert answer["fits"] == [{"min_pts": 2, "low": 2.3, "high": None, "eps": 3.0}]


def test_no_fit_and_bad_input_have_their_own_statuses(cli):
    done = cli("recover points labels", points=POINTS, labels="0\n1\n0\n1\n0\n1\n0\n")
    assert (done.status, done.out) == (1, "min_pts,eps,low,high\n")
    assert "no eps gives these labels at any min_pts from 1 to 50" in done.err
    done = cli("recover points")
    assert done.status == 2
    assert "give a file of labels" in done.err


def test_the_summary_does_not_pass_its_flags_off_as_complete(cli):
    run = cli("recover p l --no-count-self", p="x\n0\n1\n5\n", l="0\n0\n-1\n")
    assert run.err.endswith("--min-pts 1, under the same metric and convention\n")
