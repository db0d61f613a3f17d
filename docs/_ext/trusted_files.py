"""The table of the files behind each kind of verdict, from real runs."""

import numpy as np
from _files_run import files_run
from sphinx.util.docutils import SphinxDirective

from refdbscan import dbscan, verify

POINTS = np.random.default_rng(0).integers(0, 60, (400, 2)) / 10
ASKED = {"eps": 0.3, "min_pts": 3}


def run(size, status, route, **changes):
    points = POINTS[:size]
    labels = np.array(dbscan(points, **ASKED | changes).labels)

    def job():
        verdict = verify(points, labels, **ASKED)
        assert (verdict.status, bool(verdict)) == (status, status == "valid")

    assert verify(points, labels, **ASKED).route == route
    return files_run(job)


class TrustedFiles(SphinxDirective):
    def run(self):
        runs = {
            "Valid, 300 points": run(300, "valid", "definition"),
            "Valid, 400 points": run(400, "valid", "fast"),
            "Invalid, 300 points": run(300, "invalid", "definition", min_pts=9),
            "Borderline, 300 points": run(300, "borderline", "definition", eps=0.3 + 1e-9),
        }
        lines = [f"| File | {' | '.join(runs)} |", f"|---|{'--:|' * len(runs)}"]
        for path in dict.fromkeys(path for files in runs.values() for path in sorted(files)):
            sizes = [str(files.get(path, "")) for files in runs.values()]
            lines.append(f"| {{source}}`{path} <refdbscan/{path}>` | {' | '.join(sizes)} |")
        totals = [f"**{sum(files.values()):,}**" for files in runs.values()]
        lines.append(f"| **In all** | {' | '.join(totals)} |")
        return self.parse_text_to_nodes("\n".join(lines))


def setup(app):
    app.add_directive("trusted-files", TrustedFiles)
