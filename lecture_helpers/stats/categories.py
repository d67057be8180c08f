"""Read any column, of numbers, text or dates, as category codes 0, 1, 2, ..."""

import struct
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pandas.api.extensions import ExtensionArray

from lecture_helpers.stats import inputs
from lecture_helpers.stats.binning import STRATEGIES, as_stored, check_bins, cut_points
from lecture_helpers.stats.inputs import Floats, Integers

# For each kind of time that pandas tells apart, how to put it on a number line.
TIMES = {
    **dict.fromkeys(["date", "datetime", "datetime64"], lambda t: pd.to_datetime(t, utc=True)),
    **dict.fromkeys(["timedelta", "timedelta64"], pd.to_timedelta),
    "time": lambda times: pd.to_timedelta(times.astype(str)),
    "period": pd.PeriodIndex,
}


class Variable(NamedTuple):
    """A column as numbers, and how to bin them. Text and categories are numbered, with no bins."""

    name: str
    values: NDArray[np.number]
    missing: NDArray[np.bool_]
    bins: int | Floats | None = None
    strategy: str = "width"
    is_coded: bool = False

    def codes(self, keep: NDArray[np.bool_]) -> Integers:
        """A code for each row to keep, below a bound that is not far above the rows or the bins."""
        values = self.values if keep.all() else self.values[keep]
        if self.bins is not None:
            return cut_points(values, self.bins, self.strategy).searchsorted(values, "right")
        if values.dtype.kind == "f" and (fractional := values != np.rint(values)).any():
            raise ValueError(
                f"{self.name} holds fractional numbers such as {values[fractional][0]:g}, and "
                "each would be its own category. Bin them first, for example with bins=5."
            )
        if self.is_coded or (values.min() >= 0 and values.max() < max(len(values), 256)):
            return values.astype(np.int64, copy=False)  # small counts serve as their own codes
        return pd.factorize(values)[0]


def read_variable(values: ArrayLike, name: str, bins: ArrayLike | None, strategy: str) -> Variable:
    """Sort out what kind of column this is, and which rows are missing."""
    inputs.one_of(strategy, "strategy", STRATEGIES)
    bins = None if bins is None else check_bins(bins, strategy)
    name, array = inputs.subject(values, name), _as_array(values, name)
    inputs.check_column(array, name)
    if isinstance(array, pd.Categorical):
        return Variable(name, array.codes, array.codes < 0, is_coded=True)
    if isinstance(array, np.ndarray) and array.dtype.kind in "iu":
        return Variable(name, array, np.zeros(len(array), dtype=bool), bins, strategy)
    if array.dtype.kind == "f":
        return Variable(name, numbers := as_stored(array, name), np.isnan(numbers), bins, strategy)
    try:
        codes, distinct = pd.factorize(array, sort=array.dtype == bool)
    except TypeError:
        raise ValueError(f"{name} must be one column of single values, not of lists.") from None
    kind = pd.api.types.infer_dtype(distinct := np.asarray(distinct, dtype=object))
    if kind in TIMES:
        return Variable(name, TIMES[kind](distinct).asi8[codes], codes < 0, bins, strategy)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal"):
        numbers = np.array(distinct.tolist())  # as floats, long IDs would merge
        numbers = numbers if numbers.dtype.kind in "iu" else as_stored(distinct, name)
        return Variable(name, numbers[codes], codes < 0, bins, strategy)
    words = [value for value in distinct if isinstance(value, str)] if "mixed" in kind else []
    if words and any(isinstance(value, float) and not value.is_integer() for value in distinct):
        raise ValueError(f"{name} mixes fractional numbers with text such as {words[0]!r}.")
    needs_bins = bins is not None and len(distinct) > (bins if isinstance(bins, int) else 0)
    if needs_bins and 0 < len(strays := inputs.non_numbers(distinct)) <= len(distinct) / 2:
        raise ValueError(
            f"{name} cannot be binned: it has {inputs.listed(strays, 5)} among its numbers. "
            'Use pd.to_numeric(..., errors="coerce") to make such text missing, '
            'or .astype("category") to count each value as a category.'
        )
    return Variable(name, codes, codes < 0, is_coded=True)


def _as_array(values: ArrayLike, name: str) -> NDArray[np.number] | ExtensionArray:
    if isinstance(values, str):
        raise ValueError(f'{name} is one piece of text. For its letters, use list("{values[:9]}").')
    if isinstance(values, list | tuple):
        if values and type(values[0]) is int:
            with suppress(struct.error):  # twice as quick as NumPy, if all are whole numbers
                return np.frombuffer(struct.Struct(f"{len(values)}q").pack(*values), np.int64)
        return np.fromiter(values, dtype=object, count=len(values))  # a tuple is one value
    if isinstance(values, np.ma.MaskedArray):
        return np.ma.filled(values.astype(object), np.nan)
    array = values if isinstance(values, pd.MultiIndex) else getattr(values, "array", values)
    if isinstance(array, ExtensionArray) and not isinstance(array, pd.arrays.NumpyExtensionArray):
        return array  # pandas' own kinds: categoricals, dates, whole numbers with gaps
    return np.asarray(array)


def as_codes(bins: ArrayLike | None, strategy: str, **given: ArrayLike) -> list[Integers]:
    """The codes of one named column or of a pair. Incomplete rows go before any binning."""
    variables = [read_variable(values, name, bins, strategy) for name, values in given.items()]
    if len(given) == 2:
        x, y = given.values()
        inputs.check_paired(x, y, " and ".join(given))
    missing = variables[0].missing | variables[-1].missing
    inputs.warn_left_out(missing)
    return [variable.codes(~missing) for variable in variables]
