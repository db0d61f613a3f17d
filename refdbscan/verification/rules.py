"""The rules that a labelling must keep (theorem ``rules-are-sound-and-complete``).

Each rule is a function that gives the points which break it, followed by its witness.
"""

from collections.abc import Callable, Sequence

from refdbscan.classification import Kind
from refdbscan.inputs.display import show
from refdbscan.prose import listing
from refdbscan.verification.comparison import Comparison
from refdbscan.verification.violation import Rule
from refdbscan.verification.witnesses import Evidence, Witness, confirm


def point_is_listed(c: Comparison) -> list[int]:
    """Clause ``point-is-listed``."""
    return [p for p, lists in enumerate(c.claim.places) if not lists]


def point_is_not_repeated(c: Comparison) -> list[int]:
    """Clause ``point-is-not-repeated``."""
    return [p for p, lists in enumerate(c.claim.places) if len(lists) > 1 and len(set(lists)) == 1]


def point_is_in_one_place(c: Comparison) -> list[int]:
    """Clause ``point-is-in-one-place``."""
    return [p for p, lists in enumerate(c.claim.places) if len(set(lists)) > 1]


def _wrongly_listed(e: Evidence, p: int) -> Witness:
    lists = ["noise" if at is None else f"cluster {at}" for at in e.claim.places[p]]
    where = f"listed in {listing(lists, ' and in ')}" if lists else "in no list"
    return Witness([p], f"point {p} is {where}.")


def core_is_clustered(c: Comparison) -> list[int]:
    """Clause ``core-is-clustered``."""
    return [p for p in c.unnamed if c.lower.kinds[p] is Kind.CORE]


def _core_as_noise(e: Evidence, p: int) -> Witness:
    confirm(e.is_core(p))
    return e.counted(p, f"point {p} is labelled noise, but it is core")


def cluster_is_not_split(c: Comparison) -> list[int]:
    """Clause ``cluster-is-not-split``."""
    return [p for p in c.lower_cores if c.names[p] != c.name_of[c.lower.labels[p]]]


def _split(e: Evidence, p: int) -> Witness | None:
    own_name = e.claim.names[p]
    for among in e.space.around(p), e.cluster_of(p):  # the first often has a pair, and is quick
        mates = e.cores(among)
        alike = [q for q, name, _ in mates if name == own_name]
        unlike = [q for q, name, _ in mates if name not in (own_name, None)]
        if pair := e.neighbouring_cores(alike, unlike):
            break
    if pair is None:
        return None  # only core points labelled noise join the two parts, and those are reported
    a, b = pair
    return Witness(
        pair,
        f"points {a} and {b} are labelled {e.name(a)} and {e.name(b)}, but they are neighbours and"
        f" both are core: they are {e.apart(a, b)} apart and eps is {show(e.truth.problem.eps)}.",
    )


def clusters_are_not_merged(c: Comparison) -> list[int]:
    """Clause ``clusters-are-not-merged``."""
    return [p for p in c.upper_cores if c.upper.labels[p] != c.cluster_of[c.names[p]]]


def _merged(e: Evidence, p: int) -> Witness:
    own_name, own_cluster = e.claim.names[p], e.truth.labels[p]

    def namesakes_outside(among: Sequence[int]) -> list[int]:
        return [q for q, name, at in e.cores(among) if name == own_name and at != own_cluster]

    mates = e.cores(e.cluster_of(p))
    a, b = e.nearest_cores([q for q, name, _ in mates if name == own_name], namesakes_outside)
    e.confirm_no_step_leaves([q for q, _, _ in mates])
    return Witness(
        [a, b],
        f"core points {a} and {b} are both labelled {e.name(a)}, but no chain of core points links"
        f" them: across the gap they are the nearest pair, {e.apart(a, b)} apart, and eps is"
        f" {show(e.truth.problem.eps)}.",
    )


def cluster_has_core(c: Comparison) -> list[int]:
    """Clause ``cluster-has-core``."""
    return c.coreless


def _no_core(e: Evidence, p: int) -> Witness:
    group = [q for q, name in enumerate(e.claim.names) if name == e.claim.names[p]]
    confirm(not any(map(e.is_core, group)))
    lead = f"no point labelled {e.name(p)} ({listing(group)}) is core; take point {p}"
    return Witness([p, *(q for q in group if q != p)], e.counted(p, lead).sentence)


def border_is_clustered(c: Comparison) -> list[int]:
    """Clause ``border-is-clustered``. A cluster that is all noise breaks an earlier rule."""
    borders = [p for p in c.unnamed if c.lower.kinds[p] is Kind.BORDER]
    return [p for p in borders if all(home in c.name_of for home in c.lower.homes(p))]


def _border_as_noise(e: Evidence, p: int) -> Witness:
    core = e.cores_around(p)[0]
    lead = f"point {p} is labelled noise, but it is {e.apart(p, core)} from core point {core}"
    points, sentence = e.counted(core, lead, called=f"point {core}")
    return Witness([p, *(q for q in points if q != p)], sentence)


def border_is_reached(c: Comparison) -> list[int]:
    """Clause ``border-is-reached``."""
    borders = [p for p in c.not_core if c.upper.kinds[p] is Kind.BORDER]
    return [p for p in borders if all((c.names[p], at) not in c.held for at in c.upper.homes(p))]


def _border_not_reached(e: Evidence, p: int) -> Witness:
    confirm(e.kind(p) is Kind.BORDER)
    cores = e.cores_around(p)
    return Witness(
        [p, *cores],
        f"border point {p} is labelled {e.name(p)}, but no cluster with that label reaches it: its"
        f" core neighbours are {listing([f'{q} ({e.name(q)})' for q in cores])}.",
    )


def noise_is_not_clustered(c: Comparison) -> list[int]:
    """Clause ``noise-is-not-clustered``."""
    return [p for p in c.not_core if c.upper.kinds[p] is Kind.NOISE]


def _noise_in_cluster(e: Evidence, p: int) -> Witness:
    confirm(e.kind(p) is Kind.NOISE)
    why = "neither it nor any neighbour is core" if e.space.convention.borders else "it is not core"
    return e.counted(p, f"point {p} is labelled {e.name(p)}, but {why}")


def core_flag_is_right(c: Comparison) -> list[int]:
    """Clause ``core-flag-is-right``."""
    flags = list(enumerate(c.claim.cores or ()))
    too_many = [p for p, flag in flags if flag and c.upper.kinds[p] is not Kind.CORE]
    too_few = [p for p, flag in flags if not flag and c.lower.kinds[p] is Kind.CORE]
    return sorted(too_many + too_few)


def _wrong_flag(e: Evidence, p: int) -> Witness:
    said = "is not flagged core, but it is" if e.is_core(p) else "is flagged core, but it is not"
    return e.counted(p, f"point {p} {said}")


RULES: dict[
    Rule, tuple[Callable[[Comparison], list[int]], Callable[[Evidence, int], Witness | None]]
] = {
    Rule.POINT_IS_LISTED: (point_is_listed, _wrongly_listed),
    Rule.POINT_IS_NOT_REPEATED: (point_is_not_repeated, _wrongly_listed),
    Rule.POINT_IS_IN_ONE_PLACE: (point_is_in_one_place, _wrongly_listed),
    Rule.CORE_IS_CLUSTERED: (core_is_clustered, _core_as_noise),
    Rule.CLUSTER_IS_NOT_SPLIT: (cluster_is_not_split, _split),
    Rule.CLUSTERS_ARE_NOT_MERGED: (clusters_are_not_merged, _merged),
    Rule.CLUSTER_HAS_CORE: (cluster_has_core, _no_core),
    Rule.BORDER_IS_CLUSTERED: (border_is_clustered, _border_as_noise),
    Rule.BORDER_IS_REACHED: (border_is_reached, _border_not_reached),
    Rule.NOISE_IS_NOT_CLUSTERED: (noise_is_not_clustered, _noise_in_cluster),
    Rule.CORE_FLAG_IS_RIGHT: (core_flag_is_right, _wrong_flag),
}
