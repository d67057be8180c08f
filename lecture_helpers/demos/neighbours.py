"""Demos for lesson 01: k nearest neighbours."""

import numpy as np
from matplotlib.ticker import NullFormatter
from numpy.typing import ArrayLike

from lecture_helpers.demos.engine import Demo, Drag, Segments, figure, slider, stops, styled
from lecture_helpers.demos.engine.style import ABOVE, BLUE, GOLD, GREY, INK, ORANGE
from lecture_helpers.demos.marks import cloud, dots, limits, round_slider
from lecture_helpers.demos.points import MOST_DRAWN, bundled, given, sample_note, shuffled_rows
from lecture_helpers.demos.words import counted, figures
from lecture_helpers.stats.neighbours import NumberLine


@styled
def knn(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """The KNN prediction for each `k`, with the neighbours of one `query` point marked.

    >>> knn([1, 2, 4], [10, 20, 40]).at(k=2, query=1.2).readout.splitlines()[0]
    'k = 2: at x = 1.2 the prediction is 15.'
    """
    data = given(x, y, least=1) or bundled("advertising")
    n, line, spread = len(data.x), NumberLine(data.x, data.y), np.ptp(data.y)
    low, high = limits(data.x, margin=0.15)
    low = max(low, 0) if data.x.min() >= 0 else low  # a budget cannot be negative
    queries = round_slider("query x", (low + high) / 2, (high - low) / 2, -0.41)
    low, high = queries.min, queries.max
    grid = np.linspace(low, high, 600)

    fig, ax = figure()
    size = 8 if n < 30 else 5
    data.plot(ax, cloud(ax, ms=size, label="training points"))
    ax.set_xlim(limits([low, high], 0.02))
    rings = cloud(ax, True, color=GOLD, mec=INK, mew=1.2, ms=size + 3, label="neighbours")
    (curve,) = ax.plot([], [], color=ORANGE, label="prediction", animated=True, zorder=3)
    stem = Segments(ax, color=GREY, ls="--", lw=1.2)
    star = dots(ax, True, marker="*", color=INK, mec="white", mew=1, ms=20, zorder=4, label="query")
    fig.legend(loc="outside upper center", ncols=4)

    def update(k: int, query: float) -> str:
        predictions = line.predict(np.append(grid, query), k)
        answer = predictions[-1]
        first, _, _, last = (int(end[0]) for end in line.around(np.array([query]), k))
        found = last - first
        near = slice(first, last, 1 + (found - 1) // MOST_DRAWN)
        curve.set_data(grid, predictions[:-1])
        rings.set_data(line.x[near], line.y[near])
        stem.show(query, ax.get_ylim()[0], query, answer)
        star.set_data([query], [answer])
        left, right = figures(line.x[first]), figures(line.x[last - 1])
        where = f"at x = {left}" if left == right else f"from x = {left} to {right}"
        ties = " Some are tied, and share their weight." if found > k else ""
        return (
            f"k = {k}: at x = {figures(query)} the prediction is {figures(answer, spread)}.\n"
            f"It uses {counted(found, 'neighbour')}, {where}.{ties}{sample_note(n)}"
        )

    most = min(n, MOST_DRAWN)
    return Demo(
        fig,
        update,
        {"k": slider("k", 1, 1, most), "query": queries},
        drag=[Drag(ax, x="query")],
        alt=f"Scatter plot of {data.y_label} against {data.x_label}. A stepped line shows the KNN "
        "prediction, and the neighbours of the query point are ringed.",
        presets={
            "Smoother": {"k": min(most, max(3, round(n**0.5)))},
            "Every point" if most == n else "Largest k": {"k": most},
            "Beyond the data": {"k": min(3, n), "query": high},
        },
    )


@styled
def knn_error(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Training and held-out error against `k`, beside the curve. 30% of the rows are held out.

    >>> knn_error().at("Underfit").values
    {'k': 140}
    """
    data = given(x, y, least=4) or bundled("advertising")
    rows = shuffled_rows(len(data.x))
    n = round(0.7 * len(rows))
    train, held_out = data.take(rows[:n]), data.take(rows[n:])
    line, grid = NumberLine(train.x, train.y), np.linspace(*limits(data.x), 400)
    ks = list(range(1, n + 1)) if n <= 300 else sorted({round(k) for k in np.geomspace(1, n, 16)})
    errors = [[np.mean((p.y - line.predict(p.x, k)) ** 2) for k in ks] for p in (train, held_out)]
    training, holding = np.array(errors)
    best = ks[int(np.argmin(holding))]

    fig, (left, right) = figure(2)
    data.frame(left)
    cloud(left, alpha=0.6, label="training").set_data(*train.drawn(350)[:2])
    cloud(left, marker="^", color=ORANGE, ms=6, label="held out").set_data(*held_out.drawn(150)[:2])
    (curve,) = left.plot([], [], color=INK, animated=True, label="prediction")
    left.legend(**ABOVE, ncols=3, columnspacing=1, handletextpad=0.3)
    right.plot(ks, training, color=BLUE, label="training error")
    right.plot(ks, holding, color=ORANGE, ls="--", label="held-out error")
    right.set(xscale="log", xlabel="k (log scale)", ylabel="mean squared error")
    right.set_ylim(limits([0, *training, *holding], 0.04))
    right.xaxis.set_major_formatter("{x:,.0f}")
    right.xaxis.set_minor_formatter(NullFormatter())
    right.legend(**ABOVE, ncols=2)
    cursor = right.axvline(1, color=GREY, lw=1, animated=True)
    marks = dots(right, True, color=INK, ms=9)

    def update(k: int) -> str:
        at = ks.index(k)
        curve.set_data(grid, line.predict(grid, k))
        cursor.set_xdata([k, k])
        marks.set_data([k, k], [training[at], holding[at]])
        return (
            f"k = {k}: training error {figures(training[at], max(holding))}, "
            f"held-out error {figures(holding[at])}."
            f"\n{n:,} rows train the model, and {len(rows) - n:,} are held out."
            f"{sample_note(len(rows))}"
        )

    return Demo(
        fig,
        update,
        {"k": slider("k", 1, 1, n) if len(ks) == n else stops("k", 1, ks)},
        drag=[Drag(right, x="k")],
        alt="Left: training and held-out points with the KNN curve. Right: training error and "
        "held-out error against k, with the current k marked.",
        presets={"Overfit": {"k": 1}, "Lowest held-out error": {"k": best}, "Underfit": {"k": n}},
    )
