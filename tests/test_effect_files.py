"""A user's own effect file: what counts as declared, and whether it closes."""

import json
import re

import numpy as np
import pytest
from support import built_ins, frames, fx, fx_json, refused, still, write

pytestmark = pytest.mark.usefixtures("valid_glsl")

HEADING = '//! effect "Mine"\n'
LEVEL = 'uniform float level; //! default=0.5 "How bright"\n'
DRAW = "vec4 draw(vec2 p) { return vec4(vec3(level), 1.0); }\n"
DEAD = """//! effect "Old" overflows
uniform float level; //! default=1 "Declared again"
uniform vec3 malformed;
float reach(vec2 p) { return 9.0; }
vec4 prepare(vec2 p) { return vec4(0.0); }
"""
HIDINGS = {
    "comment": "/*\n%s*/\n",
    "comment opened after code": "const int A = 1; /* and\n%s*/\n",
    "if 0": "#if 0\n%s#endif\n",
    "else": "#define NEW(x) (x * 2)\n#if defined(NEW) && NEW(3) >= 6\n#else\n%s#endif\n",
    "nested": "#ifdef OLD\n#if 1\n#else\n#endif\n%s#elif 1\n#endif\n",
}
BAKED = ["--size=640x360", "--duration=1", "--fps=25"]  # large enough for values to be constants


@pytest.mark.parametrize("hiding", HIDINGS)
@pytest.mark.sanitize_only("else", "nested")
def test_dead_code_declares_nothing(hiding):
    write("a.glsl", HEADING + HIDINGS[hiding] % DEAD + LEVEL + DRAW)
    info = fx_json("info", "a.glsl")
    assert info["description"] == "Mine"
    assert [each["name"] for each in info["parameters"]] == ["level"]
    assert np.all(still("a.glsl", "--level=0.2")[..., :3] == 51)


@pytest.mark.parametrize("hiding", ["comment", "if 0"])
def test_a_dead_heading_or_draw_makes_no_effect(hiding):
    shader = "void mainImage(out vec4 o, vec2 p) { o = vec4(1); }"
    assert np.all(still(write("a.glsl", HIDINGS[hiding] % HEADING + shader)) == 255)
    write("a.glsl", HEADING + LEVEL + HIDINGS[hiding] % DRAW)
    assert "needs a function vec4 draw" in refused("a.glsl", "a.png")


def test_a_declaration_after_a_comment_is_set_baked_and_exported():
    motion = '/* new */ uniform Motion period; //! default=1 "Unused"\n'
    write("a.glsl", f"{HEADING}/*\n{DEAD}*/ {LEVEL}{motion}{DRAW}")
    baked = fx("a.glsl", "--level=0.2", *BAKED, "--format=rgba", "-").stdout
    assert set(baked[:4000]) == {51, 255}
    fx("a.glsl", "--level=0.2", "export.glsl")
    assert np.all(still("export.glsl")[..., :3] == 51)
    assert not fx_json("info", "export.glsl")["parameters"]


def test_signatures_may_be_laid_out_in_any_way():
    code = """highp float
        reach (vec2 p) { return p.x; } vec4 /* kept */
        prepare
        (vec2 p) { return vec4(1.0); }
        #define PAINT vec4 draw(vec2 p, vec4 prepared)
        PAINT { return prepared; }"""
    picture = still(write("a.glsl", HEADING + code), "--background=black")
    assert picture[45, 10, 0] == 255 and picture[45, 150, 0] == 0


@pytest.mark.unsanitized
def test_a_discard_in_a_comment_does_not_turn_the_loop_guard_off():
    code = """uniform int rounds; //! default=400 "Rounds"
        vec4 draw(vec2 p) {
            float x = 0.0; // never discard;
            for (int i = 0; i < 400; i++) for (int j = 0; j < rounds; j++) x += 1.0;
            return vec4(x / 400.0 / float(rounds));
        }"""
    args = [write("a.glsl", HEADING + code), "--device=software"]
    if re.search(rb"llvmpipe.*Mesa 2[0-4]\.", fx("devices").stdout):
        assert "loop budget" in refused(*args, "--size=8x8", "a.png", status=1)
    else:
        assert np.all(still(*args, size=(8, 8)) == 255)


def moving(level):
    code = f"""uniform Motion period; //! default=2 "The main one"
        uniform Motion sway; //! default=1 "Another"
        float wave(Motion motion) {{ return 0.5 + 0.5 * cos(6.2831853 * motion.phase); }}
        vec4 draw(vec2 p) {{ return vec4(vec3({level}), 1.0); }}"""
    return write("a.glsl", HEADING + code)


@pytest.mark.parametrize(
    "level, names",
    [
        ("wave(period) * wave(sway)", []),
        ("fract(period.phase + p.x)", []),
        ("0.5 + 0.5 * sin(period.phase * 5.0)", ["period"]),
        ("wave(period) * (0.5 + 0.02 * sway.phase)", ["sway"]),
        ("(1.0 - wave(period)) * 0.5 * sway.phase", ["sway"]),
        ("fract(0.5 * period.phase + 0.25 * sway.phase)", ["period", "sway"]),
        ("distance(p, vec2(0.3 * period.phase, 0.0)) < pixel", ["period"]),
    ],
)
@pytest.mark.sanitize_only("fract(0.5 * period.phase + 0.25 * sway.phase)-names5")
def test_the_summary_names_each_motion_that_does_not_close(level, names):
    summary = fx(moving(level), "--size=64x36", "--duration=2", "--format=rgba", "-").stderr
    assert re.findall(r"does not close.* at (\w+)\.phase \+ 1", summary) == names


@pytest.mark.unsanitized
def test_the_check_spares_a_still_and_changes_no_frame():
    shader = moving("0.5 * period.phase")
    assert "close" not in fx(shader, "--size=64x36", "a.png").stderr
    clip = frames(shader, "--duration=2", "--fps=2", "--box=40,20,80,50", "--background=black")
    assert list(clip[:, 45, 80, 0]) == [0, 32, 64, 96] and not clip[:, 5, 5, 0].any()


@pytest.mark.unsanitized
def test_copies_of_the_built_ins_close():
    names = built_ins("effect")
    for name in names:
        write(f"{name}.glsl", fx("info", name, "--source").stdout)
    jobs = [{"source": f"{name}.glsl", "output": f"{name}.fxhash"} for name in names]
    jobs.append({"source": moving("0.5 * period.phase"), "output": "a.fxhash"})
    batch = {"defaults": {"size": "240x136", "fps": 5, "time": 0.3}, "jobs": jobs}
    summary = fx("batch", write("jobs.json", json.dumps(batch))).stderr
    assert re.findall(r"'(.*)' does not close", summary) == ["a.glsl"]
