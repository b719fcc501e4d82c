"""How large must a failure penalty be before an optimal agent is safe?

>>> import explorer
>>> round(explorer.analyse(explorer.load_world("cliff"), discount=0.9).p_min, 2)
3.03
"""

from explorer import course
from explorer.cliff.analysis import Analysis, Findings, analyse
from explorer.cliff.solution import Solution, solve
from explorer.errors import ConvergenceError, InputError
from explorer.labs.catalogue import lab
from explorer.worlds.discretised import discretise
from explorer.worlds.gym import from_gymnasium
from explorer.worlds.text import load_world, parse_map

__all__ = [
    "Analysis",
    "ConvergenceError",
    "Findings",
    "InputError",
    "Solution",
    "analyse",
    "course",
    "discretise",
    "from_gymnasium",
    "lab",
    "load_world",
    "parse_map",
    "solve",
]
