from explorer.labs.result import Result, reported
from explorer.labs.settings import Settings, Slider, from_the_explorer
from explorer.mdp.kept import kept
from explorer.planning.problem import TIE
from explorer.worlds.shelf import Shelf


class ShelfSettings(Settings):
    penalty = from_the_explorer("penalty", 3.0)
    start = Slider(
        0.0,
        "Start",
        "x/L",
        "Where the robot starts: 0 is the edge, and 1 the resting place.",
        bounds=(0, 1),
        step=0.01,
    )
    tau = Slider(
        1.0, "Time constant", "τ", "How far ahead the robot looks.", bounds=(0.05, 1e4), softbounds=(0.1, 100)
    )
    fall_time = Slider(
        1.0,
        "Fall time",
        "T_f",
        "From leaving the edge to failing.",
        bounds=(0.01, 30),
        softbounds=(0.1, 4),
        step=0.1,
    )
    length = Slider(1.0, "Length", "L", "Of the shelf.", bounds=(0.01, 1000), softbounds=(0.2, 3), step=0.1)
    speed = Slider(
        0.2, "Speed", "v", "Of the robot on the shelf.", bounds=(0.001, 1000), softbounds=(0.05, 1), step=0.05
    )


class ShelfResult(Result[ShelfSettings]):
    @kept
    def shelf(self) -> Shelf:
        settings = self.settings
        return Shelf(settings.length, settings.speed, settings.tau, settings.fall_time)

    @kept
    def x(self) -> float:
        return self.settings.start * self.settings.length

    @reported
    def p_star(self) -> float:
        """the theorem's threshold"""
        return float(self.shelf.p_star)

    @reported
    def p_min(self) -> float:
        """the true threshold: where falling ties with staying, at the edge"""
        return float(self.shelf.tie_penalty(0.0))

    @reported
    def p_start(self) -> float:
        """where they tie at the start; negative if falling is never best there"""
        return float(self.shelf.tie_penalty(self.x))

    @reported
    def inf_v(self) -> float:
        """the worst viable value"""
        return float(self.shelf.inf_v)

    @reported
    def stay_value(self) -> float:
        """of walking to rest, from the start"""
        return float(self.shelf.stay_value(self.x))

    @reported
    def fall_value(self) -> float:
        """of walking off the edge, from the start"""
        return float(self.shelf.fall_value(self.x, self.settings.penalty))

    @reported
    def falls(self) -> bool:
        """whether falling is best, or ties, at the start"""
        return self.settings.penalty <= self.p_start * (1 + TIE)

    @reported
    def safe(self) -> bool:
        """whether staying is best from everywhere"""
        return self.settings.penalty > self.p_min * (1 + TIE)

    @reported
    def best_tau(self) -> float | None:
        """the τ at which p* is least; none if it only falls"""
        return self.shelf.best_tau()

    @reported
    def least_p_star(self) -> float:
        """the infimum of p* over τ"""
        shelf = self.shelf
        if self.best_tau is None:
            return float(shelf.length / shelf.speed + shelf.fall_time)
        return float(Shelf(shelf.length, shelf.speed, self.best_tau, shelf.fall_time).p_star)
