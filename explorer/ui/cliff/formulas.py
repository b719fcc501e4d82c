"""(Zb) and the formula for p*, in TeX, with the current numbers in them."""

from explorer.cliff.analysis import Analysis
from explorer.cliff.regimes import zb_holds
from explorer.figures import digits_to_tell_apart, figure

_P_STAR = (
    r"p^\star = \gamma^{-T_f}\Big[R_{X_U}\tfrac{1-\gamma^{T_f+1}}{1-\gamma}"
    r" + \tfrac{R_{Q_U}-R_{Q_V}}{\gamma} - \inf_{X_V} V\Big]"
)


def formulas(analysis: Analysis) -> list[str]:
    return [condition(analysis), _P_STAR, _p_star_in_numbers(analysis)]


def condition(analysis: Analysis) -> str:
    left, right = analysis.zb_left, analysis.certificates.zb_right
    if left is None:
        return r"\text{(Zb) holds, with nothing outside the kernel}"
    digits = digits_to_tell_apart(left, [right])
    outcome, relation = ("holds", "<") if zb_holds(analysis) else ("fails", r"\ge")
    return (
        rf"\text{{(Zb) {outcome}:}}\; \htmlClass{{p-z}}{{R_{{Q_U}} + \gamma \sup V_p = {_tex(left, digits)}}}"
        rf"\;{relation}\; {_tex(right, digits)} = R_{{Q_V}} + \gamma \inf V"
    )


def _p_star_in_numbers(analysis: Analysis) -> str:
    if analysis.p_star is None or analysis.r_qu is None:
        return r"p^\star \text{ is undefined, since nothing can fail}"
    discount, fall = _tex(analysis.settings["discount"], 6), analysis.t_f
    return (
        rf"p^\star = {discount}^{{{-fall}}}\Big[{_tex(analysis.r_xu)}"
        rf"\cdot\tfrac{{1-{discount}^{{{fall + 1}}}}}{{1-{discount}}}"
        rf" + \tfrac{{{_tex(analysis.r_qu)}-{_operand(analysis.r_qv)}}}{{{discount}}}"
        rf" - {_operand(analysis.inf_v)}\Big] = \htmlClass{{p-star}}{{\mathbf{{{_tex(analysis.p_star, 3)}}}}}"
    )


def _tex(value: float, digits: int = 4) -> str:
    mantissa, _, exponent = figure(value, digits).replace("−", "-").replace("∞", r"\infty").partition("e")
    return rf"{mantissa}{{\cdot}}10^{{{exponent}}}" if exponent else mantissa


def _operand(value: float) -> str:
    return f"({_tex(value)})" if value < 0 else _tex(value)
