import base64
import json
from io import BytesIO

import ipywidgets as widgets
import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from lecture_helpers import correlation_matrix, demos, entropy, mutual_information
from lecture_helpers.demos.engine import view
from lecture_helpers.demos.words import figures, short_names


def small_demo(**options):
    fig, ax = demos.figure()
    ax.set(xlim=(0, 5), ylim=(0, 5))
    (dot,) = ax.plot([], [], "o", animated=True)
    calls = []

    def update(a, b):
        calls.append((a, b))
        dot.set_data([a], [b])
        return f"<a/b> = {a / b}"

    controls = {"a": demos.slider("a", 1, 0, 5), "b": demos.slider("b", 2, 0, 5)}
    return demos.Demo(fig, update, controls, alt='A "dot".', **options), calls


def ask(demo, **message):
    """What the kernel sends back to this message from the browser."""
    sent = []
    demo.view.send = sent.append
    demo.view.answer(message)
    return json.loads(json.dumps(sent[0])) if sent else None


def test_a_preset_draws_once_and_reset_undoes_it():
    demo, calls = small_demo(presets={"Corner": {"a": 5, "b": 5}})
    first = demo.frame
    ask(demo, press="Corner")
    assert calls == [(1, 2), (5, 5)] and demo.view.frame["readout"] == "<a/b> = 1.0"
    ask(demo, press="Reset")
    assert demo.frame == first


def test_a_demo_can_start_on_a_preset():
    demo = small_demo(presets={"Corner": {"a": 5, "b": 5}})[0].at("Corner", b=4)
    demo.set(a=0)
    demo.reset()
    assert demo.values == {"a": 5, "b": 4} == dict(demo.view.setup["buttons"])["Reset"]
    with pytest.raises(ValueError, match="No preset is called 'Edge'"):
        demo.at("Edge")


def test_a_control_that_moves_resets_another_unless_that_is_set_too():
    game = demos.guess_correlation().at(guess=0.5)
    game.set(reveal=True, round=2)
    assert "out by" in game.readout
    game.set(round=3)
    assert game.values == {"round": 3, "guess": 0.5, "reveal": False} and "Tick" in game.readout


def test_an_error_is_shown_until_it_is_mended():
    demo, _ = small_demo()
    demo.controls["b"].value = 0
    assert isinstance(demo.error, ZeroDivisionError) and demo.view.frame["failed"]
    assert "ZeroDivisionError" in demo.view.frame["readout"]
    assert "cannot be drawn" in ask(demo, save=True)["say"]
    demo.controls["b"].value = 1
    assert demo.error is None and not demo.view.frame["failed"]


def test_drawing_ahead_leaves_the_demo_as_it_was(monkeypatch):
    monkeypatch.setattr(view, "_BATCH_SECONDS", np.inf)
    demo = demos.gradient_descent()
    first, picture = demo.frame, demo.still()
    settings = [{"steps": 3, "learning_rate": 2, "scaling": scaling} for scaling in (0, 1)]
    reply = ask(demo, draw=settings, ahead=True, stills=[0])
    assert [frame["still"] for frame in reply["frames"]] == [0, 1]
    assert [still["id"] for still in reply["stills"]] == [1]
    assert (demo.frame, demo.still()) == (first, picture)
    demo.set(steps=3, learning_rate=demo.dials["learning_rate"].value(2), scaling="raw")
    assert demo.view.frame == reply["frames"][1]


def test_nothing_is_drawn_ahead_while_a_cell_runs(monkeypatch):
    monkeypatch.setattr(view._cell_running, "is_set", lambda: True)
    demo, wanted = small_demo()[0], [{"a": 3, "b": 3}]
    assert not ask(demo, draw=wanted, ahead=True, stills=[])["frames"]
    assert ask(demo, draw=wanted, ahead=False, stills=[])["frames"]


def test_any_input_widget_is_a_control():
    fig, ax = demos.figure()
    ax.plot([0, 1], animated=True)
    controls = {
        "span": widgets.IntRangeSlider(value=(1, 2)),
        "day": widgets.DatePicker(),
        "kind": widgets.RadioButtons(options=[("sine", np.sin), ("cosine", np.cos)]),
        "size": widgets.FloatLogSlider(10),
    }
    demo = demos.Demo(fig, lambda span, day, kind, size: f"{span} {kind(0)}", controls, alt="")
    demo.controls["span"].value = (3, 4)
    reply = ask(demo, draw=[{"kind": 1, "size": 100}], ahead=False, stills=[])
    assert reply["frames"][0]["readout"] == "(3, 4) 1.0"


def test_saving_never_overwrites_and_states_the_settings(tmp_path, monkeypatch):
    for name in "notebooks", "fig":
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    fig, ax = demos.figure()
    ax.plot([0, 1], animated=True)
    demo = demos.Demo(fig, lambda a: "The same.", {"a": demos.slider("a", 1, 0, 5)}, alt="")
    for a in 1, 4:
        demo.set(a=a)
        said = ask(demo, save=True)["say"]
    first, second = (np.asarray(Image.open(tmp_path / "fig" / f"demo-{n}.png")) for n in (1, 2))
    assert (first[:760] == second[:760]).all() and (first[760:] != second[760:]).any()
    assert "demo-2.png" in said


def test_there_is_a_picture_for_a_viewer_with_no_kernel():
    bundle = small_demo()[0]._repr_mimebundle_()[0]
    assert Image.open(BytesIO(base64.b64decode(bundle["image/png"]))).size == (1000, 380)
    assert 'alt="A &quot;dot&quot;."' in bundle["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in bundle


def test_demos_share_nothing_with_each_other_or_with_their_caller():
    settings, figures = dict(mpl.rcParams), plt.get_fignums()
    x, y = np.arange(9.0), np.arange(9.0) ** 2
    one, other = demos.loss_surface(x, y), demos.loss_surface(x, y)
    before = other.frame
    one.set(beta_1=0)
    x[:] = 0
    other.reset()
    assert other.frame == before != one.frame
    assert (dict(mpl.rcParams), plt.get_fignums()) == (settings, figures)


def test_a_tiny_slider_counts_in_its_own_unit_in_the_browser():
    tiny = demos.slider("slope", 4e-9, -2e-8, 2e-8, 2e-9)
    assert tiny.get_state(["value", "step"]) == pytest.approx({"value": 4, "step": 2})
    tiny.set_state({"value": 6})
    assert (tiny.value * 1e9, tiny.description) == (pytest.approx(6), "slope (×1e-9)")


def test_mistakes_in_a_new_demo_are_named():
    with pytest.raises(ValueError, match="No control is called 'c'"):
        small_demo(presets={"Bad": {"c": 1}})
    with pytest.raises(ValueError, match="sliders, and 'c' is none"):
        small_demo(drag=[demos.Drag(demos.figure()[1], x="c")])
    with pytest.raises(ValueError, match="animated=True"):
        demos.Demo(demos.figure()[0], lambda: "", {}, alt="Nothing.")


def test_the_svg_layer_looks_as_matplotlib_would_draw_it(browser):
    fig, axes = demos.figure(3)
    rng = np.random.default_rng(0)
    axes[0].bar([1, 2], [1, 2], animated=True)
    axes[0].plot([1, 2], [1.5, 0.5], "ko", ms=30, mfc="orange", mew=3, animated=True)
    axes[0].plot(*rng.uniform(0.7, 2, (2, 150)), "ko", ms=8, animated=True)
    axes[0].set_title(r"$\beta^2$", animated=True)
    axes[1].pcolormesh(rng.random((4, 4)), animated=True)
    axes[1].imshow(rng.random((2, 2)), extent=(0, 4, 0, 2), zorder=3, animated=True)
    axes[2].scatter(*rng.random((2, 5000)), rasterized=True, animated=True)
    demo = demos.Demo(fig, lambda: "", {}, alt="Bars, a mesh and many points.")
    page = browser.new_page(viewport={"width": 1000, "height": 380})
    page.set_content('<body style="margin: 0">')
    page.add_style_tag(content=view.STYLES + ".demo-window { margin: 0 }")
    page.add_script_tag(content=view.SCRIPT)
    # A hidden copy, as in another notebook's tab, must not lend its clip paths to this one.
    page.evaluate(
        """([setup, frame, still]) => [true, false].forEach((hidden) => {
            const parent = addElement(document.body, "div", "", {hidden});
            mountDemo(parent, setup, {}).show(frame, {...still});
        })""",
        [demo.view.setup, demo.view.frame, demo.view.still],
    )
    pictures = page.screenshot(), base64.b64decode(demo._repr_mimebundle_()[0]["image/png"])
    seen, expected = (
        np.asarray(Image.open(BytesIO(p)).convert("L").reduce(10), float) for p in pictures
    )
    assert np.abs(seen - expected).max() < 50 and np.abs(seen - expected).mean() < 2


def test_the_browser_holds_no_more_than_its_limit_and_nothing_stale(browser):
    page = browser.new_page()
    page.add_script_tag(content=view.View._esm.replace("export default", "void"))
    held = page.evaluate("""() => {
        const held = new Held({k: {codes: [0, 99], slides: true}});
        const add = (k, readout) => held.add({setting: {k}, moving: "x".repeat(1e6), readout});
        const kept = () => [...Array(100).keys()].filter((k) => held.get({k: k + 1e-13}));
        for (let k = 0; k < 100; k++) add(k, "old");
        const full = kept();
        add(99, "new");
        return [full, kept()];
    }""")
    assert held == [[*range(76, 100)], [99]]


def test_heat_map_labels_every_cell():
    ax = demos.heat_map(correlation_matrix({"$a$": [1, 2, 3], "b": [1, 3, 2]}))
    assert [text.get_text() for text in ax.texts] == ["1.00", "0.50", "0.50", "1.00"]
    assert [label.get_text() for label in ax.get_yticklabels()] == [r"\$a\$", "b"]
    plt.close()


QUESTION = "How satisfied are you with each of these parts of the course? "


@pytest.mark.parametrize(
    "names",
    [
        [QUESTION + end for end in ("Lectures", "Labs", "Lab reports")],
        [f"Part {n} of the course, and how satisfied you were with it" for n in (1, 2, 12)],
        [QUESTION + f"{a} {QUESTION} {b}" for a in "AB" for b in "CD"],
        [QUESTION, QUESTION + "Why?", "x" * 60 + "1", "x" * 60 + "2"],
    ],
)
def test_long_names_stay_apart(names):
    short = short_names(names, 28)
    assert len(set(short)) == len(names) and max(map(len, short)) <= 32


def test_a_survey_shows_what_differs_and_how_many():
    answers = {"Lectures": [1] * 9 + [2, 2, 3], "Labs": [1] * 9 + [2, 2, 5]}
    frame = pd.DataFrame(answers).add_prefix(QUESTION)
    demo = demos.correlation(frame.iloc[:, 0], frame.iloc[:, 1])
    ax = demo.figure.axes[0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("…Lectures", "…Labs")
    assert ">×9<" in demo.frame.moving and ">×2<" in demo.frame.moving
    for area in 9, 2, 1:
        assert f'd="M 0 {round(6 * area**0.5, 1) / 2:g} ' in demo.frame.moving  # its radius
    texts = demos.gene_network(frame).figure.axes[0].texts
    assert {text.get_text() for text in texts} == {"…Lectures", "…Labs"}


def test_readouts_have_no_rounding_dust_and_count_properly():
    x = np.arange(1, 8) / 10
    assert "β0 = 0, β1 = 3: loss L = 0." in demos.loss_surface(x, 3 * x).at("Jump to β̂").readout
    assert "at x = 0 " in demos.knn([-1.3, 2.9], [1, 2]).at(query=-1.7764e-14).readout
    assert demos.gradient_descent().at(steps=1).readout.startswith("After 1 step:")
    assert demos.bins().at(bins=1).readout.startswith("1 bin of")
    assert figures(3e-15, spread=1e-14) == "3e−15"


def test_the_joint_table_always_shows_its_counts():
    demo = demos.mutual_information().at(data="bikes", bins=16)
    (counts,) = demo.figure.axes[1].findobj(demos.Labels)
    assert sum(map(int, counts.labels)) == 8645


@pytest.mark.parametrize("kind", ["float32", "Float32", "float64"])
@pytest.mark.parametrize("bins", [5, 10])
def test_bins_fall_on_tenths_as_in_the_maths(kind, bins):
    # Each tenth has a count of its own, so that one in the wrong bin changes the entropy.
    tenths = np.repeat(np.arange(11), np.arange(1, 12))
    x, y = (pd.Series(values / 10).astype(kind) for values in (tenths, np.roll(tenths, 3)))
    right = [np.minimum(values * bins // 10, bins - 1) for values in (tenths, np.roll(tenths, 3))]
    h, mi = entropy(right[0]), mutual_information(*right)
    assert (entropy(x, bins), mutual_information(x, y, bins)) == pytest.approx((h, mi))
    assert f"H = {h:.3f} bits" in demos.bins(x).at(bins=bins).readout
    for build in demos.mutual_information, demos.chance_level:
        assert f"MI = {mi:.3f} bits" in build(x, y).at(bins=bins, strategy="width").readout


def test_the_standardised_bowl_has_equal_scales():
    ax = demos.gradient_descent().figure.axes[0]
    across, up = np.diff(ax.transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert across == pytest.approx(up)


@pytest.mark.parametrize(
    ("nmi", "challenge", "points"),
    [
        (False, 1, "0,6 0.3,6.2 0.6,6.4 0.9,6.6 1.2,6.8 1.5,7 1.8,7.2 2.1,7.4 2.4,7.6 10,0"),
        (False, 2, "0,0 3,0.1 6,0.2 9,0.3 10,10"),
        (False, 3, " ".join(f"{x},{(x - 5) ** 2 / 2.5}" for x in range(11))),
        (True, 1, "0,9 1,9 1,8 2,8 4,1 5,1 5,2 6,1 8,8 9,8 9,9 10,9"),
        (True, 2, " ".join(f"{x / 2},{10 - x / 2}" for x in range(12))),
        (True, 3, " ".join(f"{x},{y}" for x in (1, 5, 9) for y in (1, 2, 5, 9))),
    ],
)
def test_each_challenge_starts_open_and_can_be_met(nmi, challenge, points):
    demo = demos.playground(nmi=nmi)
    assert "Done" not in demo.readout
    assert demo.at(points=points).readout.splitlines()[challenge].startswith("✓ Done")


@pytest.mark.parametrize("points", ["1", "1,2,3", "a,b", "1,2 3", "1,11", "nan,1", "1,1 " * 201])
def test_a_mistyped_board_says_what_to_type(points):
    demo = demos.playground().at(points=points)
    assert demo.error is None and demo.readout.startswith(("Write each point", "The board holds"))


def test_every_public_name_has_an_example():
    assert not [name for name in demos.__all__ if ">>>" not in getattr(demos, name).__doc__]
