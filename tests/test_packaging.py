"""What the package imports, and that it works when installed with nothing else."""

import ast
import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.support import ROOT

EXTRAS = {
    "plot": {"matplotlib"},
    "strategies": {"hypothesis"},
    "estimator": {"numpy", "sklearn"},
    "npy": {"numpy"},
    "parquet": {"pyarrow"},
}
# A module may import from its own line, and from those above it.
LAYERS = [
    "errors version files inputs column components",
    "grid",
    "metrics",
    "inputs.problem",
    "neighbourhoods",
    "classification",
    "reachability",
    "expansion",
    "nearest boxes",
    "links",
    "prose",
    "explanation fast",
    "prediction",
    "result",
    "routes",
    "clustering",
    "hierarchy",
    "parameters",
    "verification formats",
    "comparing",
    "conformance",
    "plot strategies estimator tags",
    "cli",
    "__init__ __main__",
]
ADAPTER = """
import sys, refdbscan
input(); print("@refdbscan ready 1", flush=True)
for line in sys.stdin:
    _, case, n, _, eps, m, *_ = line.split()
    points = [list(map(float, input().split())) for _ in range(int(n))]
    labels = refdbscan.dbscan(points, eps=float(eps), min_pts=int(m)).labels
    print("@refdbscan", case, "labels", *labels, flush=True)
"""


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_core_imports_only_the_standard_library():
    for path in (ROOT / "refdbscan").rglob("*.py"):
        foreign = {name.partition(".")[0] for name in imports(path)} - sys.stdlib_module_names
        assert foreign - {"refdbscan"} == EXTRAS.get(path.stem, set()), path


def layer_of(module):
    parts = module.split(".")[1:]
    for name in ".".join(parts[:2]), *parts[:1]:
        for rank, layer in enumerate(LAYERS):
            if name in layer.split():
                return rank
    raise AssertionError(f"{module} is in no layer")


def internal_imports():
    for path in (ROOT / "refdbscan").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        yield from ((module, name) for name in imports(path) if name.startswith("refdbscan."))


def test_imports_go_one_way():
    assert [pair for pair in internal_imports() if layer_of(pair[1]) > layer_of(pair[0])] == []


def test_the_fast_path_has_one_door():
    from_outside = {
        (module, name)
        for module, name in internal_imports()
        if name.startswith("refdbscan.fast") and not module.startswith("refdbscan.fast")
    }
    assert from_outside == {
        ("refdbscan.routes.quicker", "refdbscan.fast"),
        ("refdbscan.hierarchy.tree", "refdbscan.fast"),
        ("refdbscan.parameters", "refdbscan.fast"),
        ("refdbscan.prediction.cores", "refdbscan.fast"),
    }


def test_only_the_command_line_knows_argparse():
    for path in (ROOT / "refdbscan").rglob("*.py"):
        assert path.parent.name == "cli" or "argparse" not in imports(path), path


def run(*command, cwd):
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=clean, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.once
@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_installed_alone(source, tmp_path):
    copy = shutil.copytree(
        ROOT,
        tmp_path / "source",
        ignore=shutil.ignore_patterns(".*", "_build", "mutants", "__pycache__"),
    )
    if source == "git":
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in ["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]:
            run("git", *step, cwd=copy)
        target = f"git+{copy.as_uri()}"
    else:
        run(sys.executable, "-m", "build", f"--{source}", cwd=copy)
        [target] = (copy / "dist").iterdir()
    venv.create(tmp_path / "env")
    python, program = tmp_path / "env/bin/python", tmp_path / "env/bin/refdbscan"
    run(sys.executable, "-m", "pip", "--python", python, "install", target, cwd=tmp_path)
    shutil.rmtree(copy)
    (tmp_path / "p.csv").write_text("x\n0\n1\n9\n")
    options = "--eps", "1", "--min-pts", "2"
    run(program, "cluster", "p.csv", *options, "-o", "out.csv", cwd=tmp_path)
    assert run(program, "verify", "p.csv", "out.csv", *options, cwd=tmp_path).startswith("valid")
    report = run(
        program, "crosscheck", "--budget", "0.05", "--", python, "-c", ADAPTER, cwd=tmp_path
    )
    assert report.startswith("passed")
    assert list(tmp_path.glob("env/lib/*/site-packages/refdbscan/py.typed"))
