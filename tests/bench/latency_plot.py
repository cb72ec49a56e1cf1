"""Draws what live.py has measured."""

import matplotlib.pyplot as plt
import numpy as np

OURS = {"color": "#d9480f", "label": "Trackrod"}
BARE = {"color": "#868e96", "label": "Bare loop"}


def draw_ages(axes, ages):
    shares = np.linspace(0, 99, 500)
    for each, style in zip(ages, (OURS, BARE)):
        axes.plot(np.percentile(each, shares), shares, **style)
    axes.set(title="From the tick to a subscriber", xlabel="µs", ylabel="% of the states")
    axes.set(xlim=(0, None), ylim=(0, 100))
    axes.legend(loc="upper left")


def draw_lateness(axes, lateness):
    places = [(rate, share) for rate in lateness for share in ("p50", "p99")]
    for side, style in enumerate((OURS, BARE)):
        heights = [lateness[rate][side][share] for rate, share in places]
        bars = axes.bar(np.arange(len(places)) + 0.4 * side - 0.2, heights, 0.4, **style)
        axes.bar_label(bars, fmt="%.0f")
    axes.set_xticks(range(len(places)), [f"{share}\n{rate // 1000} kHz" for rate, share in places])
    axes.set(title="Tick lateness, with every output on", ylabel="µs")
    axes.margins(y=0.1)


def draw(ages, lateness, path):
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.4), layout="constrained")
    draw_ages(left, ages)
    draw_lateness(right, lateness)
    left.grid(alpha=0.3)
    figure.savefig(path, dpi=90, metadata={"Software": None})
