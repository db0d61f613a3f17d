"""From a recipe to a case. Each has its own random generator, seeded by its name."""

from dataclasses import replace
from random import Random

from refdbscan.classification import Kind
from refdbscan.clustering import dbscan
from refdbscan.conformance.cases import Case
from refdbscan.conformance.declaration import Declaration
from refdbscan.conformance.disguises import clear_of_tolerance, mapped
from refdbscan.conformance.recipes import Order, Recipe
from refdbscan.conformance.settings import in_metric
from refdbscan.metrics import as_metric


def generate(recipe: Recipe, declared: Declaration, seed: int) -> Case | None:
    """The case, unless its shape means nothing under its metric (clause ``generated``)."""
    first_name, _, _ = recipe.name.partition("/again/")
    random = Random(f"{seed}/{first_name}")
    metric = recipe.metric or random.choice(declared.metrics)
    shape = recipe.shape(random, as_metric(metric).dimension or recipe.dimension)
    named = replace(shape, name=recipe.name)
    case = named if recipe.metric else in_metric(random, _arranged(random, named, recipe), metric)
    if case is None:
        return None
    if declared.tolerance and recipe.size:  # among the many small cases, some have no tie anyway
        case = clear_of_tolerance(case, declared.tolerance)
    if declared.weights and random.random() < 0.5:
        case = _weighted(random, case)
    return (recipe.again(random, case) if recipe.again else case).in_floats()


def _arranged(random: Random, case: Case, recipe: Recipe) -> Case:
    case = _reordered(random, case, recipe.order)
    if recipe.ends_in_a_cluster:
        noise, rows = dbscan(case.points, **case.arguments).noise, list(range(len(case.points)))
        last_clustered = max(set(rows) - noise, default=rows[-1])
        rows.append(rows.pop(last_clustered))
        case = case.take(rows)
    return _shifted(random, case)


def _reordered(random: Random, case: Case, order: Order) -> Case:
    """Unless the recipe says, mostly shuffled; but also sorted, or with the core points last."""
    rows, draw = list(range(len(case.points))), random.random()
    is_free = order is Order.ANY
    if order is Order.REVERSED:
        rows.reverse()
    elif order is Order.SHUFFLED or (is_free and draw < 0.7):
        random.shuffle(rows)
    elif is_free and draw < 0.85:
        rows.sort(key=lambda p: tuple(case.points[p]), reverse=draw < 0.78)
    if is_free and draw < 0.3 and len(rows) < 100:  # borders are then called noise, and reclaimed
        kinds = dbscan(case.points, **case.arguments).kinds
        rows.sort(key=lambda p: kinds[p] is Kind.CORE)
    return case.take(rows)


def _shifted(random: Random, case: Case) -> Case:
    """Whole numbers also come in eighths, and moved below zero."""
    if any(type(x) is not int for row in case.points for x in row):
        return case
    shift = random.choice((0, 0, random.randint(-40, 5)))
    unit = random.choice((1, 1, 1 / 8))
    return mapped(case, lambda x: (x + shift) * unit, unit)


def _weighted(random: Random, case: Case) -> Case:
    choices = random.choice(((1, 2, 3), (0, 1, 1, 2), (0.25, 0.5, 1, 1.5, 2.75), (1, 1, 2, 3, -1)))
    return replace(case, weights=[random.choice(choices) for _ in case.points])
