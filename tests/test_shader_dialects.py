"""Other people's shaders: each dialect, and the traps in ordinary files."""

import json
import re

import numpy as np
import pytest
from PIL import Image
from support import built_ins, frames, fx, fx_json, laid_on, refused, render_all, still, write

pytestmark = pytest.mark.usefixtures("valid_glsl")

SIZE = (32, 16)
U, V = np.meshgrid((np.arange(32) + 0.5) / 32, 1 - (np.arange(16) + 0.5) / 16)
RED, LIME, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def toy(body, before=""):
    return f"{before}\nvoid mainImage(out vec4 o, in vec2 p) {{\n{body}\n}}\n"


def draw(code, *args, name="a.glsl"):
    return still(write(name, code), *args, size=SIZE)


def assert_shows(picture, *channels):
    for index, expected in enumerate(channels):
        assert np.abs(picture[..., index] - 255 * np.asarray(expected)).max() <= 1, index


def save_quarters(path="quarters.png"):
    Image.fromarray(
        np.array([[RED, LIME], [BLUE, WHITE]], np.uint8).repeat(8, 0).repeat(8, 1)
    ).save(path)
    return path


def quarters(picture):
    return [tuple(picture[y, x, :3]) for y in (4, 12) for x in (8, 24)]


# Each shows u, v and a quarter of the time.
DIALECTS = {
    "shadertoy": toy("o = vec4(p / iResolution.xy, iTime / 4.0, 0.0);"),
    "old shadertoy": toy("o = vec4(gl_FragCoord.xy / iResolution.xy, iGlobalTime / 4.0, 1);"),
    "shadertoy macro": "#define mainImage(o, p) o = vec4(p / iResolution.xy, iTime / 4., 1)",
    "declares its uniforms": toy(
        "o = vec4(p / iResolution, iTime / 4.0, 1);",
        "#version 300 es\nprecision mediump float; uniform vec2 iResolution; uniform float iTime;",
    ),
    "main beside mainImage": toy("o = vec4(p / iResolution.xy, t, 0);", "float t;")
    + "void main() { t = iTime / 4.0; mainImage(gl_FragColor, gl_FragCoord.xy); }",
    "idle main": toy("o = vec4(p / iResolution.xy, iTime / 4.0, 1);", "void main() {}"),
    "glslviewer": """#ifdef GL_ES
        precision mediump float;
        #endif
        uniform vec2 u_resolution; uniform float u_time;
        void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, u_time / 4.0, 1.0); }""",
    "sandbox": """precision mediump float;
        #extension GL_OES_standard_derivatives : enable
        uniform float time; varying vec2 surfacePosition; uniform vec2 mouse;
        void main(void) {
            gl_FragData[0] = vec4(surfacePosition / vec2(2, 1) + mouse, time / 4.0, 1.0);
        }""",
    "three.js": """varying vec2 vUv; uniform float uTime;
        void main() {
            gl_FragColor = vec4(vUv, uTime / 4.0, 1.0);
            #include <tonemapping_fragment>
        }""",
    "position varying": """varying vec3 v_position; uniform float u_time;
        void main() { gl_FragColor = vec4(v_position.xy * 0.5 + 0.5, u_time / 4.0, 1.0); }""",
    "desktop": """#version 330 core
        in vec2 TexCoord; layout(location = 0) out vec3 colour; uniform float time;
        void main() { colour = vec3(TexCoord, time / 4); }""",
    "uniform block": """#version 440
        layout(std140, binding = 0) uniform Host { float iTime; vec2 iResolution; };
        layout(location = 0) out vec4 colour;
        void main() { colour = vec4(gl_FragCoord.xy / iResolution, iTime / 4, 1); }""",
}


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.sanitize_only("shadertoy macro", "idle main", "sandbox", "uniform block")
def test_dialect_is_upright_and_on_time(dialect):
    assert_shows(draw(DIALECTS[dialect], "--time", 3), U, V, 0.75, 1)


# Each leaves 0.5 in o.r.
TRAPS = {
    "zeroed out": toy("o += 0.5;"),
    "zeroed counter": toy("for (int i; i < 4; i++) o.r += 0.125;"),
    "zeroed in each round": toy(
        "for (int i = 0; i < int(iResolution.z) * 4; i++) { float a, b[2], c = 0.0625;"
        "struct { vec2 v; } s; a += c; b[1] += a; s.v += b[1]; o.r += s.v.y + a; }"
    ),
    "zeroed out parameter": toy(
        "for (int i = 0; i < 4; i++) { S s = S(9.0); add(s); o.r += s.x; }",
        "struct S { float x; }; void add(out S s) { s.x += 0.125; }",
    ),
    "zeroed globals": toy(
        "a[int(p.x) % 3] += 0.5; o.r = a[0] + a[1] + a[2] + s.m[1].y;",
        "float a[3]; struct S { mat2 m; } s;",
    ),
    "no return": toy("o.r = 0.5 + f(p.x).y;", "vec2 f(float x) { if (x < 0.) return vec2(x); }"),
    "mediump": toy(
        "mediump float big = 4096.0 * iResolution.z; big += 0.5; o.r = fract(big);",
        "#version 300 es\nprecision mediump float;",
    ),
    "global from uniform": toy("o.r = half_;", "float half_ = iResolution.z * 0.5f;"),
    "own built-in": toy(
        "o.r = mix(0.25) + mix(0.0, 0.5, 0.5) + fma(0.0, 0.0, 0.0).x;",
        "float mix(float x) { return x; } vec2 fma(float a, float b, float c) { return vec2(0); }",
    ),
    "desktop keywords": toy("float sample = 0.25, buffer = 0.25; o.r = sample + buffer;"),
    "shadowed uniform": toy("float iTime = iTime + 0.5; o.r = iTime;"),
    "packing": toy("o.r = unpackHalf2x16(packHalf2x16(vec2(0.5 * iResolution.z))).y;"),
    "browser macros": toy(
        "#if defined(GL_ES) && __VERSION__ == 300 && HW_PERFORMANCE == 1\no.r = 0.5;\n#endif"
    ),
    "derivative": toy("o.r = 0.5 * dFdy(p.y);"),
    "saved on windows": "\ufeff" + toy("// é\no.r = \\\n0.5;").strip().replace("\n", "\r\n"),
    "empty macro argument": toy("o.r = F() + F(-0.25);", "#define F(x) (0.375 x)"),
    "member called length": toy(
        "R r = R(length(vec2(0.25, 0))); float a[2]; o.r = r.length * float(a.length());",
        "struct R { float length; };",
    ),
    "work in a loop's step": toy(
        "for (float i = 0., weight, hue = 0.; ++i < 5.;"
        "o.rgb += mix(vec3(1), cos(hue * 6. + vec3(0, 2, 4)) * .5 + .5, .5) * 1. / weight / 2.) {"
        "    for (int j = 0; j++ < 4;) weight = float(j) * iResolution.z;"
        "}"
    ),
    "constant from bits": toy(
        "float a[N]; o.r = HALF.y + a[1];",
        "const int N = 2; const vec2 HALF = vec2(uintBitsToFloat(0x3f000000u));",
    ),
    "copied from a page": toy("\u200bo.r = 0.5;").replace(" ", "\u00a0"),
    "frame and rate": toy("o.r = float(iFrame) + iTimeDelta * iFrameRate * 0.5;"),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_trap(trap):
    assert_shows(draw(TRAPS[trap]), 0.5)


def test_plain_shaders_keep_their_alpha_and_discard_is_clear():
    code = """varying vec2 vUv;
        float kept() { if (vUv.y > 0.5) discard; return vUv.x; }
        void main() { gl_FragColor = vec4(1.0, 0.5, 0.0, kept()); }"""
    clear = draw(code, "--background", "transparent")
    assert_shows(clear[8:], 1, 0.5, 0, U[8:])
    assert not clear[:8].any()
    assert np.abs(laid_on(clear, BLUE) - draw(code, "--background", "blue")[..., :3]).max() <= 1.5


def test_three_js_converts_to_srgb_where_the_shader_asks():
    code = (
        "void main() { gl_FragColor = vec4(0.214, 0.002, 1, 1);\n#include <colorspace_fragment>\n}"
    )
    assert_shows(draw(code), 0.5, 0.002 * 12.92, 1)


@pytest.mark.unsanitized
def test_mouse_and_date():
    code = toy(
        "o = vec4(iMouse.y / 16.0, (iDate.x + iDate.y + iDate.z) / 4002.0, iDate.w / 8., 1);"
    )
    assert_shows(draw(code, "--time", 2), 0, 0.5, 0.25)
    given = ["--set", "iMouse=0,4,0,0", "--set", "iDate=4000,1,1,4"]
    assert_shows(draw(code, "--time", 2, *given), 0.25, 1, 0.75)


UNIFORMS = """struct Light { vec3 tint; };
uniform float gain, unused; uniform int steps; uniform bool lit; uniform Light lights[2];
uniform vec2 bias = vec2(0.1); uniform float length;
void main() {
    gl_FragColor = vec4(lit ? lights[1].tint * gain : vec3(bias, length), 1.0 - float(steps));
}"""


@pytest.mark.unsanitized
def test_other_uniforms_are_parameters():
    listed = fx_json("info", write("a.frag", UNIFORMS))["parameters"]
    assert {each["name"]: (each["type"], each["default"]) for each in listed} == {
        "gain": ("number", 0),
        "length": ("number", 0),
        "steps": ("integer", 0),
        "lit": ("switch", False),
        "bias": ("vector", "0.1,0.1"),
        "lights-0-tint": ("vector", "0,0,0"),
        "lights-1-tint": ("vector", "0,0,0"),
    }
    assert_shows(draw(UNIFORMS, "--length", 0.75), 0.1, 0.1, 0.75)
    assert_shows(draw(UNIFORMS, "--lit", "--gain=0.5", "--set", "lights_1_tint=cyan"), 0, 0.5, 0.5)


def test_initial_values_are_taken_apart_with_their_uniforms():
    code = """struct S { ivec2 n; bool on; float f[2]; };
    uniform S s[2] = S[](S(ivec2(-1), true, float[](.5, 3.)),
                         S(ivec2(2, 3), false, float[](4., 5.)));
    uniform mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6); uniform mat2 d = mat2(2); uniform uint u = 7u;
    void main() { gl_FragColor = vec4(s[u].f[1], m[1].x, d[1]); }"""
    listed = fx_json("info", write("a.frag", code))["parameters"]
    assert {each["name"]: each["default"] for each in listed} == {
        **{"s-0-n": "-1,-1", "s-0-on": True, "s-0-f-0": 0.5, "s-0-f-1": 3},
        **{"s-1-n": "2,3", "s-1-on": False, "s-1-f-0": 4, "s-1-f-1": 5},
        **{"m": "1,2,3,4,5,6", "d": "2,0,0,2", "u": 7},
    }


def test_an_unused_uniform_does_not_lend_its_value_to_one_that_is_renamed_like_it():
    code = "uniform float a__b = .5, a_b = .25; void main() { gl_FragColor = vec4(a__b, 0, 0, 1); }"
    assert_shows(draw(code), 0.5, 0, 0)


def test_the_summary_names_what_was_left_at_zero():
    summary = fx(write("a.frag", UNIFORMS), "--size=8x8", "--gain=0", "a.png").stderr
    assert "left at zero" in summary and "steps" in summary and "lit" in summary
    assert "gain" not in summary and "bias" not in summary and "unused" not in summary


@pytest.mark.parametrize(
    "code, flag",
    [
        (toy("o = texture(iChannel2, p / iChannelResolution[2].xy * vec2(.5, 1));"), "channel2"),
        (
            """uniform sampler2D u_tex0; uniform vec2 u_tex0Resolution; varying vec2 v_texcoord;
            void main() {
                gl_FragColor = texture2D(u_tex0, v_texcoord * u_tex0Resolution / 16.0);
            }""",
            "u_tex0",
        ),
        (
            """uniform sampler2D texture, unread; varying vec2 vUv;
            void main() { gl_FragColor = texture2D(texture, vUv); }""",
            "texture",
        ),
    ],
    ids=["shadertoy", "glslviewer", "named texture"],
)
def test_textures_are_upright_and_refused_when_missing(code, flag):
    assert quarters(draw(code, f"--{flag}", save_quarters())) == [RED, LIME, BLUE, WHITE]
    assert f"--{flag}=FILE" in refused("a.glsl", "out.png")


def test_includes_are_relative_and_errors_point_into_them():
    write("lib/outer.glsl", '#include "inner.glsl"\n')
    write("lib/inner.glsl", "// fine\nfloat half_() { return 0.5; }\n")
    assert_shows(draw(toy("o.r = half_();", '#include "lib/outer.glsl"')), 0.5)
    assert "lib/inner.glsl" in refused("a.glsl", "--format", "png", "lib/inner.glsl", "--force")

    write("lib/inner.glsl", "/* two\nlines */ #define X \\\n 1\nfloat half_() { return oops; }\n")
    message = refused("a.glsl", "out.png")
    assert "lib/inner.glsl:4:" in message and "float half_() { return oops; }" in message


@pytest.mark.parametrize(
    "code, words",
    [
        (toy("o = vec4(1)\no.r = 0.0;"), "a.glsl:4:"),
        (toy("#error no good"), "a.glsl:3:"),
        ("float f() {\n{ return 1.0;\n}\n" + toy(""), "a.glsl:5:"),
        (toy("o = texture(iChannel1, vec3(p, 1));"), "iChannel1 as a cube map"),
        ("vec2 mainSound(int i, float t) { return vec2(0); }", "sound"),
        ("void main() { gl_Position = vec4(0); }", "vertex shader"),
        ("\x1b[31m" + toy("").strip(), "does not compile"),
        ("void main() {}", "writes no colour"),
        ("", "no mainImage() or main()"),
        (toy("o.r = " + "(" * 5000 + "1.0" + ")" * 5000 + ";"), "nested brackets"),
        (toy("o.r = p.x" + " + p.x" * 50000 + ";"), "tokens in an expression"),
        (toy("o.r = a[int(p.x)];", "uniform float a[10000];"), "uniform values"),
        (toy("float a[9000][9000]; o.r = a[1][int(p.x)];"), "65536 elements"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(code, words):
    assert words in refused(write("a.glsl", code), "out.png")


def test_a_spent_loop_budget_is_an_error():
    work = "float x = 0.0; for (int i = 0; i < 400; i++) for (int j = 0; j < rounds; j++) x += 1.0;"
    shader = toy(work + "o = vec4(x / 400.0 / float(rounds));", "uniform int rounds;")
    effect = f"""//! effect "Counts"
        uniform int rounds; //! default=1 "Rounds"
        vec4 draw(vec2 p) {{ {work} return vec4(x / 400.0 / float(rounds)); }}"""
    limited = re.search(rb"llvmpipe.*Mesa 2[0-4]\.", fx("devices").stdout)
    for code in (shader, effect):
        assert_shows(draw(code, "--device=software", "--rounds", 100), 1)
        if limited:
            args = "a.glsl --size=8x8 --device=software --rounds=400 out.png".split()
            assert "loop budget" in refused(*args, status=1)


def api_json(*passes):
    return {"Shader": {"info": {"name": "Test", "username": "me"}, "renderpass": list(passes)}}


def api_pass(kind, code, *inputs, output=37):
    inputs = [{"channel": channel, **given} for channel, given in enumerate(inputs)]
    name = {"buffer": f"Buffer {chr(ord('A') + (output - 257) % 4)}"}.get(kind, kind.title())
    return {"type": kind, "name": name, "code": code, "inputs": inputs, "outputs": [{"id": output}]}


def api_input(kind, identity=1, src="/media/a/picture.png", **sampler):
    return {"ctype": kind, "id": identity, "src": src, "sampler": sampler}


def as_export(shader):
    text = json.dumps(shader["Shader"]).replace('"ctype"', '"type"').replace('"src"', '"filepath"')
    text = text.replace('"channel": 1', '"channel": "1"')
    return text.replace('"id": 257', '"id": "4dXGR8"').replace('"id": 258', '"id": "XsXGR8"')


@pytest.mark.parametrize("form", [json.dumps, as_export, lambda shader: f"[{as_export(shader)}]"])
def test_json_buffers_are_floats_and_read_the_latest_copy(form):
    a, b = api_input("buffer", 257), api_input("buffer", 258)
    shader = api_json(
        api_pass("image", toy("o = vec4(READ(0).r, READ(1).g, READ(1).r, 0) / 1000.0;"), a, b),
        api_pass("common", "#define READ(n) texelFetch(iChannel##n, ivec2(p), 0)"),
        api_pass("buffer", toy("o = READ(0) + 100.0;"), b, output=257),
        api_pass("buffer", toy("o = vec4(READ(0).r + 100., p.y * 62.5, 0, 0);"), a, output=258),
        api_pass("sound", "vec2 mainSound(int i, float t) { return vec2(0); }"),
    )
    clip = frames(write("a.json", form(shader)), "--loop=none", "--duration=0.1", size=SIZE)
    for index, frame in enumerate(clip):
        assert_shows(frame, 0.1 + 0.2 * index, V, 0.2 + 0.2 * index, 1)


def test_json_inputs_have_their_own_filter_wrap_and_flip():
    def through(place, **sampler):
        code = toy(f"vec2 uv = p / iResolution.xy; o = {place};")
        shader = api_json(api_pass("image", code, api_input("texture", **sampler)))
        return draw(json.dumps(shader), name="a.json")

    save_quarters("picture.png")  # found by the name that it has on the site
    plain, beyond = "texture(iChannel0, uv)", "texture(iChannel0, uv + 1.0)"
    assert quarters(through(plain, vflip="false")) == [BLUE, WHITE, RED, LIME]
    assert quarters(through(beyond, wrap="repeat", vflip="true")) == [RED, LIME, BLUE, WHITE]
    assert quarters(through(beyond, wrap="clamp", vflip=True)) == [LIME] * 4
    assert set(np.unique(through(plain, filter="nearest"))) == {0, 255}
    assert len(np.unique(through(plain, filter="linear"))) > 2
    assert_shows(through("textureLod(iChannel0, uv, 9.0)", filter="mipmap"), 0.5, 0.5, 0.5)


@pytest.mark.parametrize(
    "kind, words",
    [
        ("keyboard", "the keyboard"),
        ("webcam", "a webcam"),
        ("musicstream", "sound"),
        ("cubemap", "a cube map"),
        ("texture", "--channel0=FILE"),
    ],
)
@pytest.mark.sanitize_only("webcam-a webcam", "musicstream-sound", "cubemap-a cube map")
def test_json_inputs_that_cannot_be_supplied_matter_only_if_read(kind, words):
    def shader(body):
        return json.dumps(api_json(api_pass("image", toy(body), api_input(kind))))

    place = "p.xyy" if kind == "cubemap" else "p"
    assert words in refused(write("a.json", shader(f"o = texture(iChannel0, {place});")), "out.png")
    assert_shows(draw(shader("o += 0.5;"), name="a.json"), 0.5)


def test_json_samplers_with_no_input_read_black():
    body = "o = texture(iChannel3, p) + texture(own, p) + 0.25 * texture(iChannel0, p);"
    inputs = [api_input("texture", src="white.png")]
    Image.new("RGB", (2, 2), WHITE).save("white.png")
    shader = api_json(api_pass("image", toy(body, "uniform sampler2D own;"), *inputs))
    assert_shows(draw(json.dumps(shader), name="a.json"), 0.25, 0.25, 0.25)


def test_json_errors_name_the_tab_or_the_line():
    shader = api_json(api_pass("image", toy("")), api_pass("common", "\nfloat x = oops;"))
    assert "a.json (Common):2:" in refused(write("a.json", json.dumps(shader)), "out.png")
    assert "a.json:2:" in refused(write("a.json", '{"renderpass": [\n}'), "out.png")
    assert "a.json:1: '['" in refused(write("a.json", '// x\n{"renderpass": []}'), "out.png")
    lost = api_json(api_pass("image", toy(""), {**api_input("texture"), "channel": None}))
    assert '"channel" from 0 to 3' in refused(write("a.json", json.dumps(lost)), "out.png")
    assert "no pass of type" in refused(write("a.json", '{"renderpass": [1]}'), "out.png")


def test_glslviewer_buffers():
    code = """uniform sampler2D u_buffer0, u_doubleBuffer0; varying vec2 v_texcoord;
        void main() {
        #if defined(BUFFER_0)
            gl_FragColor = vec4(v_texcoord, 0, 1);
        #elif defined(DOUBLE_BUFFER_0)
            gl_FragColor = texture2D(u_doubleBuffer0, v_texcoord) + 0.25;
        #else
            gl_FragColor = texture2D(u_buffer0, v_texcoord);
            gl_FragColor.b = texture2D(u_doubleBuffer0, v_texcoord).b;
        #endif
        }"""
    assert_shows(draw(code, "--time", 2, "--fps", 1), U, V, 0.75)


def test_shaders_as_layers():
    write("uv.glsl", DIALECTS["shadertoy"])
    write("veil.frag", "void main() { gl_FragColor = vec4(1, 1, 1, 0.5); }")
    scene = """size: 96x32
background: black
layers:
  - {shader: uv.glsl, box: [5, 3, 32, 16]}
  - {shader: uv.glsl, box: [50, 8, 32, 16], rotation: 180, opacity: 0.5}
  - {shader: veil.frag, box: [0, 11, 40, 21]}
"""
    picture = still(write("scene.yaml", scene), size=None)
    assert_shows(picture[3:11, 5:37], U[:8], V[:8], 0)
    assert_shows(picture[11:19, 5:37], 0.5 + U[8:] / 2, 0.5 + V[8:] / 2, 0.5)
    assert_shows(picture[8:24, 50:82], (1 - U) / 2, (1 - V) / 2, 0)
    assert not picture[:3, :, :3].any()


@pytest.mark.unsanitized
def test_verify_notices_a_changed_include():
    write("part.glsl", "const float LEVEL = 0.5;")
    write("a.glsl", toy("o = vec4(LEVEL * iTime);", '#include "part.glsl"'))
    fx("a.glsl", "--size=32x16", "--duration=0.5", "a.fxhash")
    fx("verify", "a.fxhash", "--exact")
    write("part.glsl", "const float LEVEL = 0.9;")
    fx("verify", "a.fxhash", status=3)


@pytest.mark.parametrize("effect", built_ins("effect"))
@pytest.mark.sanitize_only("dash-line", "flow")
def test_an_exported_effect_gives_the_effects_frames(effect):
    fx(effect, "--size=96x54", "--fps=0.75", "--duration=4", "export.glsl")
    variants = [{}, {"source": "export.glsl", "loop": "none"}]
    wanted, exported = render_all(effect, variants, (96, 54), fps=0.75, duration=4, time=0.3)
    assert np.mean(np.abs(exported - wanted) > 1) < 0.0005


@pytest.mark.unsanitized
def test_a_copy_of_an_effect_gives_the_same_frames():
    write("mine.glsl", fx("info", "radar", "--source").stdout)
    assert np.array_equal(frames("mine.glsl", "--fps=1"), frames("radar", "--fps=1"))
