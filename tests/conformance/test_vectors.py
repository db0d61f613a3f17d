"""Clause: vectors."""

import json
from unittest import SkipTest

import jsonschema
import pytest

from refdbscan import SPEC_VERSION, Case, vectors, verify
from tests import model
from tests.conformance.implementations import WRONG, general
from tests.support import EVERY_METRIC, METHODS, ROOT, run

FILE = json.loads((ROOT / "spec" / "vectors.json").read_text())


def test_the_file_keeps_its_schema_and_covers_every_metric():
    jsonschema.validate(FILE, json.loads((ROOT / "spec" / "vectors.schema.json").read_text()))
    assert FILE["spec_version"] == SPEC_VERSION
    assert len({vector["name"] for vector in FILE["vectors"]}) == len(FILE["vectors"])
    assert {vector["metric"] for vector in FILE["vectors"]} == set(EVERY_METRIC)


@pytest.mark.parametrize("vector", FILE["vectors"], ids=lambda vector: vector["name"])
def test_the_stored_answers_are_the_definitions(vector):
    case, stored = Case.from_dict(vector), (vector["kinds"], vector["allowed_clusters"])
    assert case.tier == vector["tier"]
    assert model.solve(case) == stored
    assert all(model.described(run(case, method=method)) == stored for method in METHODS)
    for candidate in vector.get("candidates", []):
        verdict = verify(case.points, candidate["labels"], **case.arguments)
        assert verdict.status == candidate["status"]
        assert bool(verdict) == (model.renamed(candidate["labels"]) in model.allowed(stored[1]))
        assert verdict or candidate["rule"] == verdict.violations[0].rule


@pytest.mark.parametrize("vector", vectors(metrics=EVERY_METRIC, weights=True), ids=str)
def test_as_pytest_parameters(vector):
    vector.check(general)
    if vector.case.points:
        with pytest.raises(AssertionError, match="This vector catches"):
            vector.check(lambda points, *_, **__: [0] * (len(points) + 1))


def test_a_vector_fails_or_skips():
    def unsupported(*_):
        raise NotImplementedError

    [vector] = [vector for vector in vectors() if vector.name == "label-group-of-three"]
    with pytest.raises(AssertionError, match="core-is-clustered"):
        vector.check(WRONG["small clusters dropped"])
    with pytest.raises(SkipTest):
        vector.check(unsupported)
