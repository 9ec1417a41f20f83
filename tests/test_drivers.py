"""What depends on the driver: choosing it, its cache, and the GLSL that it is given."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import PROGRAM, fx, write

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
