"""Prediction by k nearest neighbours, in memory that does not grow with rows × queries."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_helpers.stats import inputs
from lecture_helpers.stats.centring import unit_of
from lecture_helpers.stats.inputs import Floats, Integers, number_pairs, warn, whole_number

_DISTANCES_AT_ONCE = 1_000_000
# Takes queries and a count. Gives that many distances each, nearest first, and their rows.
Search = Callable[[Floats, int], tuple[Floats, Integers]]


def knn_predict(x: ArrayLike, y: ArrayLike, x_new: ArrayLike, k: int = 1) -> float | Floats:
    """Predict y at each new point as the mean y of the k nearest training points.

    `x` and `x_new` are numbers, or tables with one column a feature. One point gives a float.
    Distance is Euclidean, in the units given. Points tied at the k-th distance share the
    remaining weight equally, so the order of the rows never matters.

    >>> knn_predict([1, 3, 10], [10, 30, 80], [0, 2, 9])
    array([10., 20., 80.])
    """
    xs, ys = number_pairs(x, y, table=True)
    k = whole_number(k, "k", 1, len(ys))
    xs = xs.reshape(len(ys), -1)
    queries, single = _as_queries(x_new, x, features=xs.shape[1])

    known = ~inputs.find_gaps(queries, "x_new")
    if not known.all():
        warn(f"{(~known).sum()} of {known.size} rows of x_new have a missing value, and get nan.")
    predictions = np.full(len(queries), np.nan)
    if xs.shape[1] == 1:
        predictions[known] = NumberLine(xs[:, 0], ys).predict(queries[known, 0], k)
    else:
        predictions[known] = _predict_in_space(xs, ys, queries[known], k)
    return float(predictions[0]) if single else predictions


def _as_queries(x_new: ArrayLike, x: ArrayLike, features: int) -> tuple[Floats, bool]:
    """Return one row a query, and whether the caller gave a single point."""
    # Named features are matched by name, so that a reordered table is not silently misread.
    if features > 1 and isinstance(x, pd.DataFrame) and isinstance(x_new, pd.DataFrame | pd.Series):
        if set(names := list(x_new.keys())) != set(x):
            raise ValueError(f"x has the features {list(x)}, but x_new has {names[:10]}.")
        x_new = x_new if names == list(x) else x_new[list(x)]
    given = inputs.as_floats(x_new, "x_new")
    inputs.check_column(np.atleast_1d(given), "x_new", table=True)
    queries = given.reshape(-1, 1) if features == 1 and given.ndim < 2 else np.atleast_2d(given)
    if queries.shape[1] != features:
        has = f"{features} features" if features > 1 else "1 feature"
        raise ValueError(f"x has {has}, but each row of x_new has {queries.shape[1]}.")
    return queries, given.ndim == (0 if features == 1 else 1)


def tie_slack(position: Floats, distance: Floats) -> Floats:
    """How far apart rounding can push two equal distances, as with 0.2 − 0.1 and 0.3 − 0.2."""
    return 2 * np.spacing(position + distance) + 2 * np.spacing(distance)


class NumberLine:
    """Training points with one feature. Once they are sorted, neighbours sit side by side."""

    def __init__(self, x: Floats, y: Floats) -> None:
        order = np.argsort(x)
        self.x, self.y = x[order], y[order]

    def around(self, queries: Floats, k: int) -> tuple[Integers, Integers, Integers, Integers]:
        """Positions a ≤ b ≤ c ≤ d: points a:b and c:d are at the k-th distance, b:c are closer."""
        x = self.x
        # A run of k points moves one place right when the query passes the middle of its ends.
        first = np.searchsorted(x[:-k] / 2 + x[k:] / 2, queries)
        radius = np.maximum(queries - x[first], x[first + k - 1] - queries)
        slack = tie_slack(np.abs(queries), radius)
        a = np.minimum(x.searchsorted(queries - radius - slack), first)
        d = np.maximum(x.searchsorted(queries + radius + slack, "right"), first + k)
        b = np.clip(x.searchsorted(queries - radius + slack, "right"), first, d)
        c = np.maximum(np.minimum(x.searchsorted(queries + radius - slack), first + k), b)
        return a, b, c, d

    def predict(self, queries: Floats, k: int) -> Floats:
        """The prediction at each query."""
        places, which = np.unique(queries, return_inverse=True)  # in order, they are found sooner
        a, b, c, d = self.around(places, k)
        sums = _range_sums(self.y, np.stack([a, b, c]), np.stack([b - a, c - b, d - c]))
        share = (k - (c - b)) / ((b - a) + (d - c))  # the places left, over the points tied
        return (sums[1] + share * (sums[0] + sums[2]))[which] / k


def _range_sums(values: Floats, start: Integers, length: Integers) -> Floats:
    """Sum each range from blocks of 1, 2, 4, ... values.

    Differences of a running total would be shorter, but one huge value would spoil every sum.
    """
    sums = np.zeros(start.shape)
    for power in range(int(length.max(initial=0)).bit_length()):
        width = 1 << power
        if power:
            values = values[: -width // 2] + values[width // 2 :]
        step = length & width
        sums += np.where(step, values.take(start, mode="clip"), 0)
        start += step
    return sums


def _predict_in_space(x: Floats, y: Floats, queries: Floats, k: int) -> Floats:
    """The prediction at each query, for points with several features."""
    from scipy.spatial import KDTree  # slow to import, and most lessons never need it

    unit = unit_of(np.append(x, queries))
    search: Search = partial(_scan, x / unit)
    if x.shape[1] <= 12:  # a tree then skips most points; with more features, almost none
        tree = KDTree(x / unit, balanced_tree=False)
        search = partial(tree.query, workers=-1 if len(queries) > 500 else 1)
    return _predict(search, y, queries / unit, k, k + 1)


def _predict(search: Search, y: Floats, queries: Floats, k: int, count: int) -> Floats:
    """Predict from the `count` nearest points, and look further wherever the last of them ties."""
    count = min(count, len(y))
    if len(queries) > 1 and len(queries) * count > _DISTANCES_AT_ONCE:
        halves = np.array_split(queries, 2)
        return np.concatenate([_predict(search, y, half, k, count) for half in halves])
    distances, rows = search(queries, count)
    distances, rows = distances.reshape(-1, count), rows.reshape(-1, count)  # even if count is 1
    radius = distances[:, [k - 1]]
    slack = tie_slack(np.abs(queries).sum(axis=1, keepdims=True), radius)
    closer = distances < radius - slack
    tied = ~closer & (distances <= radius + slack)
    share = (k - closer.sum(axis=1)) / tied.sum(axis=1)
    predictions = (np.vecdot(closer, y[rows]) + share * np.vecdot(tied, y[rows])) / k
    if count < len(y) and (unsettled := np.flatnonzero(tied[:, -1])).size:
        # Where points repeat, queries do too. Their bytes are quicker to compare than their rows.
        as_bytes = queries.take(unsettled, axis=0).view(f"V{queries[0].nbytes}").ravel()
        _, first, which = np.unique(as_bytes, return_index=True, return_inverse=True)
        predictions[unsettled] = _predict(search, y, queries[unsettled[first]], k, 4 * count)[which]
    return predictions


def _scan(x: Floats, queries: Floats, count: int) -> tuple[Floats, Integers]:
    """Shortlist by |x − q|² − |q|² = |x|² − 2·q·x, a quick matrix product. Then measure exactly."""
    middle = x.mean(axis=0)
    squares = np.square(x - middle).sum(axis=1)
    terms = np.vstack([-2 * (x - middle).T, squares])
    groups = range(0, len(x), max(1, len(x) // (8 * count)))
    distances, rows = [], []
    for block in np.array_split(queries, 1 + len(queries) * len(x) // _DISTANCES_AT_ONCE):
        rough = np.column_stack([block - middle, np.ones(len(block))]) @ terms
        # Take the best of each group of rows. No row behind `count` of those can be among the best.
        limit = np.sort(np.minimum.reduceat(rough, groups, axis=1))[:, count - 1]
        limit += 1e-12 * (squares.max() + np.square(block - middle).sum(axis=1))  # for rounding
        query, row = np.divmod(np.flatnonzero(rough <= limit[:, None]), len(x))
        exact = np.linalg.norm(x[row] - block[query], axis=1)
        firsts = query.searchsorted(range(len(block)))  # where each query's shortlist begins
        nearest = np.lexsort((exact, query))[firsts[:, None] + np.arange(count)]
        distances.append(exact[nearest])
        rows.append(row[nearest])
    return np.concatenate(distances), np.concatenate(rows)
