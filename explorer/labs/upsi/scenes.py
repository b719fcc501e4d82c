import numpy as np

from explorer.figures import (
    figure,
    format_upper_bound,
    percent,
)
from explorer.filters.ellipsoids import rim
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    Axis,
    Chart,
    Dots,
    Field,
    Line,
    Mark,
    Region,
    Scene,
    outline,
    xy,
)
from explorer.labs.upsi.result import AXES, Upsi, fitted
from explorer.worlds import pole

ANGLE, RATE = (
    Axis("angle", -pole.RANGES[0], pole.RANGES[0], most_ticks=5),
    Axis("rate", -pole.RANGES[1], pole.RANGES[1]),
)


def certain_field(it: Upsi) -> Field:
    return Field(
        AXES,
        [
            Region(
                it.over_the_plane(0.0)[0].certainty >= it.settings.certainty,
                "viable-best",
                "certain, with no input",
            )
        ],
    )


def terminal_marks(it: Upsi) -> list[Mark]:
    return (
        []
        if it.terminal_set is None
        else [Line(*xy(rim(it.terminal_set)), "p-star", "terminal set", "dashed", 2)]
    )


def model_verdict(it: Upsi) -> Verdict:
    inside, outside, worst = it.model_error.values()
    if inside is None or worst is None:
        return Verdict(
            "The ensemble is certain nowhere.",
            "Its members differ by more than the noise. Add samples, or lower ξ.",
            "unsafe",
        )
    beyond = "" if outside is None else f", and by {figure(outside, 2)} outside it"
    return Verdict(
        f"The ensemble is certain on {percent(it.certain_share)} of the plane.",
        f"Its mean is typically off by {figure(inside, 2)} standard deviations of the noise "
        f"inside that set{beyond}. At worst, inside, it is off by {format_upper_bound(worst, 2)}.",
    )


def model_scene(it: Upsi) -> Scene:
    forecast, settings = it.over_the_plane(0.0)[0], it.settings
    everywhere, data = (
        np.ones(forecast.certainty.shape, np.bool_),
        fitted(settings.samples, settings.reach, settings.seed)[1][:150],
    )
    edge = outline(AXES, forecast.certainty >= settings.certainty, "ink")

    deviations = np.sqrt([forecast.aleatoric[..., 1], forecast.epistemic[..., 1, 1]])
    logs = np.log(deviations.clip(1e-9))
    shades = (logs - logs.min()) / np.ptp(logs)

    def chart(title: str, region: Region, *marks: Mark) -> Chart:
        return Chart(title, ANGLE, RATE, [edge, *marks], Field(AXES, [region]))

    def doubt(kind: int) -> Region:
        return Region(everywhere, "doomed", "rate’s σ", deviations[kind], shades[kind])

    return Scene(
        [
            chart("Aleatoric: the world’s noise", doubt(0)),
            chart("Epistemic: the members’ spread", doubt(1)),
            chart(
                "The certain set, and some of the data",
                Region(everywhere, "viable", "tr(G)/2", forecast.certainty),
                Dots(data[:, 0], data[:, 1], "ink", size=4),
            ),
        ],
        {
            "shades": "one log scale for both",
            "the pole": f"falls past ±{pole.LIMIT}, and its motor loses grip near ±{pole.GRIP}",
        },
    )
