"""The command line: spellings, messages and surroundings."""

import os
import pty
import re
import subprocess

import numpy as np
import pytest
from support import PROGRAM, ROOT, frames, fx, fx_json, probe, refused, still, write

SMALL = ["--size", "64x48", "--duration", "0.2"]


def test_help_and_version():
    short, full = (fx(flag).stdout.decode() for flag in ("-h", "--help"))
    assert "--duration" in short and "--supersample" not in short
    assert "--supersample" in full and "webm" in full
    assert re.fullmatch(rb"fxrender \d+\.\d+\.\d+\n", fx("--version").stdout)
    assert b"Usage" in fx(status=2).stdout


def test_list_and_info():
    entries = fx_json("list")
    assert {entry["name"] for entry in entries} >= {"radar", "dash-ring", "light"}
    assert all(
        entry["description"] and entry["kind"] in ("effect", "preset", "layer") for entry in entries
    )
    assert len(fx("list").stdout.splitlines()) == len(entries)

    period = next(p for p in fx_json("info", "radar")["parameters"] if p["name"] == "period")
    assert (period["type"], period["default"], period["unit"]) == ("period", 4, "seconds")
    assert period["range"][0] < 4 < period["range"][1]
    assert period["description"] in fx("info", "radar").stdout.decode()


@pytest.mark.unsanitized
def test_the_summary_goes_to_standard_error():
    done = fx("radar", *SMALL, "a.mp4", "b.GIF")
    assert done.stdout == b""
    assert [line.rsplit(", ", 1)[0] for line in done.stderr.splitlines()] == [
        f"{name}: 64x48, 6 frames, {os.path.getsize(name)} bytes" for name in ("a.mp4", "b.GIF")
    ]
    assert fx("radar", *SMALL, "a.mp4", "--quiet").stderr == ""
    assert re.search("renderer: .*\n.*drawing", fx("radar", *SMALL, "a.mp4", "-v").stderr)


@pytest.mark.unsanitized
def test_options_stand_anywhere_in_any_spelling():
    wanted = still("radar", "--set", "color=#00ff88", "--set=rings=false", "--set", "reverse=yes")
    assert (wanted != still("radar")).any()
    assert (still("--reverse", "--color", "#0f8", "--no-rings", "RADAR") == wanted).all()
    assert (still("--color=00FF88", "radar", "--rings", "off", "--reverse") == wanted).all()
    fx("radar", "--size=160x90", "--color", "00ff88", "--no-rings", "--reverse", "out.png")
    assert os.path.exists("out.png")


@pytest.mark.parametrize(
    "name, rgb", [("grey", (128, 128, 128)), ("Green", (0, 128, 0)), ("001122", (0, 17, 34))]
)
@pytest.mark.unsanitized
def test_colours_are_as_in_css(name, rgb):
    assert tuple(still("blink", "--background", name)[0, 0]) == (*rgb, 255)


@pytest.mark.unsanitized
def test_a_period_sets_the_duration_or_is_rounded():
    done = fx("ping", "--period", "1.5", "--size", "32x32", "a.mp4")
    assert probe("a.mp4")["nb_read_frames"] == "135" and "rounded" not in done.stderr
    done = fx("ping", "--period", "1.5", "--duration", "4", "--size", "32x32", "a.mp4")
    assert "1.5 s is rounded to 1.333 s" in done.stderr


def test_time_picks_the_frame():
    clip = frames("radar", "--fps", 4)
    assert np.abs(still("radar", "--time", "1500ms") - clip[6]).max() <= 1
    assert np.abs(frames("radar", "--fps", 4, "--time", 9) - np.roll(clip, -4, 0)).max() <= 1


@pytest.mark.unsanitized
def test_a_box_moves_and_scales_the_effect():
    boxed = still("radar", "--box", "100,10,40,40")
    assert np.abs(boxed[10:50, 100:140] - still("radar", size=(40, 40))).max() <= 1
    assert (boxed[:, :100] == boxed[0, 0]).all()
    assert (still("radar", "--at", "75%,30", "--box", "25%,40") == boxed).all()


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("rader o.mp4", "unknown effect 'rader'; did you mean 'radar'?"),
        ("radar o.mp5", "did you mean 'mp4'"),
        ("radar o", "no extension"),
        ("radar", "name a source and an output"),
        ("lsit", "did you mean 'list'"),
        ("radar --format avi o.mp4", "unknown format 'avi'"),
        ("radar --duraton 4 o.mp4", "did you mean 'duration'"),
        ("radar --set colour=red o.mp4", "did you mean 'color'"),
        ("radar --set color o.mp4", "NAME=VALUE"),
        ("radar --afterglow o.mp4", "--afterglow: needs a value"),
        ("radar --afterglow 1e9 o.mp4", "--afterglow: 1e9 is out of range"),
        ("radar o.mp4 --fps", "--fps needs a value"),
        ("radar --color random o.mp4", "--color: 'random' is not a colour"),
        ("radar --color #12345 o.mp4", "not a colour"),
        ("radar --quality bets o.mp4", "did you mean 'best'"),
        ("radar --preset ligth o.mp4", "did you mean 'light'"),
        ("radar --box 1,2,3 o.mp4", "not X,Y,W,H"),
        ("radar --box 1,2,0,4 o.mp4", "above zero"),
        ("radar --box 5000,0,9,9 o.mp4", "outside the 1920x1080 frame"),
        ("radar --opacity 0,5 o.mp4", "with a point"),
        ("radar --duration 0.01 o.mp4", "less than one frame"),
        ("radar --device 99 o.mp4", "no working device 99"),
        ("radar --shard 1/2 o.mp4", "not an option of a render"),
        ("radar -o o.mp4", "outputs need no flag"),
        ("radar o.mp4 ./o.mp4", "written twice"),
        ("list --jsno", "did you mean '--json'"),
        ("light o.mp4", "--preset light"),
        ("shot.png o.mp4", "--image shot.png"),
        ("gone.yaml o.mp4", "gone.yaml': No such file"),
    ],
)
def test_bad_usage(arguments, words):
    assert words in refused(*arguments.split())


def test_messages_cannot_drive_the_terminal():
    assert "\033" not in refused("\033[2Jradar", "o.mp4")


def on_terminal(*args, stream, env=None):
    leader, follower = pty.openpty()
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, stream: follower}
    done = subprocess.run([PROGRAM, *args], env={**os.environ, **(env or {})}, **streams)
    os.write(follower, b".")
    text = os.read(leader, 1 << 16)
    os.close(leader)
    os.close(follower)
    return done, text


def test_a_terminal_gets_progress_and_colour_but_no_binary():
    args, env = ["radar", *SMALL, "o.mp4"], {"TERM": "xterm", "NO_COLOR": ""}
    _, text = on_terminal(*args, stream="stderr", env=env)
    assert b"] 1/6" in text and b"\033[" in text
    _, text = on_terminal(*args, stream="stderr", env={**env, "NO_COLOR": "1"})
    assert b"o.mp4" in text and b"\033[" not in text
    for output in ("-", "/dev/stdout"):
        done, text = on_terminal("radar", "--format", "gif", output, stream="stdout")
        assert (done.returncode, text) == (2, b".") and b"terminal" in done.stderr


@pytest.mark.parametrize("display", [":77", ""])
def test_no_display_home_or_chatter(display):
    home = "/proc/no-such-home"
    env = {"DISPLAY": display, "WAYLAND_DISPLAY": "none", "HOME": home, "XDG_CACHE_HOME": home}
    write("text.yaml", "layers: [{effect: radar}, {text: Hi}]")
    assert fx("text.yaml", *SMALL, "-q", "o.mp4", env=env).stderr == ""
    assert os.path.exists("o.mp4")


def test_devices_can_be_chosen_by_number():
    listing = fx("devices").stdout.decode()
    number, name = re.search(r"^(\d+) +software +(.*)$", listing, re.M).groups()
    for device in (number, "software"):
        assert name in fx("radar", *SMALL, "-v", "--device", device, "o.png").stderr


def test_without_egl_the_error_says_what_to_install():
    env = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/no-such-vendor.json"}
    assert "libegl-mesa0" in refused("radar", "o.mp4", status=1, env=env)
    assert "libegl-mesa0" in refused("devices", status=1, env=env)


def test_frames_do_not_depend_on_threads_locale_or_other_outputs():
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"], check=True)
    args = ["noise-radar", "--fps", "2.5", "--opacity", "0.75"]
    wanted = frames(*args)
    german = {"LOCPATH": os.getcwd(), "LC_ALL": "de_DE.UTF-8", "TZ": "Asia/Tokyo"}
    assert (frames(*args, env={**german, "LP_NUM_THREADS": "0"}) == wanted).all()
    fx(*args, "--size=160x90", "a.gif", "a.rgba", "a.mp4", env={"LP_NUM_THREADS": "5"})
    assert open("a.rgba", "rb").read() == wanted.astype(np.uint8).tobytes()


def complete(shell, line):
    folder = ROOT / "completions"
    script = {
        "bash": f"source {folder}/fxrender.bash; COMP_WORDS=({line}); "
        'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _fxrender; printf "%s\\n" "${COMPREPLY[@]}"',
        "zsh": f"words=({line}); CURRENT=$#words; compadd() {{ print -rl -- ${{(P)2}} }}; "
        f"_files() {{ }}; source {folder}/_fxrender",
        "fish": f"source {folder}/fxrender.fish; complete -C '{line}'",
    }[shell]
    env = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    return subprocess.check_output([shell, "-c", script], env=env, text=True).split()


@pytest.mark.unsanitized
@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion(shell):
    assert "radar" in complete(shell, "fxrender rad")
    assert complete(shell, "fxrender radar --after") == ["--afterglow"]
    assert complete(shell, "fxrender radar --preset ligh") == ["light"]
    assert complete(shell, "fxrender info te") == ["text"]
    assert complete(shell, "fxrender info ima") == ["image"]
    assert "text" not in complete(shell, "fxrender te")
    assert complete(shell, "fxrender batch --sha") == ["--shard"]
