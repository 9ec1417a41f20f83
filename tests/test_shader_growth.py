"""Short shaders that would grow into huge programs."""

import json
import resource

import numpy as np
import pytest
from support import refused, still, write


def doubling(name, first, step, count):
    return first + "".join(step.format(this=name(i + 1), last=name(i)) for i in range(count))


def macro_chain(count):
    return doubling("M{}".format, "#define M0 + 0.\n", "#define {this} {last} {last}\n", count)


def call_chain(count):
    step = "float {this}(float x) {{ return {last}(x) + {last}(x * 1.1); }}\n"
    return doubling("f{}".format, "float f0(float x) { return sin(x); }\n", step, count)


def nested(macro, inner, count):
    return f"{macro}(" * count + inner + ")" * count


PROTOTYPES = "".join(f"float f{i}(float x);\n" for i in range(41))
OVERLOADS = doubling(
    "S{}".format,
    "struct S0 { float x; }; float f(S0 s) { return s.x; }\n",
    "struct {this} {{ {last} s; }}; float f({this} s) {{ return f(s.s) + f(s.s); }}\n",
    40,
)
DEEP = doubling(
    "f{}".format,
    "float f0(float x) { return x; }\n",
    "float {this}(float x) {{ return {last}(x); }}\n",
    1000,
)
# What comes before the function that draws, a number for it to use, and the complaint.
GROWTHS = {
    "arguments": ("#define D(x) x x\n", nested("D", "+ 1.", 40), "macros expand"),
    "macros": (macro_chain(40), "M40", "macros expand"),
    "of nothing": (macro_chain(60).replace("+ 0.", ""), "M60 1.", "macros expand"),
    "pasting": ("#define P(x) x##x\n#define D(x) P(x)\n", nested("D", "a", 40), "macros expand"),
    "in a condition": (macro_chain(40) + "#if M40\n#endif\n", "1.", "macros expand"),
    "deep arguments": ("#define I(x) x\n", nested("I", "1.", 5000), "nested"),
    "deep condition": ("#if " + nested("", "1", 100000) + "\n#endif\n", "1.", "nested"),
    "calls": (call_chain(40), "f40(p.x)", "1000000 instructions"),
    "calls for a global": (call_chain(40) + "float g = f40(1.);", "g", "1000000 instructions"),
    "calls ahead": (
        PROTOTYPES + "\n".join(call_chain(40).splitlines()[::-1]),
        "f40(p.x)",
        "1000000 instructions",
    ),
    "overloads": (OVERLOADS + "S40 s;", "f(s)", "1000000 instructions"),
    "deep calls": (DEEP, "f1000(p.x)", "calls nest"),
    "structs": (
        doubling("S{}".format, "struct S0 { float a; };", "struct {this} {{ {last} a, b; }};", 30)
        + "S30 s, t;",
        "float(s == t)",
        "65536 elements",
    ),
    "array": ("const int N = 1 << 14; float[N * N] a, b;", "float(a == b)", "65536 elements"),
    "computed length": ("float a[int(1e6)];", "a[int(p.x)]", "65536 elements"),
    "arrays": ("".join(f"float a{i}[60000];" for i in range(5000)), "1.", "elements in all"),
}


def as_shader(before, number):
    return write("a.frag", f"{before}\nvoid mainImage(out vec4 o, vec2 p) {{ o += {number}; }}")


def as_json(before, number):
    tabs = [{"type": "common", "code": before}]
    tabs += [{"type": "image", "code": open(as_shader("", number)).read()}]
    return write("a.json", json.dumps({"renderpass": tabs}))


def as_effect(before, number):
    code = f'//! effect "Grows"\n{before}\nvec4 draw(vec2 p) {{ return vec4({number}); }}'
    return write("a.glsl", code)


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


@pytest.mark.unsanitized
@pytest.mark.parametrize("form", [as_shader, as_json, as_effect])
@pytest.mark.parametrize("growth", GROWTHS)
def test_growth_is_refused_quickly_in_little_memory(growth, form):
    before, number, words = GROWTHS[growth]
    assert words in refused(form(before, number), "a.png", preexec_fn=cap_memory, timeout=10)


@pytest.mark.parametrize("form", [as_shader, as_effect])
def test_what_stays_within_the_limits_is_drawn(form):
    before = macro_chain(10) + call_chain(8) + "#define D(x) x x\n#if 0\n"
    before += nested("D", "1", 40) + "\n#endif\n"
    assert np.all(still(form(before, "1. + f8(0.) M10"), size=(8, 8)) == 255)
    assert "macros expand" in refused(form(macro_chain(40), "M40"), "a.png")


@pytest.mark.unsanitized
def test_what_is_never_called_counts_only_where_the_driver_would_get_it():
    assert np.all(still(as_shader(call_chain(40), "1."), size=(8, 8)) == 255)
    unused = as_effect(call_chain(40), "1.")
    assert "1000000 instructions" in refused(unused, "a.png", preexec_fn=cap_memory, timeout=10)


def test_only_the_overloads_that_are_called_count():
    step = "float {this}(float x) {{ return {last}(x); }}"
    step += "float {this}(vec2 v) {{ return {last}(v.x) + {last}(v.y) + {last}(v); }}\n"
    first = "float f0(float x) { return x; } float f0(vec2 v) { return v.x; }"
    shader = as_shader(doubling("f{}".format, first, step, 30), "f30(p)")
    assert np.all(still(shader, size=(8, 8)) == 255)
