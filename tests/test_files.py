"""An output appears whole or not at all, whatever goes wrong."""

import os
import resource
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import PROGRAM, decode, fx, photo, refused, write

SMALL = ["radar", "--size=160x90", "--duration=0.4"]
LONG = ["radar", "--size=360p", "--duration=600", "--period=600"]
MOVING = ["o.mp4", "o.webm", "o.mov", "o.mkv", "o.gif", "o.webp", "o.apng", "o.rgba", "o.fxhash"]
MOVING += ["o%d.png"]
EVERY = MOVING + ["o.png", "o.glsl", "o.html"]
FAULTS = {"LD_PRELOAD": str(PROGRAM.with_name("libfaults.so"))}


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def command_for(output, options, batched):
    """Leaves an earlier output in place, and returns arguments that would replace it."""
    write(output.replace("%d", "0"), "earlier")
    if not batched:
        return [*options, output, "--force", "--update"]
    write("deck.yaml", f"jobs: [{{source: {options[0]}, output: '{output}'}}]")
    return ["batch", "deck.yaml", *options[1:], "--force", "--update", "--rebuild"]


def cases(outputs):
    return [(output, False) for output in outputs] + [("o.mp4", True), ("o.gif", True)]


@pytest.mark.parametrize("output, batched", cases(EVERY))
def test_a_limit_on_file_size(output, batched):
    args = command_for(output, SMALL, batched)
    before = snapshot()

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900))

    env = {"MESA_SHADER_CACHE_DISABLE": "true"}
    assert "File too large" in fx(*args, status=1, preexec_fn=limit, env=env).stderr
    assert snapshot() == before


@pytest.mark.unsanitized
@pytest.mark.parametrize("output, batched", cases(EVERY))
def test_a_disk_that_fills_at_the_start_or_at_the_last_byte(output, batched):
    args = command_for(output, SMALL, batched)
    fx(*args)
    before = snapshot()
    size = sum(len(data) for path, data in before.items() if path.name != "deck.yaml")
    for room in (0, size - 1):
        env = {**FAULTS, "FX_DISK_BYTES": str(room)}
        assert "No space left" in fx(*args, status=1, env=env).stderr
        assert snapshot() == before


def test_a_failure_in_one_output_holds_back_the_others():
    fx(*SMALL, "--color=red", "o.gif")
    before = snapshot()
    for name in ("rgba", "gif"):
        assert "No space" in refused(*SMALL, "--format", name, "o.gif", "/dev/full", status=1)
    assert snapshot() == before


def start_writing(args):
    def default_signals():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    process = subprocess.Popen([PROGRAM, *args], preexec_fn=default_signals)
    while not any(path.stat().st_size for path in Path().glob(".fxrender-*")):
        assert process.poll() is None
        time.sleep(0.01)
    return process


@pytest.mark.unsanitized
@pytest.mark.parametrize("output, batched", cases(MOVING))
def test_signals(output, batched):
    args = command_for(output, LONG, batched)
    before = snapshot()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGABRT, signal.SIGKILL):
        process = start_writing(args)
        process.send_signal(number)
        assert process.wait(10) == -number
        if number == signal.SIGKILL:
            for path in Path().glob(".fxrender-*"):
                path.unlink()
        assert snapshot() == before


@pytest.mark.parametrize("output", EVERY[:-4] + EVERY[-3:])
def test_a_closed_pipe(output):
    reader, writer = os.pipe()
    os.close(reader)
    args = [*SMALL, "--format", output[2:], "-"]
    assert "Broken pipe" in refused(*args, status=1, stdout=writer, env={"TMPDIR": os.getcwd()})
    os.close(writer)


def test_two_runs_on_one_path_leave_one_whole_file_each():
    outputs = [name for name in EVERY if name != "o.fxhash"]
    versions = []
    for color in ("red", "blue"):
        fx(*SMALL, "--color", color, *outputs)
        versions.append(snapshot())
    runs = [subprocess.Popen([PROGRAM, *SMALL, "--color", c, *outputs]) for c in ("red", "blue")]
    assert [run.wait() for run in runs] == [0, 0]
    assert snapshot().keys() == versions[0].keys()
    assert all(data in (versions[0][path], versions[1][path]) for path, data in snapshot().items())


def without_privileges():
    """Root can write anywhere, until it gives up the capability to."""
    drop = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return [*drop, PROGRAM]


@pytest.mark.parametrize("output, batched", cases(EVERY))
def test_a_read_only_folder(output, batched):
    args = command_for(output, SMALL, batched)
    before = snapshot()
    os.chmod(".", 0o555)
    done = subprocess.run([*without_privileges(), *args], capture_output=True, text=True)
    os.chmod(".", 0o755)
    assert done.returncode == 1 and "Permission denied" in done.stderr
    assert snapshot() == before


def test_unwritable_paths():
    os.mkdir("folder.mp4")
    assert "'gone/o.mp4': No such file" in refused(*SMALL, "o.gif", "gone/o.mp4", status=1)
    assert "Is a directory" in refused(*SMALL, "folder.mp4", status=1)


@pytest.mark.unsanitized
def test_permissions_are_ordinary_and_kept():
    fx(*SMALL, "o.mp4", umask=0o027)
    assert stat.S_IMODE(os.stat("o.mp4").st_mode) == 0o640
    os.chmod("o.mp4", 0o604)
    fx(*SMALL, "o.mp4")
    assert stat.S_IMODE(os.stat("o.mp4").st_mode) == 0o604


def test_links_fifos_and_devices_are_written_through():
    os.mkdir("real")
    os.symlink("real/target.mp4", "link.mp4")
    os.symlink("/dev/null", "null.mp4")
    os.mkfifo("pipe.mp4")
    copy = "import sys; sys.stdout.buffer.write(open('pipe.mp4', 'rb').read())"
    reader = subprocess.Popen([sys.executable, "-c", copy], stdout=subprocess.PIPE)
    fx(*SMALL, "link.mp4", "null.mp4", "pipe.mp4")
    assert reader.communicate()[0] == Path("real/target.mp4").read_bytes()
    assert Path("link.mp4").is_symlink() and Path("pipe.mp4").is_fifo()
    assert Path("null.mp4").is_char_device()


def test_a_path_is_only_a_path():
    names = [
        "a b.mp4",
        "pipe:1.mp4",
        "file:x.webm",
        "100%.png",
        "50%done.png",
        "5%dé.png",
        "%d.gif",
        "北区.mp4",
        "-v.mp4",
    ]
    names += ["x" * 250 + ".gif"]
    assert fx(*SMALL, "--", *names).stdout == b""
    assert sorted(os.listdir()) == sorted(names)
    assert len(decode("pipe:1.mp4")) == 12


def test_an_input_is_never_replaced():
    photo().save("shot.png")
    os.symlink("shot.png", "link.png")
    assert "is an input" in refused(*SMALL, "--image=shot.png", "link.png", "--force")


@pytest.mark.unsanitized
@pytest.mark.parametrize("encoder, output", [("libx264", "o.mp4"), ("libwebp", "o.webp")])
def test_a_missing_encoder(encoder, output):
    env = {**FAULTS, "FX_MISSING_ENCODER": encoder}
    assert encoder in refused(*SMALL, "o.gif", output, status=1, env=env)
