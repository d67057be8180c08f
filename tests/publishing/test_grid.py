import json
import math

import ipywidgets as widgets
import pytest

from lecture_helpers import demos
from lecture_tools.site import grid
from lecture_tools.site.frames import record
from lecture_tools.site.parts import parse


def make(controls, update=lambda **values: str(values), **options):
    fig, ax = demos.figure()
    ax.plot([0, 1], animated=True)
    return demos.Demo(fig, update, controls, alt="A line.", **options)


def test_one_slider_keeps_every_value():
    assert grid.choose(make({"k": demos.slider("k", 1, 1, 200)}))["k"] == [*range(1, 201)]


def test_two_sliders_keep_small_counts_and_round_numbers():
    stops = grid.choose(demos.knn())
    assert stops["k"][:15] == [*range(1, 16)]
    assert {50, 100, 150, 200, 300} <= set(stops["query"])
    assert grid.BUDGET / 2 < math.prod(map(len, stops.values())) <= grid.BUDGET


def test_the_centrepiece_keeps_every_bin_count():
    demo = demos.mutual_information()
    bins = demo.controls["bins"]
    assert grid.choose(demo)["bins"] == [*range(bins.min, bins.max + 1)]


def test_start_presets_ends_and_options_survive_any_budget():
    controls = {
        "x": demos.slider("x", 0.3, -1.0, 1.0, 0.1),
        "rate": demos.stops("rate", 0.1, [("slow", 0.01), ("fair", 0.1), ("fast", 1), ("wild", 9)]),
        "shape": demos.choice("shape", ["line", "ring"]),
        "flip": demos.toggle("flip"),
    }
    stops = grid.choose(make(controls, presets={"Between steps": {"x": 0.123}}), budget=1)
    assert stops["x"] == [-1, 0.123, 0.3, 1]
    assert stops["rate"] == [0.01, 0.1, 9]
    assert stops["shape"] == ["line", "ring"]
    assert stops["flip"] == [False, True]


def test_labels_name_the_values_without_rounding_dust(tmp_path):
    slider = demos.slider("x", 0.1, -0.3, 0.3, 0.1)
    html = record(demo := make({"x": slider}), tmp_path, "dust")
    stops, labels = grid.choose(demo)["x"], parse(html).input["data-labels"]
    assert stops == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]
    assert json.loads(labels) == ["−0.3", "−0.2", "−0.1", "0.0", "0.1", "0.2", "0.3"]


def test_a_slider_that_redraws_the_still_layer_gets_few_stops():
    demo = make({"n": demos.slider("n", 1, 1, 1000)}, backdrop=lambda n: None)
    assert 20 < len(grid.choose(demo)["n"]) <= grid.BUDGET / grid.STILL_COST


def test_a_demo_that_cannot_be_drawn_in_advance_is_a_picture_that_says_so(tmp_path):
    html = record(make({"name": widgets.Text()}), tmp_path, "typed")
    assert 'alt="A line."' in html and "needs Python" in html and "<input" not in html


def test_a_frame_that_cannot_be_drawn_stops_the_build(tmp_path):
    demo = make({"k": demos.slider("k", 1, 0, 2)}, lambda k: str(1 / k))
    with pytest.raises(ValueError, match=r"\{'k': 0\}: division by zero"):
        record(demo, tmp_path, "broken")


def test_text_stays_text_in_the_player(tmp_path):
    nasty = "<b>'\""
    controls = {"a": demos.choice(nasty, [nasty, "x"]), "b": demos.stops(nasty, nasty, [nasty, 1])}
    html = record(make(controls, lambda a, b: nasty, presets={nasty: {"a": "x"}}), tmp_path, "t")
    assert "<b>" not in html and html.count("&lt;b&gt;") + html.count("\\u003cb") == 7
