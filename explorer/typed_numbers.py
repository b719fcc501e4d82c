"""Numbers as people type them: decimal commas, fractions, powers of ten and short sums."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable

from simpleeval import InvalidExpression, SimpleEval

from explorer.errors import InputError, quoted

MOST_CHARACTERS = 200
_DEEPEST_BRACKETS = 20

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_LOWERED = str.maketrans(_SUPERSCRIPTS, "0123456789+-")
_PLAIN_SIGNS = str.maketrans("−–—\u2010\u2011×x·⋅\u2217÷\u2044\u2215[]{}", "-----*****///()()")
_FUNCTIONS = {"exp": math.exp, "ln": math.log, "sqrt": math.sqrt}
_CONSTANTS = {"e": math.e, "pi": math.pi}
_TOKEN = re.compile(
    r"\s*(?:(?P<number>(?:\d|[.,]\d)(?:[\d.,]|[ ']\d)*)(?P<exponent>e[-+]?\d+)?(?P<percent>\s*%)?"
    r"|(?P<word>exp|(?:(?!x[\s\d(])[^\W\d_])+)|(?P<sign>\*\*|\S))",
    re.IGNORECASE,
)
_LABEL = re.compile(r"^(?:[^\W\d][\w*^'′★⋆{}]* ?(?:\([^()]*\) ?)?)?(?:= ?≈|[=≈]) ?")
_UNIT = re.compile(r" ?((?:[^\W\d_]|[°$€£])+(?:[/·][^\W\d_]+)*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d*))?")
_SPACED_DECIMALS = re.compile(r"(?<=[.,]\d{3})(?: \d{3})*(?: \d{1,3})(?![\d.,])")
_EXPONENT_MINUS = re.compile(r"(?<=[\d.,][eE])[−–\u2010\u2011](?=\d)")
_UNCLEAR_ROOT = "It is not clear how much is under the root. Add brackets or a *."


def read_number(text: str) -> float:
    """The finite number that `text` spells or works out to, or an InputError that says what to mend."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"That is too long for a number: the limit is {MOST_CHARACTERS} characters.")
    if not (plain := _LABEL.sub("", _plain(text))):
        raise InputError("Type a number.")
    if max(plain.count("(", 0, i) - plain.count(")", 0, i) for i in range(len(plain))) > _DEEPEST_BRACKETS:
        raise InputError(f"Brackets can be nested {_DEEPEST_BRACKETS} deep at most.")
    if plain.count("(") != plain.count(")"):
        raise InputError("The brackets do not match.")
    calculator = SimpleEval(_OPERATORS, _GUARDED_FUNCTIONS, _CONSTANTS)
    try:
        return float(calculator.eval(_expression(plain))) + 0.0
    except InputError:
        raise
    except ZeroDivisionError:
        raise InputError("That divides by zero.") from None
    except OverflowError:
        raise InputError("That number is too large.") from None
    except ValueError:
        raise InputError("That has no real value. Check its powers, roots and logarithms.") from None
    except SyntaxError, TypeError, InvalidExpression:
        raise InputError("A number or an operator is missing. Write it like 0.75, 3/4 or 1/0.9^2.") from None


def _plain(text: str) -> str:
    """Unicode's own folding would turn 2³ into 23, and 1½ into 11/2."""
    text = re.sub(f"[{_SUPERSCRIPTS}]+", lambda raised: f"^({raised[0].translate(_LOWERED)})", text)
    kept = (
        unicodedata.normalize("NFKC", character)
        if unicodedata.decomposition(character).startswith("<wide>")
        else str(unicodedata.decimal(character, character))
        for character in text
        if unicodedata.category(character) != "Cf"
    )
    plain = " ".join("".join(kept).replace("’", "'").replace("π", "pi").replace("Π", "PI").split())
    return _EXPONENT_MINUS.sub("-", _SPACED_DECIMALS.sub(lambda groups: groups[0].replace(" ", ""), plain))


def _expression(plain: str) -> str:
    """Python's spelling of it, made of floats, operators and known words only."""
    tokens: list[str] = []
    for found in _TOKEN.finditer(plain):
        follows_value = _ends_in_value(tokens)
        if found["number"]:
            if follows_value:
                raise InputError(f"An operator is missing before {quoted(found['number'])}.")
            if found["percent"] and tokens[-1:] == ["√"]:
                raise InputError(_UNCLEAR_ROOT)
            is_negated = tokens[-1:] == ["-"] and not _ends_in_value(tokens[:-1])
            token = repr(_literal(found, "-" * is_negated))
        else:
            token = _known(found, follows_value)
        if follows_value and token in ("(", "√", *_FUNCTIONS, *_CONSTANTS):
            if token == "e" and not plain.startswith("^", found.end()):
                raise InputError("The e needs a whole exponent right after it, as in 1e-3.")
            if tokens[-1].startswith("√") and token != "√":
                raise InputError(_UNCLEAR_ROOT)
            if tokens[-2:-1] == ["/"]:
                raise InputError("It is not clear how much is under the division. Add brackets or a *.")
            tokens.append("*")
        if tokens[-1:] == ["√"] and (found["number"] or token in _CONSTANTS):
            tokens[-1] = f"√({token})"
        else:
            tokens.append(token)
    return " ".join(tokens).replace("√", "sqrt")


def _ends_in_value(tokens: list[str]) -> bool:
    return bool(tokens) and (tokens[-1][-1] in "0123456789)" or tokens[-1] in _CONSTANTS)


def _known(found: re.Match[str], follows_value: bool) -> str:
    typed = found["word"] or found["sign"]
    if (token := typed.lower()) in _FUNCTIONS or token in _CONSTANTS:
        return token
    if (sign := "**" if token == "^" else token.translate(_PLAIN_SIGNS)) in _SIGNS:
        return sign
    if token in ("inf", "infinity", "∞", "nan"):
        raise InputError("It must be a finite number.")
    if token == "log":
        raise InputError("The base of log is not clear. Write ln for the natural logarithm.")
    unit = _UNIT.match(found.string, found.start())
    if follows_value and unit and not found.string.startswith("(", unit.end()):
        raise InputError(f"{quoted(unit[1])} cannot be read. Type the number without units or variables.")
    raise InputError(f"{quoted(typed)} cannot be read. Use only numbers, + - * / ^ ( ), exp, ln and sqrt.")


def _literal(found: re.Match[str], sign: str) -> float:
    """The size of the number. Its `sign` is for the advice alone."""
    digits, exponent = found["number"], found["exponent"] or ""
    grouped = _GROUPED.fullmatch(digits)
    if grouped and grouped[1] == "," and re.fullmatch(r"\d+,\d+", digits):
        typed = sign + found[0].strip()
        raise InputError(
            f"{quoted(typed)} is ambiguous: write {typed.replace(',', '')} or {typed.replace(',', '.')}."
        )
    if re.fullmatch(r"\d*[.,]?\d*", digits):
        decimal = digits.replace(",", ".")
    elif grouped:
        decimal = digits.replace(grouped[1], "").replace(",", ".")
    elif " " in digits:
        raise InputError(f"{quoted(digits)} looks like two numbers. Remove the space, or add an operator.")
    else:
        raise InputError(f"{quoted(digits)} is not a number. Use one decimal point.")
    value = float(decimal + exponent) / (100 if found["percent"] else 1)
    return _in_range(value, may_be_zero=not decimal.strip("0."))


def _in_range(value: float, *, may_be_zero: bool) -> float:
    if not math.isfinite(value):
        raise InputError("That number is too large.")
    if value == 0 and not may_be_zero:
        raise InputError("That number is too close to zero to be told from it.")
    return value


def _guarded(operation: Callable[..., float], *, cancels: bool = False) -> Callable[..., float]:
    return lambda *operands: _in_range(operation(*operands), may_be_zero=cancels or 0 in operands)


_SIGNS = {"+", "-", "*", "/", "**", "(", ")", "√"}
_OPERATORS = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Add: _guarded(operator.add, cancels=True),
    ast.Sub: _guarded(operator.sub, cancels=True),
    ast.Mult: _guarded(operator.mul),
    ast.Div: _guarded(operator.truediv),
    ast.Pow: _guarded(math.pow),
}
_GUARDED_FUNCTIONS = {name: _guarded(one, cancels=name == "ln") for name, one in _FUNCTIONS.items()}
