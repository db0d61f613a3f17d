"""Cross-check real libraries, and write the table of the manual's survey page.

Only generated cases are used, since several vectors were modelled on these very libraries.
"""

import os
import re
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

from refdbscan import Convention, crosscheck
from refdbscan.conformance.process import Program

ROOT = Path(__file__).parents[2]
ADAPTERS = ROOT / "spec" / "adapters"
JAR = os.environ.get("COMMONS_MATH_JAR", "/usr/share/java/commons-math3.jar")


def python(name):
    return [sys.executable, str(Path(__file__).with_name("libraries.py")), name]


def printed(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def r_version(package):
    return printed("Rscript", "-e", f'cat(packageDescription("{package}")$Version)')


def jar_version():
    """Its releases carry their version in the file's name."""
    names = (
        path.name for path in Path(JAR).parent.iterdir() if path.exists() and path.samefile(JAR)
    )
    return max(match for name in names for match in re.findall(r"-([0-9.]+)\.jar", name))


def libraries():
    """Each one's name, version, command and declaration."""
    own, r = Convention(count_self=False), ["Rscript", str(ADAPTERS / "adapter.R")]
    strict = Convention(closed=False)
    tree = [sys.executable, str(ADAPTERS / "adapter.py")]
    yield "scikit-learn, defaults", version("scikit-learn"), python("scikit_learn"), {}
    yield "scikit-learn, kd_tree", version("scikit-learn"), tree, {}
    yield "dbscan (PyPI)", version("dbscan"), python("pypi_dbscan"), {"dimensions": range(2, 21)}
    yield "mlpack", version("mlpack"), python("mlpack"), {}
    yield "pyclustering", version("pyclustering"), python("pyclustering"), {"convention": own}
    yield "Open3D", version("open3d-cpu"), python("open3d"), {"convention": strict, "dimensions": 3}
    yield "R dbscan", r_version("dbscan"), r, {"noise_label": 0}
    yield "R fpc", r_version("fpc"), [*r, "fpc"], {"noise_label": 0}
    java = ["java", "-cp", JAR, str(ADAPTERS / "Adapter.java")]
    yield "Commons Math", jar_version(), java, {"convention": own}
    npm = printed("node", "-p", 'require("density-clustering/package.json").version')
    yield "density-clustering", npm, ["node", str(ADAPTERS / "adapter.js")], {"convention": strict}


def conventions(declared):
    words = ["self not counted"] * (not declared.convention.count_self)
    words += ["open ball"] * (not declared.convention.closed)
    words += [f"noise is {declared.noise_label}"] * (declared.noise_label != -1)
    if dimensions := declared.dimensions:
        words.append(" to ".join(f"{d}-D" for d in sorted({dimensions[0], dimensions[-1]})))
    return ", ".join(words) or "default"


def main(target, seed="0"):
    rows = ["| Library | Version | Declared | Result | Smallest counterexample |", "|---" * 5 + "|"]
    details = []
    for name, release, command, declaration in libraries():
        started = time.monotonic()
        with Program(command, timeout=60) as program:
            report = crosscheck(program, skip=["vector"], seed=int(seed), **declaration)
        print(f"== {name} ({time.monotonic() - started:.0f} s)\n{report}", flush=True)
        result = str(report).partition("\n")[0]
        sizes = [f"{len(f.points)} points ({f.case.tier} tier)" for f in report.failures]
        smallest = sizes[0] if sizes else "none"
        rows.append(
            f"| {name} | {release} | {conventions(report.declared)} | {result} | {smallest} |"
        )
        if shown := [*report.failures, *(r for r in report.remarks if r.verdict is None)]:
            findings = "\n\n".join(("" if f.failed else "allowed: ") + str(f) for f in shown)
            details.append(f"## {name}\n\n```text\n{findings}\n```")
    Path(target).write_text("\n\n".join(["\n".join(rows), *details]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
