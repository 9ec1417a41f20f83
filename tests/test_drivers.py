"""What depends on the driver: choosing it, its cache, and the GLSL that it is given."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import PROGRAM, ROOT, built_ins, captured_shaders, fx, golden_manifests, write

SMALL = ["--size=32x16", "--fps=1"]
# As under WSL 2, Mesa's software device is a GPU.
FAKE_GPU = {"GALLIUM_DRIVER": "softpipe", "LD_PRELOAD": str(PROGRAM.with_name("libfake_gpu.so"))}


@pytest.mark.unsanitized
def test_software_is_there_when_the_software_device_is_a_gpu():
    # Listing them starts one after the other, in one process.
    listing = fx("devices", env=FAKE_GPU).stdout.decode().splitlines()
    assert "gpu" in listing[-2] and "Fake GPU" in listing[-2]
    assert "software" in listing[-1] and "llvmpipe" in listing[-1]

    for device, name in (("auto", "Fake GPU"), ("gpu", "Fake GPU"), ("software", "llvmpipe")):
        assert name in fx("blink", *SMALL, "-v", "--device", device, "a.png", env=FAKE_GPU).stderr


@pytest.mark.unsanitized
def test_each_build_of_mesa_has_a_cache_of_its_own():
    libraries = subprocess.check_output(["/sbin/ldconfig", "-p"], text=True).split()
    other = shutil.copy(next(w for w in libraries if w.endswith("/libEGL_mesa.so.0")), ".")
    vendor = {"file_format_version": "1.0.0", "ICD": {"library_path": os.path.abspath(other)}}
    env = {"XDG_CACHE_HOME": os.path.abspath("cache")}
    other_env = {**env, "__EGL_VENDOR_LIBRARY_FILENAMES": write("other.json", json.dumps(vendor))}
    for each in (env, other_env, env):
        fx("blink", *SMALL, "--device=software", "a.png", env=each)
    assert len(list(Path("cache/fxrender").glob("*/*/index"))) == 2
    assert len(os.listdir("cache/fxrender")) == 2


def shaders_of(folder, *args, env=None):
    """The text of each shader that the driver is given, which `valid_glsl` goes on to check."""
    before = captured_shaders(folder)
    fx(*args, env=env)
    return [text for stage, text in captured_shaders(folder) if (stage, text) not in before]


@pytest.mark.unsanitized
def test_every_kind_of_program_is_valid_glsl(valid_glsl):
    names = built_ins("effect")
    # In a pass of few pixels the parameters are uniforms, and in one of many they are constants.
    # A long loop counts as many, though only one cycle of it is drawn.
    timings = {"png": {"fps": 1}, "fxhash": {"duration": 360, "fps": 30}}
    jobs = [
        {"source": name, "output": f"{name}.{kind}", **timing}
        for name in names
        for kind, timing in timings.items()
    ]
    scene = "supersample: 2\nlayers: [{text: Hello}, {shader: a.frag}]"
    write("a.frag", "void main() { gl_FragColor = vec4(smoothstep(0., 9., gl_FragCoord.x)); }")
    jobs.append({"source": write("scene.yaml", scene), "output": "scene.png"})
    batch = write("jobs.json", json.dumps({"defaults": {"size": "64x36"}, "jobs": jobs}))
    texts = shaders_of(valid_glsl, "batch", batch)

    for name in ("squares", "stage_cover", "picture", "resolve", "stage"):
        own = (ROOT / "shaders" / "runtime" / f"{name}.glsl").read_text()
        assert any(own in text for text in texts), name
    for mark in ("uniform int fx_question;", "uniform vec4 fx_under;", "vec4 fx_under = "):
        assert sum(mark in text for text in texts) == len(names), mark


@pytest.mark.parametrize("driver", ["llvmpipe", "softpipe"])
@pytest.mark.unsanitized
def test_only_a_driver_with_a_loop_budget_gets_the_guard(valid_glsl, driver):
    loop = f"vec4 {driver}; for (int i = 0; i < int(p.x); i++) {driver} += 0.1;"
    write("a.frag", f"void mainImage(out vec4 o, vec2 p) {{ {loop} o = {driver}; }}")
    write("a.glsl", f'//! effect "Loops"\nvec4 draw(vec2 p) {{ {loop} return {driver}; }}')
    write("scene.yaml", "layers: [{shader: a.frag}, {shader: a.glsl}]")
    env = {"GALLIUM_DRIVER": driver}
    texts = shaders_of(valid_glsl, "scene.yaml", *SMALL, "--device=software", "a.png", env=env)
    limited = re.search(rb"llvmpipe.*Mesa 2[0-4]\.", fx("devices").stdout) and driver == "llvmpipe"
    assert re.findall(r"#define \w+_GUARDED (\d)", "".join(texts)) == ["1" if limited else "0"] * 3


@pytest.mark.unsanitized
def test_goldens_on_zink():
    """Zink turns OpenGL into Vulkan and SPIR-V, which lavapipe then draws."""
    env = {"MESA_LOADER_DRIVER_OVERRIDE": "zink", "LIBGL_ALWAYS_SOFTWARE": "true"}
    env["GALLIVM_PERF"] = "nopt"  # or LLVM takes ten times as long to optimise as to draw
    paths = [path for path in golden_manifests() if path.parent.name != "baked"]
    report = fx("verify", "--verbose", *paths, env=env).stderr
    assert "zink" in report and len(re.findall("identical|equivalent", report)) >= len(paths)


@pytest.mark.unsanitized
@pytest.mark.parametrize("how", ["link", "allocate", "0", "2"])
def test_a_gpu_that_fails_gives_way_to_software(how):
    env = {**FAKE_GPU, "FX_GPU_FAILS": how}
    fx("radar", *SMALL, "--device=software", "wanted.apng")
    assert "drawn in software" in fx("radar", *SMALL, "a.apng", env=env).stderr
    assert open("a.apng", "rb").read() == open("wanted.apng", "rb").read()
    fx("radar", *SMALL, "--device=gpu", "b.apng", env=env, status=2 if how == "link" else 1)


@pytest.mark.unsanitized
def test_frames_that_are_out_are_not_sent_again():
    args = ["radar", "--size=32x16", "--format=rgba", "-"]
    assert len(fx(*args, env={**FAKE_GPU, "FX_GPU_FAILS": "0"}).stdout) == 120 * 32 * 16 * 4
    assert len(fx(*args, env={**FAKE_GPU, "FX_GPU_FAILS": "9"}, status=1).stdout) < 10 * 32 * 16 * 4


def test_a_golden_for_another_inter_is_of_the_same_scene():
    def scene(path):
        return set(re.findall(r"^(?:source|option|scene|layer) .*", path.read_text(), re.M))

    twins = list((ROOT / "tests").glob("golden-inter-*/*.fxhash"))
    assert twins
    for twin in twins:
        assert scene(twin) == scene(ROOT / "tests" / "golden" / twin.name), twin
