"""Ranking the columns of a table by how much they tell about one of them."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_helpers.stats.binning import check_bins
from lecture_helpers.stats.categories import Variable, read_variable
from lecture_helpers.stats.chance import chance_level
from lecture_helpers.stats.correlation import quiet_pearson
from lecture_helpers.stats.frames import as_frame, check_name, numeric_rows
from lecture_helpers.stats.information import measure
from lecture_helpers.stats.inputs import Floats, warn

MOST_CLASSES = 20


def rank_features(
    frame: pd.DataFrame, target: Hashable, bins: ArrayLike = 5, strategy: str = "frequency"
) -> pd.DataFrame:
    """Rank every other column by its mutual information with `target`, beyond chance.

    Numbers and dates are cut into `bins`, the target too. Text, booleans and categoricals are
    used as they are. So are class labels, such as the digits 0 to 9, and a feature that is an ID.

    The table has one row a feature, best first by `score`: (mi − chance) × the share of rows that
    have the feature, and at least 0. `chance` is the mean MI if the target were shuffled, `groups`
    counts the feature's bins or categories, and `n` the rows that have both it and the target.

    >>> people = pd.DataFrame({"name": list("abcd"), "sleep": [5, 6, 8, 9], "happy": list("nnyy")})
    >>> rank_features(people, "happy", bins=2)[["mi", "chance"]].round(2).to_dict("index")
    {'sleep': {'mi': 1.0, 'chance': 0.33}, 'name': {'mi': 1.0, 'chance': 1.0}}
    """
    cuts, frame = check_bins(bins, strategy), as_frame(frame)
    check_name(frame, target)
    if frame.shape[1] == 1:
        raise ValueError(f"The table has no column to rank besides the target {target!r}.")
    features = {name: _read(x, cuts, strategy, name == target) for name, x in frame.items()}
    y = features.pop(target)
    known = ~y.missing
    if not known.any() or np.ptp(y.codes(known)) == 0:
        raise ValueError(f"The target {target!r} has no two values in different groups.")

    rows = [_compare(x, y) for x in features.values()]
    names = frame.columns.drop(target).to_flat_index().rename("feature")
    table = pd.DataFrame(rows, names, ["score", "mi", "nmi", "chance", "pearson", "groups", "n"])
    # Rounding makes scores that are equal on paper equal here, so that `groups` can decide.
    table["score"] = ((table.mi - table.chance).clip(0) * table.n / known.sum()).round(12)
    numeric, numbers = numeric_rows(frame)
    if target in numeric:
        targets = numbers[numeric.get_loc(target)]
        table["pearson"] = pd.Series([quiet_pearson(row, targets) for row in numbers], numeric)
    # A feature with one group says nothing at all, so it goes after the others that score 0.
    return table.iloc[np.lexsort((table.groups, table.groups < 2, -table.score.fillna(-1)))].copy()


def _compare(x: Variable, y: Variable) -> dict[str, float]:
    if not (shared := ~(x.missing | y.missing)).any():
        return {"groups": 0, "n": 0}
    xs, ys = x.codes(shared), y.codes(shared)
    found, sizes = measure(xs, ys), np.bincount(xs)
    chance, groups = chance_level(sizes, np.bincount(ys)), int(np.count_nonzero(sizes))
    return {"mi": found.mi, "nmi": found.nmi, "chance": chance, "groups": groups, "n": len(xs)}


def _read(column: pd.Series, bins: int | Floats, strategy: str, is_target: bool) -> Variable:
    """Read a column, with no bins if they would make no sense of it."""
    x = read_variable(column, "frame", None, strategy)
    values = x.values[~x.missing]
    # Class labels are a few whole numbers, used again and again. Bins would merge classes.
    is_whole = column.dtype.kind not in "mM" and (values == values.round()).all()
    is_class = is_whole and len(pd.unique(values)) <= min(MOST_CLASSES, len(values) / 2)
    if (is_class and isinstance(bins, int)) or (not is_target and is_id(column)):
        return x
    if not x.is_coded:
        return x._replace(bins=bins)
    try:
        return read_variable(column, "frame", bins, strategy)
    except ValueError as words_among_numbers:
        if is_target:
            raise
        warn(f"{words_among_numbers} Here it is ranked as categories.")
        return x


def is_id(column: pd.Series) -> bool:
    """Whether a column only names the rows. In a table sorted by its target, its bins would win."""
    ids, kind = column.dropna(), column.dtype.kind
    # One missing value makes floats of a column of integers.
    is_whole = kind in "iu" or (kind == "f" and column.hasnans and (ids % 1 == 0).all())
    if not is_whole or ids.empty or "year" in str(column.name).lower():
        return False
    n, first, span = len(ids), ids.min(), int(ids.max()) - int(ids.min()) + 1
    if (repeats := n - ids.nunique()) > n / 50:  # a few rows may have been entered twice
        return False
    repeats_expected = n * (n - 1) / 2 / span  # if these were measurements in so narrow a range
    return repeats_expected >= 5 * (1 + repeats) or (first in (0, 1) and span == n)
