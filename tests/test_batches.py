"""`fxrender batch`."""

import os
import re
from pathlib import Path

import pytest
from support import decode, frames, fx, fx_json, photo, refused, write

DEFAULTS = "defaults: {size: 160x90, fps: 1, color: blue}\n"
DECK = (
    DEFAULTS
    + """jobs:
  - source: scene.yaml
    output: [ops.apng, hashes/ops.fxhash]
  - source: alert
    color: lime
    matrix: {color: [red, "#ffa500"], period: [1, 2]}
    output: "{source}/{color}-{period}.apng"
"""
)
OUTPUTS = ["ops.apng", "hashes/ops.fxhash"] + [
    f"alert/{color}-{period}.apng" for color in ("red", "ffa500") for period in (1, 2)
]


@pytest.fixture
def deck(in_empty_folder):
    write("in/scene.yaml", "layers: [{image: photo.png}, {effect: radar}, {text: Ops}]")
    photo().save("in/photo.png")
    return write("in/deck.yaml", DECK)


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*.*"))


@pytest.mark.threads
def test_a_batch_gives_what_single_runs_give(deck):
    report = fx_json("batch", deck, "--out-dir=out/new", "--jobs=3")
    assert files_under("out/new") == sorted(OUTPUTS)
    assert [entry["path"] for entry in report] == [f"out/new/{name}" for name in OUTPUTS]
    for entry in report:
        assert (entry["status"], entry["width"], entry["frames"]) == ("written", 160, 4)
        assert entry["bytes"] == os.path.getsize(entry["path"])
    wanted = frames("alert", "--fps=1", "--color=orange", "--period=2")
    assert (decode("out/new/alert/ffa500-2.apng") == wanted).all()
    assert (decode("out/new/ops.apng") == frames("in/scene.yaml", "--fps=1", "--color=blue")).all()
    assert "identical" in fx("verify", "ops.fxhash", cwd="out/new/hashes").stderr


def test_a_second_run_checks_the_manifests(deck):
    fx("batch", deck)
    assert "1 differ" in fx("batch", deck, "--opacity=0.5", status=3).stderr
    fx("batch", deck, "--opacity=0.5", "--update")
    assert "identical" in fx("batch", deck, "--opacity=0.5").stderr


def test_shards_share_out_every_output_once(deck):
    shards = [
        fx("batch", deck, "--dry-run", f"--shard={k}/3").stdout.decode().split() for k in (1, 2, 3)
    ]
    assert all(shards) and sorted(sum(shards, [])) == sorted(OUTPUTS)
    assert os.listdir() == ["in"]
    fx("batch", deck, "--shard=2/3", "--out-dir=out")
    assert files_under("out") == sorted(shards[1])
    assert "K from 1 to N" in refused("batch", deck, "--shard=0/3")


def test_standard_input():
    fx(
        "batch",
        "-",
        input=(DEFAULTS + "jobs: [{source: blink, output: '-', format: gif}]").encode(),
    )
    assert os.listdir() == ["-"]


def test_a_job_that_fails_does_not_stop_the_others():
    jobs = "{output: a.gif, max-size: 10}, {output: b.gif}"
    write("deck.yaml", f"defaults: {{source: radar, size: 64x64, fps: 1}}\njobs: [{jobs}]")
    report = fx_json("batch", "deck.yaml", "--jobs=1", status=1)
    assert [entry["status"] for entry in report] == ["failed", "written"]
    assert "cannot fit" in report[0]["error"] and sorted(os.listdir()) == ["b.gif", "deck.yaml"]
    assert "2 jobs in" in (message := fx("batch", "deck.yaml", status=1).stderr)
    assert "1 failed" in message


def test_values_stay_within_one_file_name():
    write("text.yaml", "layers: [{text: a}]")
    write("deck.yaml", "jobs: [{source: radar, matrix: {fps: [30/1]}, output: 'a{fps}.gif'}]")
    assert fx("batch", "deck.yaml", "--dry-run").stdout == b"a30_1.gif\n"


@pytest.mark.parametrize(
    "job, pattern",
    [
        ("{source: rader, output: b.gif}", "did you mean 'radar'"),
        ("{source: radar, output: b.gif, fps: 0}", "fps: '0' is not a frame rate"),
        ("{source: radar, outptu: b.gif}", "did you mean 'output'"),
        ("{source: radar}", "needs a 'source' and an 'output'"),
        ("{source: radar, output: b.gfi}", "did you mean 'gif'"),
        ("{source: radar, output: ./first.gif}", "written twice"),
        ("{source: radar, output: b.gif, matrix: {seed: [1, 2]}}", "written twice"),
        ("{source: radar, output: 'b{colour}.gif'}", "{colour} is not a key"),
        ("{source: radar, output: b.gif, matrix: {seed: 1}}", "list of values"),
        ("{source: radar, output: b.gif, out-dir: ..}", "cannot be set in a file"),
        ("{source: radar, output: ../b.gif}", "outside the output folder"),
        ("{source: radar, output: /tmp/b.gif}", "outside the output folder"),
        ("{source: radar, output: link/b.gif}", "outside the output folder"),
        ("{source: radar, output: dangling.gif}", "outside the output folder"),
        ("{source: radar, output: deck.yaml, format: gif}", "is an input"),
    ],
)
def test_all_jobs_are_checked_before_any_is_drawn(job, pattern):
    os.mkdir("work")
    os.chdir("work")
    os.symlink("..", "link")
    os.symlink("../new.gif", "dangling.gif")
    write("deck.yaml", f"jobs:\n- {{source: radar, output: first.gif}}\n- {job}")
    assert re.search("deck.yaml:3: .*" + pattern, refused("batch", "deck.yaml", "--force"))
    assert os.listdir("..") == ["work"]
