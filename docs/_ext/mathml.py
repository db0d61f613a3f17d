"""Mathematics as MathML, which browsers draw without a script or a network."""

from docutils import nodes
from latex2mathml.converter import convert


def visit(translator, node):
    block = isinstance(node, nodes.math_block)
    markup = convert(node.astext(), display="block" if block else "inline")
    translator.body.append(f'<div class="formula">{markup}</div>' if block else markup)
    raise nodes.SkipNode


def setup(app):
    app.add_html_math_renderer("mathml", (visit, None), (visit, None))
