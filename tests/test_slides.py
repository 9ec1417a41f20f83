"""`fxrender slides`: loops in the marked shapes of someone's deck."""

import os
import random
import shlex
import struct
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import pytest
from decks import (
    DECLARED,
    MAP,
    Deck,
    background,
    group,
    links,
    make_deck,
    media_node,
    page,
    picture,
    read_zip,
    shape,
    solid,
    starts_by_itself,
    write_zip,
)
from PIL import Image
from support import PROGRAM, decode, fx, laid_on, peak_megabytes, photo, psnr, refused, write

BRIEF = ["--fps=3", "--duration=1"]
FILL = ["slides", "talk.pptx", "live.pptx", *BRIEF]
MARK = shape(9, "fxrender ping")
WIDE = (0, 0, 1920, 1080)


def fill(*slides, **deck):
    make_deck(*slides, **deck)
    fx(*FILL)
    return Deck("live.pptx").loops()


def corner(loop):
    """The poster is exact, and the video as near as its colour space comes."""
    color = decode(loop.extract(loop.poster))[0, 0, 0, :3]
    assert loop.kind == "mp4" and np.abs(loop.frames()[:, 0, 0, :3] - color).max() <= 2
    return bytes(color.tolist()).hex().upper()


def test_a_mark_becomes_a_loop():
    link = '<a:hlinkClick r:id="" action="ppaction://hlinkshowjump?jump=lastslide"/>'
    mark = shape(
        9, "fxrender dash-ring --width 5", (100, 200, 300, 150), solid("00FF00"), link=link
    )
    (loop,) = fill(shape(2, "Under", (900, 0, 99, 99)) + mark + shape(3, "Over"), shape(2, "Other"))
    assert [each.get("id") for each in loop.part.all(".//p:cNvPr")] == ["1", "2", "9", "3"]
    assert loop.identity == {"id": "9", "name": "Shape 9", "descr": "fxrender dash-ring --width 5"}
    assert "lastslide" in loop.part.find(".//a:hlinkClick").get("action")
    assert loop.transform() == ((100, 200, 300, 150), {}) and starts_by_itself(loop)
    assert loop.frames().shape == (3, 150, 300, 4) and corner(loop) == "FFFFFF"
    assert (decode(loop.extract(loop.poster))[..., :3] == (0xB0, 0x1E, 0x68)).all(axis=-1).any()

    before, after = read_zip("talk.pptx"), read_zip("live.pptx")
    touched = {"[Content_Types].xml", loop.part.name, "ppt/slides/_rels/s998.xml.rels"}
    assert {name for name in before if before[name] != after[name]} == touched
    assert list(after)[: len(before)] == list(before)


def test_video_is_in_the_colour_beneath():
    inverted = f"<p:clrMapOvr><a:overrideClrMapping {MAP.replace('lt1', 'dk2')}/></p:clrMapOvr>"
    lighter = '<a:lumMod val="40000"/><a:lumOff val="60000"/>'
    cases = {
        "E8E4D8": page(MARK, '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg2"/></p:bgRef></p:bg>'),
        "1F3050": page(MARK, after=inverted),
        # These two are what PowerPoint shows for its own accent.
        "B4C7E7": page(MARK, background(solid("4472C4", lighter))),
        "2F528F": page(MARK, background(solid("4472C4", '<a:shade val="50000"/>'))),
        "204060": page(
            MARK, background('<a:solidFill><a:sysClr val="window" lastClr="204060"/></a:solidFill>')
        ),
        "006400": page(MARK, background('<a:solidFill><a:prstClr val="dkGreen"/></a:solidFill>')),
        "FFCC00": shape(2, "Hidden words") + shape(3, "", WIDE, solid("FFCC00")) + MARK,
        "7F7F7F": shape(3, "", WIDE, solid("000000", '<a:alpha val="50000"/>')) + MARK,
        "FFFFFF": shape(3, "", (260, 100, 99, 99), solid("000000")) + MARK,
    }
    assert list(map(corner, fill(*cases.values()))) == list(cases)


def test_the_command_has_the_last_word():
    write("own.yaml", "background: maroon\nlayers: [{effect: ping}]")
    commands = [
        "ping --background navy",
        "ping --preset dark",
        "own.yaml",
        "title-silk",
        "ping --format gif",
    ]
    loops = fill(*(shape(9, "fxrender " + command) for command in commands))
    assert list(map(corner, loops[:3])) == ["000080", "07101F", "800000"]
    assert loops[3].frames()[..., :3].mean() > 160  # a built-in scene takes the slide's white
    assert loops[4].kind == "gif"


def test_the_accent_is_made_legible():
    (loop,) = fill(page(shape(9, "fxrender dash-ring --width 5"), background(solid("accent1"))))
    assert np.abs(loop.frames()[0, ..., :3] - (0xB0, 0x1E, 0x68)).sum(axis=-1).max() > 200


@pytest.mark.parametrize(
    "effect, kind", [("dash-rect", "gif"), ("spotlight --box 30,20,50,30", "mp4")]
)
def test_over_a_picture(effect, kind):
    image = photo(480, 200).resize((120, 50)).resize((480, 200), Image.BICUBIC)
    under = picture(2, (40, 60, 360, 200), 'l="25000"')
    (loop,) = fill(under + shape(9, f"fxrender {effect} --color white --glow 0"), image=image)
    beneath = image.crop((180, 40, 340, 136))
    beneath.save("beneath.png")
    shown, clip = loop.frames(), np.array(beneath)
    assert loop.kind == kind
    if kind == "gif":
        assert (shown[:, 30:60, 40:120, 3] == 0).all() and (shown[..., 3] == 255).any()
    else:
        assert psnr(shown[:, 26:44, 36:74], clip[26:44, 36:74]) > 34
        dimmed = shown[0, 70:, 100:, :3].astype(float), clip[70:, 100:].astype(float)
        assert dimmed[0].mean() < 0.6 * dimmed[1].mean()
        lights = [each.mean(axis=-1).ravel() for each in dimmed]
        assert np.corrcoef(*lights)[0, 1] > 0.97


def effect(id, target, kind="entr", node="clickEffect", inside=""):
    return (
        f'<p:par><p:cTn id="{id}" presetID="1" presetClass="{kind}" grpId="0" nodeType="{node}">'
        f'<p:childTnLst><p:set><p:cBhvr><p:cTn id="{id + 1}"/><p:tgtEl><p:spTgt spid="{target}">'
        f"{inside}</p:spTgt></p:tgtEl></p:cBhvr></p:set></p:childTnLst></p:cTn></p:par>"
    )


def click(id, effects, automatic=False):
    begins = '<p:cond evt="onBegin" delay="0"><p:tn val="2"/></p:cond>' if automatic else ""
    return (
        f'<p:par><p:cTn id="{id}"><p:stCondLst><p:cond delay="indefinite"/>{begins}</p:stCondLst>'
        f'<p:childTnLst><p:par><p:cTn id="{id + 1}"><p:childTnLst>{effects}</p:childTnLst></p:cTn>'
        "</p:par></p:childTnLst></p:cTn></p:par>"
    )


def timing(groups="", builds=""):
    sequence = (
        '<p:childTnLst><p:seq><p:cTn id="2" nodeType="mainSeq">'
        f"<p:childTnLst>{groups}</p:childTnLst></p:cTn></p:seq></p:childTnLst>"
    )
    return (
        f'<p:timing><p:tnLst><p:par><p:cTn id="1" nodeType="tmRoot">{groups and sequence}</p:cTn>'
        f"</p:par></p:tnLst>{builds and f'<p:bldLst>{builds}</p:bldLst>'}</p:timing>"
    )


def test_what_cannot_be_copied_shows_through():
    shade = shape(9, "fxrender spotlight --box 0,0,8,8")
    chart = (
        '<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="2" name=""/></p:nvGraphicFramePr><p:xfrm>'
        '<a:off x="0" y="0"/><a:ext cx="9999999" cy="9999999"/></p:xfrm></p:graphicFrame>'
    )
    slides = [
        shape(2, "Some long words " * 9) + shade,
        chart + shade,
        shape(2, "", WIDE, '<a:prstGeom prst="cloud"/>' + solid("FF0000")) + shade,
        page(picture(2, WIDE) + shade, after=timing(click(3, effect(5, 2)))),
        shape(2, "fxrender ping") + shade,
    ]
    shades = [loop for loop in fill(*slides, image=photo(32, 18)) if loop.identity["id"] == "9"]
    assert len(shades) == len(slides)
    for loop in shades:
        clear = loop.frames()[:, 32:, 32:, 3] == 0
        assert loop.kind == "gif" and clear.reshape(3, 16, 4, 32, 4).any(axis=(2, 4)).all()
        assert 0.2 < clear.mean() < 0.6


def test_on_a_gradient_there_is_no_halo():
    behind = '<p:bg><p:bgRef idx="1002"><a:schemeClr val="bg1"/></p:bgRef></p:bg>'
    mark = shape(9, "fxrender dash-rect --color red", (0, 0, 1920, 96))
    (loop,) = fill(mark, behind=behind)
    gradient = np.linspace(255, 128, 1920)[:, None]
    shown = laid_on(loop.frames(), gradient)
    assert loop.kind == "gif" and (loop.frames()[..., 3] == 0).mean() > 0.5
    assert (shown[..., 1] - gradient[:, 0]).max() < 16 and (shown[..., 1] < 40).any()


def test_placeholders_groups_and_turns():
    inner = group(4, shape(9, "fxrender ping", (0, 0, 50, 50)), (0, 0, 100, 50), (0, 0, 50, 50))
    turned = shape(9, "fxrender ping", (0, 0, 100, 50), turn='rot="5400000" flipV="1"')
    loops = fill(
        shape(9, "fxrender ping", None, role='idx="7"'),
        shape(9, "fxrender ping", None, role='type="ctrTitle"'),
        group(3, inner, (9, 9, 200, 150), (0, 0, 100, 50), 'flipH="1"'),
        group(3, turned, (9, 9, 400, 150), (0, 0, 100, 50)),
        shape(9, "fxrender ping", (0, 0, 20, 10), alt="A note on it"),
        shape(9, "Any words", (0, 0, 120, 100), alt="fxrender ping"),
        layout=shape(2, "", (1, 1, 9, 9), role='idx="1"')
        + shape(3, "", (10, 20, 130, 100), role='idx="7"')
        + shape(4, "", None, role='type="ctrTitle"'),
        master=shape(2, "Title", (30, 40, 200, 110), role='type="title"'),
    )
    assert [(*loop.transform(), loop.frames().shape[2:0:-1]) for loop in loops] == [
        ((10, 20, 130, 100), {}, (130, 100)),
        ((30, 40, 200, 110), {}, (200, 110)),
        ((0, 0, 50, 50), {"flipH": "1"}, (200, 150)),  # so that it is not shown mirrored
        ((0, 0, 100, 50), {"rot": "5400000"}, (300, 200)),
        ((0, 0, 20, 10), {}, (192, 96)),
        ((0, 0, 120, 100), {}, (120, 100)),
    ]
    assert not any(loop.part.all(".//p:ph") for loop in loops)


def test_a_turned_mark_copies_what_is_beneath_it():
    halves = shape(2, "", (0, 0, 500, 1080), solid("FF0000")) + shape(
        3, "", (500, 0, 500, 1080), solid("0000FF")
    )
    mark = shape(9, "fxrender spotlight --box 8,8,8,8", (420, 200, 160, 96), turn='rot="5400000"')
    (loop,) = fill(halves + mark)
    top, bottom = loop.frames()[0, [4, -4], 140, :3]
    assert (np.argmax(top), np.argmax(bottom)) == (2, 0)


def test_marks_on_layouts_and_masters():
    apart = shape(8, "fxrender ping", (900, 100, 160, 96))
    on_layout, on_master = fill("", "", layout=apart, master=MARK)
    assert corner(on_layout) == corner(on_master) == "FFFFFF"
    assert starts_by_itself(on_layout) and starts_by_itself(on_master)
    dark = background(solid("000000"))
    assert corner(*fill("", page("", dark, attributes='showMasterSp="0"'), master=MARK)) == "FFFFFF"
    assert fill("", page("", dark), master=MARK)[0].kind == "gif"


def test_animations_survive():
    other, paragraph = (
        shape(2, "Words", (900, 0, 99, 99)),
        '<p:txEl><p:pRg st="0" end="0"/></p:txEl>',
    )
    builds = '<p:bldP spid="9" grpId="0" build="p"/>'
    clicked = timing(click(3, effect(5, 2)))
    alternatives = (
        f'<mc:AlternateContent><mc:Choice Requires="p14">{clicked}</mc:Choice>'
        f"<mc:Fallback>{clicked}</mc:Fallback></mc:AlternateContent>"
    )
    trees = [
        timing(),
        clicked + "<p:extLst/>",
        timing(click(3, effect(5, 2, node="afterEffect"), automatic=True)),
        timing(
            click(3, effect(5, 9, inside="<p:bg/>")) + click(7, effect(9, 9, inside=paragraph)),
            builds,
        ),
        alternatives,
    ]
    slides = [page(other + MARK, after=tree) for tree in trees]
    once = page(shape(9, "fxrender ping --once"), after=timing(click(3, effect(5, 9))))
    gif = page(
        shape(9, "fxrender ping --format gif"),
        after=timing(click(3, effect(5, 9, inside=paragraph)), builds),
    )
    *loops, once, gif = fill(*slides, once, gif)
    assert all(map(starts_by_itself, loops))
    assert [len(loop.part.all(".//*[@presetClass='entr']")) for loop in loops] == [0, 1, 1, 1, 2]
    groups = ".//p:cTn[@nodeType='mainSeq']/p:childTnLst/p:par"
    assert [len(loop.part.all(groups)) for loop in loops] == [1, 2, 1, 2, 4]
    assert len(once.part.all(groups)) == 1 and media_node(once)["fill"] == "hold"
    assert gif.part.find("p:timing") is None


def runs(*texts):
    return (
        "<a:p>"
        + "".join(text if text[0] == "<" else f"<a:r><a:t>{text}</a:t></a:r>" for text in texts)
        + "</a:p>"
    )


def test_commands_as_autocorrect_leaves_them():
    typed = [
        "fxrender dash-rect --color '#ff8800' --rotation -5 --label \"It's A – B\"",
        "Fxrender dash-rect –color #ff8800 —rotation –5 –label “It's A – B”",
        " FXRENDER\u00a0Dash\u2011rect --color=‘#ff8800’ --rotation −5 "
        "--label «\u00a0It's A – B\u00a0»\u200b",
        runs("Fx", "render dash", "-rect \\", "<a:br/>", "--Color #FF8800")
        + runs("--rotation -5 --label „It's A – B“"),
    ]
    loops = fill(*(shape(9, text) for text in typed))
    assert len(loops) == len(typed) and len({loop.media for loop in loops}) == 1
    assert loops[3].identity["descr"].count("\n") == 2


@pytest.mark.unsanitized
def test_quoted_words_come_through_as_typed():
    chance = random.Random(17)
    labels = [
        "x" + "".join(chance.choices("a #$'`*?-–;&<>(){}é", k=9)).strip("' ") + "x"
        for _ in range(8)
    ]
    straight = [
        shape(9, f"fxrender ping --label {shlex.quote(label)}")
        for label in labels
        if "'" not in label
    ]
    make_deck(*straight, *(shape(9, f"fxrender ping –label “{label}”") for label in labels))
    fx(*FILL, "--fps=1")
    made = [loop.media for loop in Deck("live.pptx").loops()]
    assert len(set(made)) == len(labels) and set(made[: len(straight)]) <= set(
        made[len(straight) :]
    )


def test_sentences_are_left_alone():
    sentences = [
        "fxrender makes loops for slides",
        "fxrender",
        "Fxrender: a tour",
        "fxrender – the tool that's fast",
        "fxrender map of our offices",
        "fxrender batch deck.yaml",
        "fxrender 1.1",
        "fxrender takes --color for every effect",
    ]
    make_deck(
        *(shape(9, text) for text in sentences),
        shape(9, "fxrenderer radar"),
        shape(9, "Use fxrender radar"),
    )
    said = fx(*FILL).stderr
    assert said.count("is left alone") == len(sentences) and "slide 1, shape 'Shape 9'" in said
    assert read_zip("live.pptx") == read_zip("talk.pptx")


def drawn(*args):
    return int(fx("slides", *args, *BRIEF).stderr.split(" drawn")[0].split()[-1])


@pytest.mark.threads
def test_only_what_has_changed_is_drawn_again():
    over_words = shape(2, "Words") + shape(9, "fxrender alert")
    make_deck(MARK, over_words, shape(9, "fxrender radar"), MARK)
    assert drawn("talk.pptx", "live.pptx", "-j4") == 3
    first = Path("live.pptx").read_bytes()
    assert drawn("talk.pptx", "live.pptx") == 0 and Path("live.pptx").read_bytes() == first
    assert drawn("live.pptx", "again.pptx") == 0 and read_zip("again.pptx") == read_zip("live.pptx")

    # PowerPoint renames media when it saves.
    edits = [(b"/loop-", b"/loop-saved-"), (b"fxrender radar", b"fxrender radar --format gif")]
    entries = read_zip("live.pptx")
    with zipfile.ZipFile("live.pptx", "w") as saved:
        for name, content in entries.items():
            for old, new in edits if name.endswith(("xml", "rels")) else []:
                content = content.replace(old, new)
            saved.writestr(name.replace("/loop-", "/loop-saved-"), content)
    assert drawn("live.pptx", "live.pptx") == 1
    deck = Deck("live.pptx")
    assert [loop.kind for loop in deck.loops()] == ["mp4", "gif", "gif", "mp4"]
    assert sum("/media/" in name for name in deck.entries) == 4
    assert drawn("live.pptx", "live.pptx", "--rebuild", "--color=red") == 3
    assert not any("saved" in name for name in Deck("live.pptx").entries)


def test_a_dry_run_lists_the_marks():
    make_deck("", shape(9, runs("fxrender ping") + runs("--color red")))
    listed = fx("slides", "talk.pptx", "--dry-run").stdout.decode()
    assert listed == "slide 2, shape 'Shape 9', 160x96: fxrender ping --color red\n"
    assert "320x192" in fx(*FILL, "--dry-run", "--size=4k").stdout.decode()
    assert os.listdir() == ["talk.pptx"]


def test_nobodys_slides_are_lost():
    make_deck(MARK, path="other.pptx")
    make_deck(MARK)
    before = Path("talk.pptx").read_bytes()
    assert "--force" in refused("slides", "talk.pptx", "other.pptx")
    assert "name the deck to write" in refused("slides", "talk.pptx")
    assert ".pptx" in refused("slides", "talk.pptx", "live.mp4")
    assert "its own changes" in refused("slides", "talk.pptx", "./talk.pptx", "--watch", timeout=9)
    full = {"LD_PRELOAD": str(PROGRAM.with_name("libfaults.so")), "FX_DISK_BYTES": "9000"}
    assert "space" in refused("slides", "talk.pptx", "talk.pptx", *BRIEF, status=1, env=full)
    assert Path("talk.pptx").read_bytes() == before
    fx("slides", "talk.pptx", "talk.pptx", *BRIEF)
    assert "--force" in refused("radar", "talk.pptx")
    assert "--force" in refused("slides", "other.pptx", "talk.pptx")


BAD_MARKS = {
    "rader": "did you mean 'radar'",
    "nothing --color red": "unknown effect",
    "radar --colr red": "did you mean",
    "radar --color nope": "nope",
    "radar --label “open": "not closed",
    "radar out.mp4": "no output",
    "radar --label two words": "quote it",
    "--color red": "name a source",
    "radar --force": "--force cannot be given in a deck",
    "radar --save-frames x": "cannot be given",
    "radar --watch": "cannot be set",
    "radar --format png": "mp4 or gif",
    "radar --image ../secret.png": "outside the deck's folder",
    "radar --image link.png": "outside",
    "radar --image {here}/secret.png": "outside",
    "radar --label x --font ../secret.ttf": "outside",
    "radar --data ../secret.csv": "outside",
    "inner.yaml": "outside",
    "inner.glsl": "outside",
    "../secret.yaml": "outside",
}


@pytest.mark.parametrize("command", BAD_MARKS)
@pytest.mark.sanitize_only("rader", "*open", "*mp4", "*force", "inner.yaml")
def test_a_bad_mark_stops_everything(command):
    photo(8, 8).save("secret.png")
    write("secret.yaml", "layers: [{effect: ping}]")
    write("in/inner.yaml", "preset: ../secret.yaml")
    write("in/inner.glsl", '#include "../secret.yaml"\nvoid main() {}')
    os.symlink("../secret.png", "in/link.png")
    make_deck(MARK, shape(4, "fxrender " + command.format(here=os.getcwd())), path="in/talk.pptx")
    said = refused("slides", "in/talk.pptx", "live.pptx", "--force")
    assert (
        said.count("\n") == 1 and "slide 2, shape 'Shape 4'" in said and BAD_MARKS[command] in said
    )


def test_files_beside_the_deck_and_on_the_command_line():
    Image.new("RGB", (160, 96), "teal").save(write("in/art/a b.png", b""))
    write("brand/base.yaml", "background: navy")
    write("brand/brand.yaml", "preset: base.yaml\nformat: png")
    make_deck(shape(9, "fxrender ping --image “art/a b.png”"), MARK, path="in/talk.pptx")
    fx("slides", "in/talk.pptx", "live.pptx", *BRIEF, "--preset", "brand/brand.yaml")
    assert list(map(corner, Deck("live.pptx").loops())) == ["008080", "000080"]


def claim_size(size):
    data = bytearray(Path(make_deck(MARK, parts={"ppt/media/big.bin": "x"})).read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    return write("talk.pptx", bytes(data))


SLIDE = "ppt/slides/s998.xml"
COMPOUND = b"\xd0\xcf\x11\xe0" + bytes(600)
BAD_DECKS = {
    "an old .ppt": lambda: write("talk.ppt", COMPOUND),
    "is encrypted; save": lambda: write(
        "talk.pptx", COMPOUND + "EncryptedPackage".encode("utf-16-le")
    ),
    "from Keynote": lambda: write_zip("talk.key", {"Index/Document.iwa": "x"}),
    "from Impress": lambda: write_zip("talk.pptx", {"mimetype": "x", "content.xml": "x"}),
    "not a PowerPoint deck": lambda: make_deck(parts={"ppt/presentation.xml": "<document/>"}),
    "export the slides": lambda: write("talk.pdf", "%PDF-1.7"),
    "it is empty": lambda: write("talk.pptx", ""),
    "get a whole copy": lambda: write("talk.pptx", Path(make_deck(MARK)).read_bytes()[:999]),
    "s998.xml is missing": lambda: make_deck(MARK, parts={SLIDE: None}),
    "well-formed": lambda: make_deck(MARK + "<"),
    "not plain": lambda: make_deck(
        parts={"_rels/.rels": '<!DOCTYPE a [<!ENTITY e SYSTEM "x">]><a>&e;</a>'}
    ),
    "not the page": lambda: make_deck(MARK, parts={SLIDE: f"<p:sld {DECLARED}/>"}),
    "twice": lambda: make_deck(MARK, parts={SLIDE.upper(): "x"}),
    "unpacks to more": lambda: claim_size(2_000_000_000),
    "50000 entries": lambda: write_zip("talk.pptx", {str(n): "" for n in range(50_001)}),
    "32 MiB": lambda: make_deck(MARK + " " * (33 << 20)),
    "1000 marks": lambda: make_deck(MARK * 1001),
    "no width": lambda: make_deck(shape(9, "fxrender ping", None)),
    "only a prompt": lambda: make_deck("", layout=shape(9, "fxrender ping", role='idx="1"')),
    "cannot replace a group": lambda: make_deck(
        group(3, "", WIDE, WIDE).replace('name="Group"', 'descr="fxrender ping"')
    ),
}


@pytest.mark.parametrize("said", BAD_DECKS)
def test_bad_decks(said):
    assert said in refused("slides", BAD_DECKS[said](), "live.pptx", timeout=20)


def test_a_theme_that_is_really_a_slide():
    (loop,) = fill("", MARK, parts={"ppt/masters/_rels/m.xml.rels": links(theme="/" + SLIDE)})
    assert corner(loop) == "FFFFFF"


def test_words_stay_text():
    command = "fxrender ping --label '</a:t> & <b> \"{id}\"'"
    (loop,) = fill(shape(9, runs(escape(command))))
    assert loop.identity["descr"] == command


@pytest.mark.unsanitized
def test_memory_is_flat_in_the_size_of_the_deck():
    make_deck(MARK)
    small = peak_megabytes(*FILL)
    make_deck(MARK, *[shape(2, "Words") * 300] * 150)
    with zipfile.ZipFile("talk.pptx", "a") as deck:
        deck.writestr("ppt/media/film.mov", bytes(100 << 20))
    assert peak_megabytes(*FILL, "--rebuild") < small + 25
