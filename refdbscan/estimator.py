"""scikit-learn's ``DBSCAN`` estimator, with the exact result inside."""

import warnings
from functools import partial
from numbers import Integral
from typing import Any, Self, cast

from refdbscan import clustering
from refdbscan.errors import InputError
from refdbscan.inputs.containers import as_list, frame_columns
from refdbscan.inputs.numbers import as_length, as_whole, to_float
from refdbscan.inputs.points import Points
from refdbscan.metrics import METRIC_NAMES, MetricLike, Minkowski, as_metric
from refdbscan.prediction.cores import Cores

try:
    import numpy as np
    from sklearn import config_context
    from sklearn.base import BaseEstimator, ClusterMixin
    from sklearn.neighbors import NearestNeighbors
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("the estimator needs scikit-learn: run `pip install scikit-learn`") from error

__all__ = ["DBSCAN", "dbscan"]

_ALIASES = {"l2": "euclidean", "l1": "manhattan", "cityblock": "manhattan", "infinity": "chebyshev"}
_ALGORITHMS = ("auto", "ball_tree", "kd_tree", "brute")
_OURS = ("eps", "min_samples")


class DBSCAN(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the arguments of ``sklearn.cluster.DBSCAN``, and sets the same attributes.

    It adds :meth:`predict`. ``algorithm``, ``leaf_size`` and ``n_jobs`` matter only for a metric
    that the specification lacks, whose distances scikit-learn computes.

    Attributes:
        labels_: The canonical labels; noise is -1.
        core_sample_indices_: The rows that are core.
        components_: A copy of those rows.

    >>> DBSCAN(eps=1.5, min_samples=2).fit_predict([[1700000000], [1700000010]])
    array([-1, -1])
    """

    def __init__(
        self,
        eps: Any = 0.5,
        *,
        min_samples: int = 5,
        metric: Any = "euclidean",
        metric_params: dict[str, Any] | None = None,
        algorithm: str = "auto",
        leaf_size: int = 30,
        p: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.eps = eps
        self.min_samples = min_samples
        self.metric = metric
        self.metric_params = metric_params
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.p = p
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Cluster ``X``. ``y`` is ignored."""
        if self.algorithm not in _ALGORITHMS:
            raise InputError(f"algorithm must be {', '.join(_ALGORITHMS)}, not {self.algorithm!r}")
        rows = validate_data(self, X, accept_sparse="csr", ensure_non_negative=self._given)
        metric, search = self._chosen_metric(), None
        if metric is None:
            metric, search = "precomputed", self._search_among(rows)
        result = clustering.dbscan(
            _points(X, rows, metric) if search is None else _graph(search, rows),
            eps=self.eps,
            min_pts=as_whole(self.min_samples, "min_samples", least=1),
            metric=metric,
            weights=_weights(sample_weight, rows.shape[0]),
        )
        self.labels_ = np.array(list(result.labels), dtype=np.intp)
        self.core_sample_indices_ = cores = np.array(list(result.core_indices), dtype=np.intp)
        self.components_ = rows[cores] if len(cores) else np.empty((0, rows.shape[1]))
        self._result, self._metric, self._search = result, metric, search
        return self

    def fit_predict(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """Cluster ``X``, and return the labels."""
        return self.fit(X, sample_weight=sample_weight).labels_

    def predict(self, X: Any) -> Any:
        """For each row, the lowest cluster with a core sample within eps, or else -1.

        Under ``metric="precomputed"``, a row holds the distances to all the fitted samples.

        >>> DBSCAN(eps=1.5, min_samples=2).fit([[0], [1], [9]]).predict([[2], [8]])
        array([ 0, -1])
        """
        check_is_fitted(self)
        rows = validate_data(
            self, X, accept_sparse="csr", ensure_non_negative=self._given, reset=False
        )
        result, metric = self._result, self._metric
        if self._search is not None:
            labels = result.predict(_distances(self._search, rows), precomputed=True)
        elif callable(metric):  # the result has kept neither the function nor the samples
            cores = Cores(result.problem, result.labels, result.core_indices)
            samples = self.components_[np.searchsorted(self.core_sample_indices_, cores.rows)]
            both = _points(None, samples, metric) + _points(X, rows, metric)
            labels = cores.label_after_cores(as_metric(metric).measure(both))
        else:
            labels = result.predict(_points(X, rows, metric), precomputed=metric == "precomputed")
        return np.array(list(labels), dtype=np.intp)

    @property
    def _given(self) -> bool:
        return isinstance(self.metric, str) and self.metric == "precomputed"

    def _chosen_metric(self) -> MetricLike | None:
        """The metric in this package's terms, or ``None`` if only scikit-learn has it."""
        metric, extras = _ALIASES.get(self.metric, self.metric), dict(self.metric_params or {})
        if metric in ("minkowski", "p"):
            if "p" in extras and self.p is not None:
                warnings.warn(
                    "p is in metric_params too, and that one is used", SyntaxWarning, stacklevel=3
                )
            extras.setdefault("p", 2 if self.p is None else self.p)
            metric = Minkowski(extras["p"]) if len(extras) == 1 else "minkowski"
        if self._given or isinstance(metric, Minkowski) or (metric in METRIC_NAMES and not extras):
            return cast("MetricLike", metric)
        return partial(metric, **extras) if callable(metric) else None

    def _search_among(self, rows: Any) -> Any:
        """scikit-learn's search for the rows that are up to a little over eps away."""
        arguments = {name: value for name, value in self.get_params().items() if name not in _OURS}
        radius = to_float(as_length(self.eps, "eps")) * (1 + 1e-6)
        return NearestNeighbors(radius=radius, **arguments).fit(rows)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self._given
        tags.input_tags.sparse = True
        return tags


def _points(X: Any, rows: Any, metric: MetricLike) -> Any:
    """The checked rows of ``X``, as the metric needs them."""
    if callable(metric):  # it gets floats, on which a subtraction cannot wrap around
        return list(rows.astype(np.float64))
    return rows if metric == "precomputed" else _exactly(X, rows)


def _distances(search: Any, rows: Any) -> Any:
    """A sparse matrix of the distances that the search finds, as scikit-learn rounds them."""
    with config_context(working_memory=64):  # megabytes for a block of distances
        graph = search.radius_neighbors_graph(rows, mode="distance")
    graph.data = np.maximum(graph.data, 0)
    return graph


def _graph(search: Any, rows: Any) -> Any:
    """The same among the fitted rows, made symmetric."""
    graph = _distances(search, rows).tocoo()
    # A pair is measured from both ends, which may round apart. The first row's value is used.
    upper = graph.row < graph.col
    first, second, distances = graph.row[upper], graph.col[upper], graph.data[upper]
    both_ways = np.concatenate([first, second]), np.concatenate([second, first])
    return type(graph)((np.tile(distances, 2), both_ways), shape=graph.shape)


def _exactly(X: Any, rows: Any) -> Any:
    """The checked rows, but with the integers of ``X``, which a common dtype may have rounded."""
    if hasattr(rows, "tocsr") or rows.dtype.kind != "f" or np.abs(rows).max() < 2**24:
        return rows
    given = frame_columns(X) or np.array(X, dtype=object).T
    columns = []
    for original, rounded in zip(given, rows.T.tolist(), strict=True):
        pairs = zip(as_list(original, "X"), rounded, strict=True)
        columns.append([int(x) if isinstance(x, Integral) else y for x, y in pairs])
    return Points(columns)


def _weights(sample_weight: Any, size: int) -> Any:
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight)
    if not weights.any():
        raise InputError("sample_weight must have at least one weight that is not zero")
    return np.full(size, weights) if weights.ndim == 0 else weights


def dbscan(
    X: Any, eps: Any = 0.5, *, sample_weight: Any = None, **parameters: Any
) -> tuple[Any, Any]:
    """Like ``sklearn.cluster.dbscan``: the indices of the core points, and the labels."""
    parameters.setdefault("metric", "minkowski")
    fitted = DBSCAN(eps, **parameters).fit(X, sample_weight=sample_weight)
    return fitted.core_sample_indices_, fitted.labels_
