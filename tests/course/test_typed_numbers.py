import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer.course.formulas import written_out
from explorer.figures import figure

read_number = explorer.course.read_number

READ = {
    -3: ["\u22123", " -3\t", "\u200b-\u200e3\ufeff", "\uff0d\uff13", "– 3", "(-3)", "-٣"],
    1.5: ["1,5", "1.5", "\uff11\uff0e\uff15", "1\uff0c5", "150 %", "3÷2"],
    0.125: ["0,125", ",125", "2^-3", "2⁻³", "1/2^3", "1/(2(4))"],
    1500: ["1,5e3", "1.5E+3", "1 500", "1\u202f500", "1'500", "1,500.0", "1.500,0"],
    1234567: ["1,234,567", "1.234.567", "1 234 567"],
    1234.567: ["1234,567", "1 234,567"],
    1.234: ["1.234"],
    0.75: ["3/4", "3 / 4"],
    0.5: [".5"],
    5: ["5."],
    2: ["+2", "007-5"],
    0.13: ["13%"],
    0.001: ["1e-3", "1e−3", "1E–3", "1.e−3"],
    3.14159265: ["3.141 592 65", "3,141\u2009592\u200965", "0.314 159 265e1"],
    0.138: ["138*10^-3", "1.38x10^-1", "1.38×10^-1", "1.38 X 10^(-1)", "1,38·10⁻¹", "1.38×10^{\u22121}"],
    8: ["2^3", "2**3", "2³", "(1+1)(2+2)"],
    -4: ["-2^2"],
    512: ["2^3^2"],
    1 / 0.81: ["1/0.9^2"],
    3: ["2(1+0.5)"],
    math.e: ["exp(1)", "e", "EXP(1)"],
    2 * math.e**2: ["2e^2", "2exp(2)", "2 x exp(2)"],
    math.log(5): ["ln(5)"],
    math.sqrt(2): ["sqrt(2)", "√(2)", "√2", "√ 2", "√2,0", "2/√2", "√8/2", "√1√2"],
    math.sqrt(32): ["√32", "4√2", "√2*4", "√3.2e1", "√2^5"],
    math.sqrt(math.pi): ["√π", "√PI"],
    -8.09: ["V = -8.09", "≈-8.09", "=-8.09", "p* ≈ −8,09", "Q_p(A, down)=-8.09", "γ = ≈ -8.09"],
    0: ["0", "-0", "0e-999", "1-1", "0*5", "ln(1)", "0^2"],
}
REFUSED = {
    "ambiguous: write 1234 or 1.234": ["1,234", "2*1,234", "5-1,234", "(5)-1,234"],
    "'-8,087' is ambiguous: write -8087 or -8.087": ["-8,087", "− 8,087", "V = -8,087", "2*-8,087"],
    "write 1234E3 or 1.234E3": ["1,234E3"],
    "under the root": ["√2π", "√2(3)", "√4%", "√2e^2"],
    "without units": ["3 m", "30°", "2p", "9.8 m/s²", "(1+2) steps"],
    "'m/s' cannot be read. Type the number without units": ["5.66 m/s", "v = 5.66m/s"],
    "'kW' cannot": ["5 kW"],
    "'Sin' cannot be read. Use only": ["Sin(1)", "2 Sin(1)"],
    "two numbers": ["12 3", "1 1/2", "0 125", "1.5 000"],
    "Type a number": ["", "V =", "≈", "  ", "\u200b"],
    "finite": ["nan", "inf", "-Infinity", "∞"],
    "too large": ["1e999", "9^9^9", "exp(1000)", "1e308*10", "1e999-1e999"],
    "close to zero": ["0.1*10^-960000000", "1e-999", "exp(-1000)"],
    "divides by zero": ["1/0", "1/(2-2)"],
    "too long": ["(" * 10_000, "1" * 201],
    "nested": ["(" * 50 + "1" + ")" * 50],
    "do not match": ["(1", "1)"],
    "no real value": ["sqrt(-1)", "ln(0)", "(-8)^(1/3)"],
    "missing": ["1+", "*2", "()", "sqrt", "sqrt()", "(2)3", "5 % 3", "1//2", "ln 5", "√", "√-4", ")1("],
    "under the division": ["1/2(3)", "1/2√3", "1/√2√3"],
    "exponent": ["1e", "2e - 1"],
    "one decimal point": ["1.2.3", "1,2,3"],
    "Write ln": ["log(5)"],
    "cannot be read": [
        "p <= 3",
        "p != 3",
        "2 = 3",
        "p = 1 = 2",
        "p + 1 = 3",
        "1½",
        "__import__('os')",
        "1_000",
        "5!",
        "1;2",
        "\0",
    ],
}


@pytest.mark.parametrize(("text", "value"), [(text, value) for value in READ for text in READ[value]])
def test_it_reads(text, value):
    assert read_number(text) == pytest.approx(value, rel=1e-14, abs=0)


@pytest.mark.parametrize(
    ("text", "why"),
    [(text, why) for why in REFUSED for text in REFUSED[why]],
    ids=lambda text: ascii(text[:20]),
)
def test_it_refuses_and_says_why(text, why):
    with pytest.raises(ValueError, match=why):
        read_number(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_printed_float_reads_back_exactly(value):
    assert read_number(repr(value)) == value


@given(
    st.floats(-1e300, 1e300, allow_subnormal=False), st.sampled_from([figure, written_out]), st.integers(1, 9)
)
def test_every_number_that_the_product_prints_reads_back(value, format_number, digits):
    assert read_number(format_number(value, digits)) == pytest.approx(
        value, rel=10 ** (1 - digits) / 2, abs=0
    )


@given(st.fractions(-99, 99, max_denominator=50), st.integers(1, 9), st.integers(0, 4))
def test_arithmetic_agrees_with_fractions(a, b, power):
    exact = float(a - b * a**power)
    assert read_number(f"{a} - {b}({a})^{power}") == pytest.approx(exact, rel=1e-12, abs=1e-12)


@settings(max_examples=500)
@given(st.text("0123456789.,' +-*/^()e%xplnsqrt²", max_size=12) | st.text(max_size=8))
def test_any_text_gives_a_finite_number_or_a_refusal(text):
    try:
        value = read_number(text)
    except explorer.InputError:
        return
    assert math.isfinite(value)
