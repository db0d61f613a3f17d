"""Sphinx settings. The manual builds, and is read, without a network."""

import sys
from pathlib import Path

import refdbscan

OWN_EXTENSIONS = Path(__file__).parent / "_ext"  # a name that starts with _ is only a helper
sys.path.insert(0, str(OWN_EXTENSIONS))

project = "refdbscan"
release = version = refdbscan.__version__
author = "The refdbscan authors"
copyright = f"2027, {author}"

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.napoleon",
    "sphinx_design",
    "sphinxarg.ext",
    *sorted(path.stem for path in OWN_EXTENSIONS.glob("[!_]*.py")),
]
exclude_patterns = ["_build", "reference/survey-results.md"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_typehints = "none"
napoleon_use_ivar = True
strip_signature_backslash = True  # with this, napoleon keeps the last character of labels_
smartquotes = False  # it would turn the two hyphens of a flag into a dash
doctest_global_setup = "from refdbscan import *\nfrom refdbscan.estimator import DBSCAN"

html_theme = "furo"
html_title = f"refdbscan {release}"
html_math_renderer = "mathml"
html_static_path = ["_static", "_ext/links.css"]
html_css_files = ["manual.css", "links.css"]
html_js_files = [("step-through.js", {"defer": "defer"})]
html_copy_source = False
