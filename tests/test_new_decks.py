""".pptx as an output: one slide, or in a batch a slide for each job."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from decks import Deck, media_node, read_zip, starts_by_itself, write_zip
from support import decode, frames, fx, fx_json, laid_on, probe, psnr, refused, write

SMALL = ["--size=160x90", "--fps=5", "--duration=1"]
DEFAULTS = {"source": "ping", "size": "160x90", "fps": 5, "duration": 1, "output": "deck.pptx"}


def batch(*jobs):
    return write("deck.json", json.dumps({"defaults": DEFAULTS, "jobs": jobs}))


def theme_color(deck, name):
    (theme,) = deck.masters[0].linked("theme")
    mapped = deck.masters[0].find("p:clrMap").get(name)
    return theme.find(f".//a:clrScheme/a:{mapped}/a:srgbClr").get("val")


def notes_of(slide):
    return [
        "".join(p.itertext()) for notes in slide.linked("notesSlide") for p in notes.all(".//a:p")
    ]


def test_a_slide_that_starts_and_loops():
    scene = ["radar", *SMALL, "--color=#f46800", "--background=#102030"]
    fx(*scene, "deck.pptx", "alone.mp4")
    deck = Deck("deck.pptx")
    (loop,) = deck.loops()
    assert starts_by_itself(loop) and media_node(loop)["repeatCount"] == "indefinite"
    assert loop.part.find(".//p:cBhvr/p:cTn").get("dur") == "1000"
    assert loop.transform() == ((0, 0, 1920, 1080), {})
    assert deck.presentation.find("p:sldSz").attrib == {"cx": "12192000", "cy": "6858000"}
    assert (loop.frames() == decode("alone.mp4")).all()
    assert (decode(loop.extract(loop.poster))[0] == frames(*scene)[0]).all()
    assert "beam sweeps" in loop.identity["descr"]
    assert (theme_color(deck, "bg1"), theme_color(deck, "accent1")) == ("102030", "F46800")
    assert min(bytes.fromhex(theme_color(deck, "tx1"))) > 200
    assert len({theme_color(deck, f"accent{n}") for n in range(1, 7)}) == 6
    assert {layout.root.get("type") for layout in deck.layouts} >= {"title", "obj", "blank"}


def test_once_plays_once_and_holds():
    fx("gauge", *SMALL, "--value=0..9", "--once", "deck.pptx")
    (loop,) = Deck("deck.pptx").loops()
    assert starts_by_itself(loop)
    assert "repeatCount" not in media_node(loop) and media_node(loop)["fill"] == "hold"


@pytest.mark.parametrize("option", ["--preset=google-slides", "--background=transparent"])
def test_gifs(option):
    fx("ping", *SMALL, option, "deck.pptx")
    deck = Deck("deck.pptx")
    (loop,) = deck.loops()
    assert loop.kind == "gif" and loop.part.find("p:timing") is None
    assert (loop.frames()[0, 0, 0, 3] == 0) == ("transparent" in option)
    shown = laid_on(loop.frames(), tuple(bytes.fromhex(theme_color(deck, "bg1"))))
    assert psnr(shown, frames("ping", *SMALL)) > 38


def test_within_what_windows_and_powerpoint_take():
    sizes = ["16x30", "4200x70", "2000x10"]
    fx("batch", batch({"matrix": {"size": sizes}, "fps": 2, "output": "{size}.pptx"}))
    for size, kind in zip(sizes, ["mp4", "mp4", "gif"]):
        deck = Deck(f"{size}.pptx")
        (loop,) = deck.loops()
        video = probe(loop.extract())
        assert loop.kind == kind
        assert (
            kind == "gif" or 48 <= min(video["width"], video["height"]) and video["width"] <= 4096
        )
        assert all(
            914400 <= int(v) <= 51206400 for v in deck.presentation.find("p:sldSz").attrib.values()
        )
    planned = fx_json("batch", batch({"size": "4k", "fps": 60, "output": "big.pptx"}), "--dry-run")
    assert planned[0]["frames"] == 30
    assert "h264" in refused("ping", *SMALL, "--codec=hevc", "other.pptx")


def test_words_stay_text():
    words = '</a:t> & <b> {id} "it\'s" ]]> Δ'
    fx("ping", *SMALL, "--label", words, "--notes", f"{words}\x0b\r\n\nlast", "deck.pptx")
    (loop,) = Deck("deck.pptx").loops()
    assert words in loop.identity["descr"] and notes_of(loop.part) == [words, "", "last"]


def test_a_budget_is_for_the_whole_file():
    fx("noise-radar", "--size=320x180", "--fps=10", "--max-size=70k", "deck.pptx")
    assert 30_000 < os.path.getsize("deck.pptx") <= 70_000
    assert len(Deck("deck.pptx").loops()) == 1


def test_it_is_repeatable_and_protected():
    piped = fx("ping", *SMALL, "--format=pptx", "-").stdout
    fx("ping", *SMALL, "deck.pptx", "deck.fxhash")
    assert Path("deck.pptx").read_bytes() == piped
    fx("radar", *SMALL, "deck.pptx")
    assert "deck.pptx is stale" in fx("verify", "deck.fxhash", status=3).stderr
    fx("verify", "deck.fxhash", "--update")
    assert Path("deck.pptx").read_bytes() == piped
    write_zip("deck.pptx", read_zip("deck.pptx"))  # as if it had been opened and saved
    assert "--force" in refused("ping", *SMALL, "deck.pptx")
    assert "--force" in refused("batch", batch({}))


@pytest.mark.threads
def test_jobs_are_slides_in_order():
    steps = [{"color": "red"}, {"color": "lime"}, {"color": "blue"}]
    write("tour.json", json.dumps({"layers": [{"effect": "dash-ring"}], "steps": steps}))
    clicks = {"source": "tour.json", "matrix": {"step": [1, 2, 3]}, "notes": "Click"}
    square = {"size": "90x90", "background": "white", "output": ["./deck.pptx", "also.gif"]}
    assert "deck.pptx: 4 slides" in fx("batch", batch(clicks, square), "--jobs=4").stderr
    deck = Deck("deck.pptx")
    assert [notes_of(slide) for slide in deck.slides] == [["Click"]] * 3 + [[]]
    loops = deck.loops()
    assert all(map(starts_by_itself, loops))
    assert [np.argmax(loop.frames().max(axis=(0, 1, 2))[:3]) for loop in loops[:3]] == [0, 1, 2]
    assert loops[3].transform()[0] == (420, 0, 1080, 1080)
    assert loops[3].part.find(".//p:bg//a:srgbClr").get("val") == "FFFFFF"


def test_a_batch_draws_only_the_slides_that_changed():
    def statuses(*jobs):
        return [entry["status"] for entry in fx_json("batch", batch(*jobs))]

    first = {"seed": 1, "source": "radar", "output": ["deck.pptx", "first.fxhash"]}
    assert statuses(first, {}) == ["written"] * 3
    before = os.stat("deck.pptx")
    assert statuses(first, {}) == ["up to date", "identical", "up to date"]
    assert os.stat("deck.pptx").st_ino == before.st_ino
    jobs = [{**first, "notes": "New"}, {"color": "red"}, {}]
    assert statuses(*jobs)[::2] == ["up to date", "written"]
    patched = Path("deck.pptx").read_bytes()
    assert notes_of(Deck("deck.pptx").slides[0]) == ["New"]
    fx("batch", batch(*jobs), "--rebuild")
    fx("verify", "first.fxhash", "--update")  # which must not leave a deck of its one slide
    assert Path("deck.pptx").read_bytes() == patched


def test_a_slide_that_fails_leaves_the_old_deck():
    fx("batch", batch({}))
    before = Path("deck.pptx").read_bytes()
    report = fx_json("batch", batch({"color": "red"}, {"max-size": 10}), status=1)
    assert [entry["status"] for entry in report] == ["failed"] * 2
    assert Path("deck.pptx").read_bytes() == before and len(os.listdir()) == 2


def test_shards_and_clashes():
    assert "two shards cannot share" in refused("batch", batch({}, {}), "--shard=1/2")
    assert "twice" in refused("batch", batch({"output": ["deck.pptx", "./deck.pptx"]}))
    assert "twice" in refused("batch", batch({}, {"format": "gif"}))
    fx("batch", batch({}, {"output": "other.pptx"}, {}), "--shard=1/2")
    assert len(Deck("deck.pptx").slides) == 2 and not os.path.exists("other.pptx")
