"""--watch: the real program runs while its inputs change, and each test waits on what it says."""

import os
import queue
import select
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import PROGRAM, decode, fx, refused, still, write

SMALL = ["--size", "64x36"]
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
SLOW = ["--size", "720p", "--duration", 3000]


class Watcher:
    def __init__(self, *args):
        command = [PROGRAM, *map(str, args), "--watch"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.lines = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        for line in self.process.stderr:
            self.lines.put(line)
        self.lines.put(None)

    def until(self, words="watching "):
        """All that it says, up to the line with these words."""
        said = ""
        while words not in said:
            line = self.lines.get(timeout=60)
            assert line is not None, said
            said += line
        assert "Sanitizer" not in said and "runtime error" not in said, said
        return said

    def proc(self, name):
        return Path(f"/proc/{self.process.pid}/{name}")

    def status(self, field):
        return int(self.proc("status").read_text().split(f"\n{field}:")[1].split()[0])

    def child(self):
        return int(self.proc(f"task/{self.process.pid}/children").read_text())


@pytest.fixture
def watch():
    started = []

    def start(*args):
        started.append(Watcher(*args))
        return started[-1]

    yield start
    for watcher in started:
        watcher.process.terminate()
        watcher.process.wait(timeout=60)


def scene(color):
    return "layers: [{effect: ping, opacity: 0}]\nbackground: '#%02x%02x%02x'\n" % color


def shown(path="o.png"):
    return tuple(decode(path)[0, 18, 32, :3])


def wait_for_temporary_file():
    deadline = time.monotonic() + 60
    while not list(Path().glob(".fxrender-*")):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def by_rename(path, text):
    os.replace(write("new~", text), path)


def after_moving_the_old_away(path, text):
    os.rename(path, "old~")
    write(path, text)


def through_a_hard_link(path, text):
    os.link(path, write("far/x", "") + "-link")
    write("far/x-link", text)
    shutil.rmtree("far")


def with_a_pause_in_writing(path, text):
    with open(path, "w") as file:
        file.write(text[:9])
        file.flush()
        time.sleep(0.3)
        file.write(text[9:])


def with_a_new_folder(path, text):
    write("next/" + Path(path).name, text)
    os.rename(Path(path).parent, "last")
    os.rename("next", Path(path).parent)
    shutil.rmtree("last")


def test_each_way_of_saving_gives_a_new_file_and_no_error(watch):
    watcher = watch(write("in/s.yaml", scene(RED)), *SMALL, "o.png")
    assert "watching 1 file;" in watcher.until() and shown() == RED
    ways = [write, by_rename, after_moving_the_old_away, through_a_hard_link]
    for level, save in enumerate(ways + [with_a_pause_in_writing, with_a_new_folder, write]):
        save("in/s.yaml", scene((level, 9, 9)))
        assert "fxrender:" not in watcher.until() and shown() == (level, 9, 9), save


def test_a_symbolic_link_is_followed_and_may_be_pointed_elsewhere(watch):
    os.symlink(write("a/s.yaml", scene(RED)), "s.yaml")
    watcher = watch("s.yaml", *SMALL, "o.png")
    watcher.until()
    by_rename("a/s.yaml", scene(GREEN))
    assert watcher.until() and shown() == GREEN
    os.symlink(write("b/s.yaml", scene(BLUE)), "link")
    os.replace("link", "s.yaml")
    assert watcher.until() and shown() == BLUE


def test_every_kind_of_input_is_watched_and_read_afresh(watch):
    def font(family):
        path = subprocess.check_output(["fc-match", "-f", "%{file}", family], text=True)
        return Path(path).read_bytes()

    def picture(color):
        Image.new("RGB", (8, 8), color).save("p.bmp")

    shader = '#include "lib.glsl"\nvoid main() { gl_FragColor = vec4(LEVEL, %s, 0, 1); }'
    write("lib.glsl", "#define LEVEL 0.2")
    write("s.glsl", shader % 0)
    write("f.ttf", font("Liberation Serif"))
    write("theme.yaml", "background: red")
    picture(RED)
    layers = """preset: theme.yaml
size: 160x90
font: f.ttf
layers:
- {effect: s.glsl, box: [0, 0, 20, 20]}
- {image: p.bmp, box: [20, 0, 20, 20]}
- {text: Words, box: [40, 0, 120, 30]}
- {effect: gauge, box: [0, 30, 60, 60]}"""
    watcher = watch(write("s.yaml", layers), "o.png")
    assert "watching 6 files" in watcher.until()
    for change in (
        lambda: write("theme.yaml", "background: tan"),
        lambda: write("lib.glsl", "#define LEVEL 0.8"),
        lambda: write("s.glsl", shader % 1),
        lambda: picture(GREEN),
        lambda: write("f.ttf", font("Liberation Mono")),
    ):
        before = decode("o.png")[0]
        change()
        watcher.until()
        assert not np.array_equal(decode("o.png")[0], before)
        assert np.array_equal(decode("o.png")[0], still("s.yaml", size=None))


def test_errors_leave_the_last_file_and_the_watch_goes_on(watch):
    shader = "void main() { gl_FragColor = COLOR; }"
    watcher = watch("s.glsl", *SMALL, "o.png")
    assert "cannot read 's.glsl'" in watcher.until()
    write("s.glsl", "#define COLOR vec4(1, 0, 0, 1)\n" + shader)
    assert watcher.until() and shown() == RED
    write("s.glsl", '#include "not/yet/lib.glsl"\n' + shader)
    assert "cannot read 'not/yet/lib.glsl'" in watcher.until() and shown() == RED
    write("ready/yet/lib.glsl", "#define COLOR nonsense")
    os.rename("ready", "not")
    assert "does not compile" in watcher.until() and shown() == RED
    write("not/yet/lib.glsl", "#define COLOR vec4(0, 0, 1, 1)")
    assert watcher.until() and shown() == BLUE


def test_a_change_stops_a_render_that_is_under_way(watch):
    watcher = watch(write("s.yaml", "layers: [{effect: network}]\nduration: 3000"), "o.mkv")
    wait_for_temporary_file()
    write("s.yaml", scene(GREEN) + "size: 64x36\nduration: 0.1")
    assert watcher.until().count("o.mkv") == 1 and shown("o.mkv") == GREEN
    assert sorted(os.listdir()) == ["o.mkv", "s.yaml"]


def test_a_render_that_dies_ends_only_itself(watch):
    watcher = watch(write("s.yaml", "layers: [{effect: network}]\nduration: 3000"), "o.mkv")
    wait_for_temporary_file()
    os.kill(watcher.child(), signal.SIGKILL)
    assert "the render died" in watcher.until()
    write("s.yaml", scene(GREEN) + "size: 64x36\nduration: 0.1")
    assert watcher.until() and shown("o.mkv") == GREEN


def test_a_burst_is_one_render_and_then_nothing_stirs(watch):
    watcher = watch(write("s.yaml", scene(RED)), *SMALL, "o.png", "o.fxhash", "--update")
    watcher.until()
    watcher.process.send_signal(signal.SIGSTOP)  # so that a busy machine cannot split the burst
    for level in range(30):
        write("s.yaml", scene((level, 0, 0)))
    watcher.process.send_signal(signal.SIGCONT)
    said = watcher.until()
    assert said.count("o.png:") == 1 and "o.fxhash: updated" in said and shown() == (29, 0, 0)
    wakings = watcher.status("voluntary_ctxt_switches")
    write("other.yaml", "")
    with pytest.raises(queue.Empty):
        watcher.lines.get(timeout=0.5)
    assert watcher.status("voluntary_ctxt_switches") <= wakings + 4


@pytest.mark.unsanitized
def test_memory_and_watches_do_not_grow(watch):
    watcher = watch(write("s.yaml", "image: 0.png"), "o.png")
    sizes = []
    for index in range(1, 31):
        watcher.until()
        watches = sum(path.read_text().count("wd:") for path in watcher.proc("fdinfo").iterdir())
        sizes.append((watcher.status("RssAnon"), watches, len(os.listdir(watcher.proc("fd")))))
        by_rename("s.yaml", f"image: {index}.png")
    assert sizes[-1][0] < sizes[2][0] + 64 and sizes[-1][1:] == sizes[2][1:]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("busy", [False, True])
def test_a_signal_ends_it_and_leaves_no_temporary_file(watch, number, busy):
    write("s.yaml", "layers: [{effect: network}]")
    watcher = watch("s.yaml", *(SLOW if busy else SMALL), "o.mkv")
    wait_for_temporary_file() if busy else watcher.until()
    watcher.process.send_signal(number)
    assert watcher.process.wait(timeout=60) == -number
    assert sorted(os.listdir()) == ["o.mkv", "s.yaml"][busy:]


def test_a_batch_makes_only_what_is_out_of_date(watch):
    write("a.yaml", scene(RED))
    write("b.yaml", scene(RED))
    jobs = "jobs: [{matrix: {source: [%s]}, output: '{source}.png'}]"
    watcher = watch("batch", write("j.yaml", jobs % "a.yaml, b.yaml"), *SMALL, "--rebuild")
    assert "watching 3 files" in watcher.until()
    write("b.yaml", scene(BLUE))
    assert "a.png: up to date" in watcher.until() and shown("b.png") == BLUE
    write("j.yaml", jobs % "a.yaml, b.yaml, radar")
    assert watcher.until().count(": up to date") == 2 and os.path.exists("radar.png")


def test_a_shader_that_changes_during_a_batch_leaves_no_file_that_passes_as_current():
    shader = '//! effect "Flat"\nvec4 draw(vec2 p) { return vec4(%d, %d, %d, 1); }'
    write("s.glsl", shader % (1, 0, 0))
    os.mkfifo("gate.rgba")
    write("j.yaml", "jobs: [{source: ping, output: gate.rgba}, {source: s.glsl, output: o.png}]")
    with subprocess.Popen([PROGRAM, "batch", "j.yaml", "-j1", "-q", *SMALL]):
        with open(os.open("gate.rgba", os.O_RDONLY | os.O_NONBLOCK), "rb") as gate:
            assert select.select([gate], [], [], 60)[0]
            os.set_blocking(gate.fileno(), True)
            write("s.glsl", shader % (0, 1, 0))
            gate.read()
    fx("batch", write("j.yaml", "jobs: [{source: s.glsl, output: o.png}]"), *SMALL)
    assert shown() == GREEN


def test_what_cannot_be_watched():
    write("s.yaml", scene(RED))
    assert "stream" in refused("s.yaml", "--watch", "--format", "png", "-")
    assert "stream" in refused("batch", "-", "--watch", input=b"")
    assert "not an option of verify" in refused("verify", "m.fxhash", "--watch")
    assert "takes no value" in refused("s.yaml", "--watch", 0.5, "o.png")
    assert "unknown effect" in refused("radr", "--watch", "o.png")
    assert "nothing to watch" in fx("radar", "--watch", *SMALL, "o.png").stderr
    fx("s.yaml", "--watch", "--no-watch", *SMALL, "o.png", "o.fxhash")
    assert shown() == RED and "watch" not in Path("o.fxhash").read_text()


def test_no_file_can_turn_it_on():
    assert "command line" in refused(write("s.yaml", scene(RED) + "watch: true"), "o.png")
    write("j.yaml", "jobs: [{source: radar, watch: true, output: o.png}]")
    assert "command line" in refused("batch", "j.yaml")


def test_a_parameter_called_watch_keeps_its_name(watch):
    shader = "uniform %s watch; void main() { gl_FragColor = vec4(vec3(watch), 1); }"
    write("s.glsl", shader % "float")
    write("p.yaml", "layers: [{effect: s.glsl}]\nwatch: 0.2")
    assert still("p.yaml")[0, 0, 0] == 51 and still("s.glsl", "--watch", 1)[0, 0, 0] == 255
    assert still(write("c.glsl", shader % "vec3"), "--watch", "red")[0, 0].tolist()[:2] == [255, 0]
    assert still(write("b.glsl", shader % "bool"), "--watch")[0, 0, 0] == 255

    fx("s.glsl", "--watch", 0.4, *SMALL, "--duration", 0.1, "m.fxhash")
    assert "identical" in fx("verify", "m.fxhash").stderr

    assert watch("s.glsl", "--watch", 0.4, *SMALL, "o.png").until() and shown() == (102,) * 3
    assert watch("b.glsl", "--set", "watch=true", *SMALL, "b.png").until()
    assert shown("b.png") == (255,) * 3
