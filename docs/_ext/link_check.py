"""Fail the build if any link, picture, script or anchor within the manual is missing."""

from pathlib import Path

from _dead_links import dead_links
from sphinx.util import logging


def check(app, error):
    if error or app.builder.name != "html":
        return
    folder = Path(app.outdir)
    for message in dead_links(folder, [folder / f"{name}.html" for name in app.env.found_docs]):
        logging.getLogger(__name__).error(message)
        app.statuscode = 1


def setup(app):
    app.connect("build-finished", check, priority=900)  # after others have written their files
