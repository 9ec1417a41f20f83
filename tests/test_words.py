"""Words and numbers are drawn as they were written: fonts, paragraphs, YAML and readouts."""

import json

import numpy as np
import pytest
from support import decode, fx, fx_json, refused, still, write


def lettered(text, **keys):
    layer = {"text": text, "box": [10, 10, 300, 100], "color": "white", **keys}
    write("text.json", json.dumps({"size": "320x120", "background": "black", "layers": [layer]}))
    return still("text.json", size=(320, 120))[..., 0]


@pytest.mark.parametrize(
    "asked, family",
    [
        ("serif", "Noto Serif"),
        ("sans-serif", "Noto Sans"),
        ("Sans", "Noto Sans"),
        ("Verdana", "Noto Sans"),
        ("arial", "Liberation Sans"),
        ("Helvetica", "Liberation Sans"),
        ("Times New Roman", "Liberation Serif"),
        ("Courier New", "Liberation Mono"),
    ],
)
@pytest.mark.unsanitized
def test_substitutes(asked, family):
    assert (lettered("Rag", font=family) == lettered("Rag", font=asked)).all()
    assert f"{family} stands in for the font '{asked}'" in fx("text.json", "o.png").stderr


@pytest.mark.unsanitized
def test_monospace():
    narrow, wide = (np.ptp(np.nonzero(lettered(f"|{c * 9}|", font="monospace"))[1]) for c in "iW")
    assert abs(narrow - wide) <= 1


@pytest.mark.parametrize("font", ["Arail", "monspace", "Noto Sanz Mono", ""])
def test_a_misspelt_family_gets_no_substitute(font):
    write("a.json", json.dumps({"layers": [{"text": "a", "font": font}]}))
    assert "font" in refused("a.json", "o.png")


def test_text_leaves_the_fonts_of_an_svg_alone():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="160" height="90">%s</svg>'
    write("a.svg", svg % '<text y="60" font-size="50" font-family="serif" fill="red">Rag</text>')
    write("svg.yaml", "{size: 160x90, layers: [{image: a.svg}]}")
    write("text.yaml", "{size: 160x90, layers: [{text: Hi}]}")
    write("b.yaml", "jobs: [{source: text.yaml, output: t.png}, {source: svg.yaml, output: s.png}]")
    fx("batch", "b.yaml")
    assert (decode("s.png")[0] == still("svg.yaml")).all()


@pytest.mark.parametrize("text", ["שלום\nHi", "Hi\nשלום", "שלום\n123", "123\r\nשלום"])
@pytest.mark.unsanitized
def test_each_paragraph_takes_the_side_asked_for(text):
    left, right = lettered(text, align="left"), lettered(text, align="right")
    for line in (slice(10, 55), slice(65, 110)):
        assert np.nonzero(left[line])[1].min() < 20 and np.nonzero(right[line])[1].max() > 300


def test_each_paragraph_keeps_its_direction():
    def ends_on_the_left(line):
        columns = np.nonzero(line.max(axis=0) > 128)[0]
        return line[:, columns[0] : columns[0] + 6].sum() < line[:, columns[-1] - 5 :].sum()

    picture = lettered("םםם.\nHHH.")
    assert ends_on_the_left(picture[:60]) and not ends_on_the_left(picture[60:])


@pytest.mark.parametrize(
    "text, japanese", [("直す", True), ("直\nカ", True), ("直한", True), ("直口", False)]
)
def test_regional_forms(text, japanese):
    """In Japan and Korea 直 has an upright stroke at its far left, which in China it lacks."""
    ink = lettered(text, align="left")[: 60 if "\n" in text else None] > 128
    glyph = ink[:, : np.flatnonzero(np.diff(ink.any(axis=0)))[1] + 1]
    glyph = glyph[np.ix_(glyph.any(axis=1), glyph.any(axis=0))]
    assert (glyph[:, : glyph.shape[1] // 7].mean(axis=0).max() > 0.5) == japanese


@pytest.mark.parametrize("text", ["Hi\n", "\n \nHi\r\n\r\n"])
@pytest.mark.unsanitized
def test_blank_lines_round_text_take_no_room(text):
    assert (lettered(text) == lettered("Hi")).all()


def subject(document):
    return fx_json("info", write("a.yaml", document))["layers"][0]["subject"]


@pytest.mark.parametrize("newline, encoding", [("\n", "utf-8"), ("\r\n", "utf-16")])
@pytest.mark.parametrize(
    "written, meant",
    [
        ("|\n    One\n\n    Two #2\n", "One\n\nTwo #2"),
        (">\n\n    One\n    Two\n\n", "One Two"),
        ("Née 🚀 # a note", "Née 🚀"),
        ("'Item #1' #note", "Item #1"),
        ("C# and F#\n  #note\n  weight: 700 #note", "C# and F#"),
        ("'null'", "null"),
        ("!!str ~", "~"),
    ],
)
def test_yaml_values(written, meant, newline, encoding):
    assert subject(f"layers:\n- text: {written}\n".replace("\n", newline).encode(encoding)) == meant


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line, advice",
    [
        ("- text: Née 🚀 #1 of 3", '"Née 🚀 #1 of 3" in quotes'),
        ("- text: Press #", "in quotes"),
        ("- {text: Item #1, color: red}", "in quotes"),
        ("- image: take #2.png", '"take #2.png" in quotes'),
        ("title.text: Item #1", "in quotes"),
        ("set: title.text=Item #1", "in quotes"),
        ("- text: !Mind the gap", "in quotes"),
        ("- text: null", "'text' has no value"),
        ("- {text: a, font: ~}", "'font' has no value"),
        ("- image: Null", "'image' has no value"),
        ('- text: "a\\0b"', "U+0000"),
    ],
)
def test_yaml_that_would_lose_words(line, advice, encoding):
    write("a.yaml", f"layers: # é\r\n- {{text: 北, id: title}}\r\n{line}\r\n".encode(encoding))
    message = refused("info", "a.yaml")
    assert "a.yaml:3:" in message and advice in message


@pytest.mark.parametrize("escaped", [True, False])
def test_any_json(escaped):
    words = 'Go 🚀 a/b "\\ud83d" \x7f \u2028 \x85 #1: é'
    document = json.dumps({"layers": [{"text": words}]}, indent="\t", ensure_ascii=escaped)
    assert subject("\t" + document.replace("/", "\\/").replace('":', '"\n\t:')) == words


@pytest.mark.parametrize(
    "document, cause",
    [
        ("size:\u00a0720p", "no-break"),
        ("```yaml\nfps: 5\n```", "```"),
        ('// a\n{"fps": 5}', "with #"),
    ],
)
def test_pasted_documents(document, cause):
    assert cause in refused("info", write("a.yaml", document))


def test_json_errors_keep_their_lines():
    write("a.json", '{\n\t"layers": [{"text": "\\ud83d\\ude80",\n\t\t"%s": 1}]}' % ("k" * 1100))
    message = refused("info", "a.json")
    assert "a.json:3:" in message and "not valid" not in message


def readout(effect, value):
    """The numerals, the point and the percent sign, each cut to its ink."""
    shown, hidden = (
        still(effect, f"--value={value}", "--background=black", f"--readout={on}", size=(1280, 720))
        for on in ("true", "false")
    )
    ink = np.abs(shown - hidden).max(axis=2) > 25
    if effect == "progress":  # the bar is longer without its number
        ink = shown[..., 2] > 25
        ink[:, :1020] = False
    if effect == "water-level":  # its number has a window in the water
        ink = (
            still(
                effect,
                f"--value={value}",
                "--color=black",
                "--accent=black",
                "--fine-color=white",
                "--background=black",
                size=(1280, 720),
            )[280:440, 420:860, 2]
            > 25
        )
    edges = np.flatnonzero(np.diff(ink.any(axis=0))) + 1
    return [part[part.any(axis=1)] for part in np.split(ink, edges, axis=1)[1::2]]


def read(glyphs, numerals):
    def shape(glyph):
        rows, columns = (np.linspace(0, side - 1, 24).round().astype(int) for side in glyph.shape)
        return glyph[np.ix_(rows, columns)]

    def character(glyph):
        if len(glyph) < len(glyphs[0]) / 3:
            return "."
        return min(numerals, key=lambda name: (shape(numerals[name]) != shape(glyph)).sum())

    return "".join(map(character, glyphs[:-1]))


@pytest.mark.parametrize("effect", ["gauge", "progress", "water-level"])
@pytest.mark.unsanitized
def test_readouts_show_their_decimals(effect):
    numerals = dict(zip("9504", readout(effect, 95)[:2] + readout(effect, 40)[1::-1]))
    for value, shown in (
        ("99.95", "99.95"),
        ("0.4", "0.4"),
        ("50.0", "50"),
        ("99.99999", "99.9999"),
    ):
        assert read(readout(effect, value), numerals) == shown
