"""The C property tests, and the inputs that the fuzz targets have kept."""

import os
import subprocess

import pytest
from support import PROGRAM, ROOT

INPUTS = ROOT / "tests" / "fuzz" / "inputs"


def test_properties():
    done = subprocess.run([PROGRAM.with_name("unit"), "--seed=R02S" + "5eed0001" * 4])
    assert done.returncode == 0


@pytest.mark.parametrize("target", sorted(os.listdir(INPUTS)))
def test_fuzz_inputs(target):
    inputs = list((INPUTS / target).iterdir())
    env = {**os.environ, "FX_FUZZ_TARGET": target, "G_DEBUG": "fatal-warnings"}
    assert inputs
    assert subprocess.run([PROGRAM.with_name("fuzz"), *inputs], env=env).returncode == 0
