"""SVG files, which must look as they do in a browser, and reach nothing outside their folder."""

import base64
import gzip
import io
import os
import resource
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from PIL.ImageFilter import GaussianBlur, MaxFilter, MinFilter

from diagram_tools import browser_picture, graphviz
from support import fx, peak_megabytes, photo, refused, still, write

SIZE = (320, 200)
NAVY, WHITE, RED, GREEN, BLUE = (7, 16, 31), (255, 255, 255), (255, 0, 0), (0, 128, 0), (0, 0, 255)
BACKDROP = ("blink", "--opacity=0", "--image=a.svg")
XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
SQUARE = '<rect x="20" y="20" width="60" height="60" %s/>'


def svg(body, root=""):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 320 200" font-family="Arial" {root}>{body}</svg>'
    )


def draw_file(text, size=SIZE):
    write("a.svg", text)
    return still(*BACKDROP, "--background=white", size=size)[..., :3]


def draw(body, root=""):
    return draw_file(svg(body, root))


def color_at(picture, x=50, y=50):
    return tuple(picture[y, x, :3])


def bounds(picture, color=None):
    """Left, top, right and bottom of what has this colour, or else of all that is not white."""
    found = (np.abs(picture - (color or WHITE)).max(axis=2) < 100) == bool(color)
    rows, columns = np.nonzero(found)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def mismatch(a, b):
    """The share of the ink that has nothing like it within two pixels in the other picture."""
    pictures = [Image.fromarray(picture[..., :3].astype(np.uint8)) for picture in (a, b)]
    pictures = [picture.filter(GaussianBlur(1)) for picture in pictures]
    wrong = 0
    for one, other in (pictures, pictures[::-1]):
        low, high = (np.array(other.filter(kind(5)), int) for kind in (MinFilter, MaxFilter))
        wrong += ((np.array(one) < low - 32) | (np.array(one) > high + 32)).any(axis=2).sum()
    return wrong / (np.abs(b - b[0, 0]).max(axis=2) > 16).sum()


def notes(body):
    write("a.svg", svg(body))
    return fx(*BACKDROP, "--size=32x20", "--force", "o.png").stderr


def data_address(image, kind, label):
    file = io.BytesIO()
    image.save(file, kind, lossless=True)
    return f"data:image/{label};base64,{base64.b64encode(file.getvalue()).decode()}"


def cpu_seconds(run):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime - before.ru_utime


def drawio_label(html, x=160, y=100, width=120, align="center", style=""):
    """A label in the form that draw.io gives it, with the words that it has for other programs."""
    return (
        '<switch><foreignObject width="100%" height="100%" style="overflow: visible" '
        'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility">'
        f'<div {XHTML} style="display: flex; align-items: unsafe {align}; height: 1px; '
        f"justify-content: unsafe {align}; width: {width}px; padding-top: {y}px; "
        f'margin-left: {x - width // 2}px"><div style="font-size: 0; text-align: center">'
        '<div style="display: inline-block; font-size: 14px; font-family: Helvetica; '
        f'line-height: 1.2; color: light-dark(#000, #fff); {style}">{html}</div></div></div>'
        '</foreignObject><text x="5" y="15" fill="red">Cut sh...</text></switch>'
    )


def measured_label(html, width, height, style=""):
    """One in the form that Mermaid 11 gives it."""
    return (
        f'<g class="label" transform="translate(20, 20)"><foreignObject width="{width}" '
        f'height="{height}"><div {XHTML} style="display: table-cell; line-height: 1.5; '
        f'text-align: center; {style}"><span><p style="margin: 0">{html}</p></span></div>'
        "</foreignObject></g>"
    )


DOT = data_address(Image.new("RGB", (30, 20), GREEN), "PNG", "png")
LABELS = {
    "wrapping": "Some plain words that wrap in their box, and/or-not at a slash",
    "breaks": "one<br/><br/>three<div>four</div><div><br/></div>six<br/>",
    "styles": '<b>b</b> <i>i</i> <u>u</u> <s>s</s> H<sub>2</sub> x<sup>2</sup> <font size="5" '
    'color="#c00" face="Courier New">font</font> <span style="background: yellow">lit up</span>',
    "blocks": '<h2>Head</h2><p style="text-align: left">left</p><hr/><p align="right">right</p>',
    "lists": '<ol start="9" style="text-align: left"><li>nine</li><li>ten is longer</li></ol>',
    "table": '<table border="1" cellpadding="4" style="border-collapse: collapse"><tr>'
    '<th colspan="2" bgcolor="#cde">Head</th></tr><tr><td rowspan="2">a</td><td>long cell</td>'
    '</tr><tr><td align="right">c</td></tr></table>',
    "rows": '<table border="1" style="border-collapse: collapse"><tr style="border: 1px solid red">'
    '<td>a</td><td>b</td></tr></table><table style="border-collapse: collapse">'
    '<tr style="border-bottom: 2px solid blue"><td>ruled row</td></tr></table>',
    "pasted": 'Shown<span style="font-size: 0">%s</span>' % ("%3Cmodel%3E" * 80),
    "blank": 'Lifted<div><font style="font-size: 60px"><br/></font></div>',
    "boxes": '<div style="display: flex; gap: 9px; align-items: center"><b style="padding: 9px; '
    'border: 2px solid blue; border-radius: 6px">A</b><i>b</i></div><pre style="font-family: '
    'Courier New">a  b\n  c</pre>',
    "images": f'<img src="{DOT}"/><br/>then <img src="{DOT}" width="15"/> '
    '<svg xmlns="http://www.w3.org/2000/svg" width="2em" height="1em" viewBox="0 0 2 1">'
    '<path d="M0 0h2v1z"/></svg>',
    "directions": '<font face="Noto Sans Hebrew, Arial">'
    'אחת <font color="red">שתיים</font> שלוש four</font>',
}
SHAPES = {
    "colours": "<style>:root { --hue: 140; --ink: oklch(60% 0.15 calc(var(--hue) + 20)) }</style>"
    + "".join(
        f'<rect x="{10 + 38 * i}" y="20" width="30" height="150" fill="{fill}"/>'
        for i, fill in enumerate(
            [
                "var(--ink)",
                "var(--none, var(--nor, teal))",
                "color-mix(in srgb, red 30%, white)",
                "color-mix(in oklab, blue, yellow)",
                "hsl(from green calc(h + 120) s 60%)",
                "color(from #336 srgb-linear clamp(0, (b - 0.1) * 1e9, 1) 0 0 / 0.5)",
                "color(display-p3 0.2 0.6 0.9)",
                "light-dark(purple, lime)",
            ]
        )
    ),
    "selectors": "<style>rect { fill: gray } g > rect:nth-child(2n) { fill: red !important } "
    "#a ~ [x^='2']:not(.b), a:hover { fill: blue } .b { fill: undefined; rx: 1rem } "
    "@media (prefers-color-scheme: dark) { rect { fill: black } } "
    "@media screen { rect:last-child { stroke: green; stroke-width: 8 } }</style><g>"
    + "".join(
        f'<rect {extra} x="{20 + 60 * i}" y="20" width="40" height="90" style="opacity: 1"/>'
        for i, extra in enumerate(['id="a"', "", 'class="b"', "", ""])
    )
    + "</g>",
    "baselines": "".join(
        f'<text x="{10 + 62 * i}" y="90" font-size="30" dominant-baseline="{name}">Hxg</text>'
        for i, name in enumerate("middle central hanging text-before-edge text-after-edge".split())
    ),
    "text": '<text x="160" y="30" text-anchor="middle">\n one\n<tspan> two</tspan><tspan> three'
    '</tspan></text><text x="20 60 120" y="70">abcd</text><text x="20" y="110" textLength="250">'
    'spread out</text><text x="20" y="150" style="font: italic 1.5rem Times, serif !important; '
    'white-space: pre; text-transform: uppercase">a    b</text>',
    "faults": SQUARE % 'rx="" transform="translate(undefined, NaN)" filter="url(#none)"'
    + '<rect x="150" y="60" width="60" height="60" style="transform: rotate(45deg); '
    'transform-origin: center; transform-box: fill-box"/>',
    "shadows": '<filter id="f" width="2" height="2"><feDropShadow dx="9" dy="9" stdDeviation="4" '
    'flood-opacity="0.4"/></filter>'
    + SQUARE % 'fill="gold" filter="url(#f)"'
    + '<circle cx="160" cy="50" r="30" fill="#0f08" filter="url(#f)"/><rect x="220" y="20" '
    'width="60" height="60" fill="pink" style="filter: drop-shadow(9px 9px 0 blue)"/><g style="'
    'filter: drop-shadow(#f008 0 12px 1px)">'
    '<path d="M20 150h200" stroke="#000" stroke-width="4"/></g>',
    "masks": '<mask id="m" maskUnits="userSpaceOnUse"><rect width="320" height="200" fill="white"/>'
    '<rect x="60" width="50" height="200" fill="black"/>'
    '<rect x="90" y="80" width="60" height="120" '
    'fill="black"/></mask><g stroke="blue" stroke-width="20"><path d="M 10 40 L 300 40" '
    'mask="url(#m)"/><path d="m10 120h290" mask="url(#m)"/></g>',
    "emoji": '<text x="160" y="80" font-size="40" text-anchor="middle">'
    'a 🚀 <tspan>✅</tspan>b<tspan x="160" dy="60">🚀 below</tspan></text>',
    "symbols": f'<symbol id="s"><image href="{DOT}" width="100%" height="100%"/></symbol>'
    '<use href="#s" x="20" y="20" width="60" height="60"/>'
    '<use href="#s" x="120" y="20" width="150" height="100"/>',
    "hatching": '<path d="M20 40h200M20 80h200" stroke="#00f3" stroke-width="12" '
    'style="filter: drop-shadow(0 20px 0 black)"/>',
}
CASES = {**{name: drawio_label(html) for name, html in LABELS.items()}, **SHAPES}


@pytest.mark.parametrize("name", CASES)
def test_drawn_as_by_chromium(name, chromium):
    ours = draw_file(svg(CASES[name]), size=(640, 400))
    assert mismatch(ours, browser_picture(chromium, "a.svg", (640, 400))) < 0.01


def test_every_case_together():
    """The test above is not run under the sanitizers."""
    assert "note" not in notes("".join(CASES.values()))


FLOWCHART = """flowchart LR
  U([User]) -->|HTTPS request| G{Allowed?}
  subgraph B [Back end]
    G -->|yes| O["`**Orders** service with a name that has to wrap`"] ==> D[(Database)]
    G -.-> E[Error<br>page]
  end
  classDef hot fill:#c00,color:#fff
  class E hot"""


@pytest.mark.parametrize(
    "source, theme",
    [
        (FLOWCHART, "default"),
        (FLOWCHART, "dark"),
        ("sequenceDiagram\nactor A\nA->>+B: Hello\nNote over A,B: Both\nB-->>-A: Fine", "default"),
        ("classDiagram\nAnimal <|-- Duck : is\nAnimal : +int age", "forest"),
    ],
    ids=["flowchart", "dark", "sequence", "class"],
)
def test_what_mermaid_writes(source, theme, mermaid, chromium):
    write("a.svg", mermaid(source, theme=theme))
    height, width = still(*BACKDROP, size=None).shape[:2]
    size = (width * 2, height * 2)
    ours = still(*BACKDROP, size=size)
    assert color_at(ours, 0, 0) == (NAVY if theme == "dark" else WHITE)
    assert (
        mismatch(
            ours, browser_picture(chromium, "a.svg", size, "rgb(%d,%d,%d)" % color_at(ours, 0, 0))
        )
        < 0.01
    )


def test_what_graphviz_writes(chromium):
    text = graphviz('digraph { bgcolor=ivory; size="3,3!"; Web -> API [label=calls]; API -> DB }')
    write("a.svg", text)
    ours = still(*BACKDROP, size=None)
    assert abs(ours.shape[0] - 3 * 96) <= 2
    size = (ours.shape[1] * 2, ours.shape[0] * 2)
    assert (
        mismatch(still(*BACKDROP, size=size), browser_picture(chromium, "a.svg", size, "ivory"))
        < 0.01
    )


def test_a_label_is_whole_and_its_stand_in_and_the_notice_are_gone():
    notice = (
        '<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>'
        '<a xlink:href="https://example.org"><text x="9" y="190">Any words</text></a></switch>'
    )
    label = draw(drawio_label("Inventory service", style="white-space: nowrap") + notice)
    plain = draw(
        '<text x="160" y="104.5" font-size="14" text-anchor="middle">Inventory service</text>'
    )
    assert np.abs(bounds(label) - bounds(plain)).max() <= 1


def test_a_label_starts_or_ends_where_it_is_aligned():
    plate = "background-color: var(--none, red); width: 40px; height: 20px"
    for align, box in {"flex-start": (100, 100, 140, 120), "flex-end": (180, 81, 220, 101)}.items():
        assert tuple(bounds(draw(drawio_label("", align=align, style=plate)), RED)) == box


def test_a_label_takes_its_colour_from_rules_for_html_and_not_from_those_for_shapes():
    rules = ".label span { color: blue } .label rect, .label text { fill: red !important }"
    label = measured_label("██", 60, 24, "background: green")
    picture = draw(f"<style>{rules}</style>{label}")
    assert {BLUE, GREEN} <= set(map(tuple, picture.reshape(-1, 3))) and (
        picture[..., 0] <= picture[..., 1]
    ).all()


@pytest.mark.parametrize("style, height", [("white-space: nowrap", 24), ("width: 110px", 48)])
def test_a_font_wider_than_its_box_is_condensed_to_fit(style, height):
    words = "Measured narrower" if height == 24 else "Measured narrow measured narrow"
    left, _, right, bottom = bounds(draw(measured_label(words, 110, height, style)))
    assert 20 <= left < 28 and 122 < right <= 131 and bottom <= 20 + height


def test_a_family_marked_important_is_used():
    text = '<text x="9" y="90" font-size="40" style="font-family: \'Courier New\' %s">iiii</text>'
    assert (draw(text % "!important") == draw(text % "")).all()


@pytest.mark.parametrize("size", ['font-size="0"', 'letter-spacing="-50"'])
def test_text_that_takes_no_room_is_drawn_quietly(size):
    write("a.svg", f'<svg><text y="20" {size}>a🚀b</text>{SQUARE % ""}</svg>')
    assert fx(*BACKDROP, "--quiet", "o.png").stderr == ""


def test_an_animation_that_ends_is_shown_as_it_ends():
    rules = (
        "rect { opacity: 0; animation: appear 1s forwards } @keyframes appear { to { opacity: 1 } }"
    )
    assert color_at(draw(f"<style>{rules}</style>" + SQUARE % 'fill="red"')) == RED


@pytest.mark.parametrize("parts, shown", [((1, 2, 3), BLUE), ((2, 1, 3), RED)])
def test_of_boards_that_take_turns_the_last_step_or_else_the_first_is_shown(parts, shown):
    body = "".join(
        f'<g style="animation: d2Transition-{i} 3s infinite" fill="{fill}">'
        f'{SQUARE % "" * count}</g>'
        for i, (count, fill) in enumerate(zip(parts, ["red", "green", "blue"]))
    )
    assert color_at(draw(body)) == shown and "3 boards" in notes(body)


def test_the_dark_half_of_light_dark_is_for_a_drawing_that_is_only_dark():
    square = SQUARE % 'style="fill: light-dark(red, blue)"'
    assert color_at(draw(square, 'style="color-scheme: light dark"')) == RED
    assert color_at(draw(square, 'style="color-scheme: dark"')) == BLUE


def test_a_dark_theme_made_by_a_filter(chromium):
    undo = 'filter="invert(100%) hue-rotate(180deg)"'
    body = (
        '<rect width="320" height="200" fill="#fff"/>' + SQUARE % 'fill="#a5d8ff" stroke="#1e1e1e"'
    )
    grey = data_address(photo(8, 8).convert("L"), "PNG", "png")
    body += f'<image x="200" y="20" width="60" href="{grey}" {undo}/>'
    ours = draw(
        body + '<text x="99" y="150">Words</text>', 'filter="invert(93%) hue-rotate(180deg)"'
    )
    theirs = browser_picture(chromium, "a.svg", SIZE)
    assert color_at(ours, 5, 5) == (18, 18, 18)
    assert np.abs(ours[50, 50] - theirs[50, 50, :3]).max() <= 2 and mismatch(ours, theirs) < 0.01


@pytest.mark.parametrize(
    "root, size",
    [
        ('width="150pt" height="1in"', (200, 96)),
        ('width="100%" viewBox="5 5 120 60"', (120, 60)),
        ('height="30" viewBox="0 0 120 60"', (60, 30)),
        ('width="9" height="9" style="width: 80px; height: 40px"', (80, 40)),
        ('width="100%"', (100, 100)),
    ],
)
def test_size(root, size):
    write("a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{SQUARE % ""}</svg>')
    assert still(*BACKDROP, size=None).shape[1::-1] == size


def test_a_drawing_may_be_far_larger_than_any_frame():
    text = svg('<rect width="160" height="200" fill="red"/>', 'width="32000" height="20000"')
    assert tuple(bounds(draw_file(text))) == (0, 0, 160, 200)


LINES = '<path d="M20 40h280M20 90h280" stroke="%s"/><text x="20" y="150" fill="%s">Words</text>'


@pytest.mark.parametrize(
    "body, root, paper",
    [
        (LINES % ("#fff", "#fff"), 'style="background: #402"', (68, 0, 34)),
        (
            '<g transform="scale(2)"><path d="M0 0h160v100H0z" fill="#ffe"/></g>',
            "",
            (255, 255, 238),
        ),
        (LINES % ("#000", "#000"), "", WHITE),
        (LINES % ("#666", "#333"), "", WHITE),
        (SQUARE % 'fill="#000"', "", WHITE),
        (LINES % ("#ccc", "#ccc"), "", NAVY),
        (LINES % ("orange", "orange"), "", NAVY),
        (SQUARE % 'fill="#fff" stroke="#000"', "", NAVY),
    ],
)
def test_a_backdrop_lies_on_its_own_paper_or_on_one_that_its_ink_needs(body, root, paper):
    write("a.svg", svg(body, root))
    picture = still(*BACKDROP, size=(400, 200))
    assert color_at(picture, 2, 195) == color_at(picture, 200, 195) == paper


def test_no_paper_replaces_a_given_background_or_lies_behind_a_logo():
    write("a.svg", svg(LINES % ("#000", "#000")))
    assert color_at(still(*BACKDROP, "--background=#07101f"), 80, 85) == NAVY
    write("a.yaml", "layers: [image: a.svg]")
    assert color_at(still("a.yaml"), 80, 85) == NAVY


def font_face(family, file, packed):
    shutil.copy(subprocess.check_output(["fc-match", "-f", "%{file}", file], text=True), "f.ttf")
    if packed:
        subprocess.run(["woff2_compress", "f.ttf"], check=True, capture_output=True)
    with open("f.woff2" if packed else "f.ttf", "rb") as font:
        address = "data:font/woff2;base64," + base64.b64encode(font.read()).decode()
    return f"<style>@font-face {{ font-family: {family}; src: local(x), url({address}) }}</style>"


@pytest.mark.parametrize("family", ["Brought", "Inter"])
def test_a_font_in_the_file_is_used_for_text_and_labels(family):
    body = '<text x="9" y="50" font-size="30" font-family="{0}">Hamburg 1</text>'
    body += drawio_label("Hamburg 2", style="font-family: {0}")
    face = font_face(family, "Quicksand", packed=True)
    brought = draw(face + body.format(f"{family}, Segoe UI Emoji"))
    assert mismatch(brought, draw(body.format("Quicksand"))) == 0
    assert mismatch(brought, draw(body.format("Inter"))) > 0.1


@pytest.mark.threads
def test_each_drawing_in_a_batch_keeps_its_own_font_of_one_name():
    text = '<text x="9" y="90" font-size="50" font-family="Own">Hamburg</text>'
    faces = [font_face("Own", file, packed=False) for file in ("Quicksand", "Noto Sans Lydian")]
    jobs = ""
    for i in range(40):
        write(f"{i}.svg", svg(faces[i % 3 == 0] + text))
        jobs += f"- {{source: blink, image: {i}.svg, output: {i}.png}}\n"
    write("jobs.yaml", "jobs:\n" + jobs)
    few_files = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (48, 48))  # noqa: E731
    assert "note" not in fx("batch", "jobs.yaml", preexec_fn=few_files).stderr
    pictures = [Image.open(f"{i}.png").tobytes() for i in range(40)]
    assert pictures[0] != pictures[1]
    assert all(picture == pictures[i % 3 != 0] for i, picture in enumerate(pictures))


@pytest.mark.parametrize(
    "kind, label",
    [
        ("WEBP", "png"),
        ("WEBP", "webp"),
        ("JPEG", "png"),
        ("PNG", "jpeg"),
        ("GIF", "gif"),
        ("BMP", "bmp"),
    ],
)
def test_an_image_is_known_by_its_contents(kind, label):
    address = data_address(Image.new("RGB", (30, 20), BLUE), kind, label)
    picture = draw(f'<image x="10" y="20" width="60" xlink:href="{address}"/>')
    assert tuple(bounds(picture, BLUE)) == (10, 20, 70, 60)


def test_an_svg_within_is_sharp_and_keeps_to_its_own_styles_and_ids():
    inner = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><style>rect { fill: url(#g) }'
        '</style><linearGradient id="g"><stop stop-color="blue"/></linearGradient>'
        '<rect width="1" height="2"/></svg>'
    )
    address = "data:image/svg+xml;base64," + base64.b64encode(inner.encode()).decode()
    picture = draw(
        '<style>rect { stroke: red }</style><linearGradient id="g"><stop stop-color="red"/>'
        f'</linearGradient><image stroke="red" width="200" height="200" href="{address}"/>'
    )
    assert (picture[:, :100] == BLUE).all() and (picture[:, 100:] == WHITE).all()


def test_images_beside_and_beneath_are_shown_and_are_inputs():
    write("art/part.svg", svg('<image width="320" href="deep%20down/b.png"/>'))
    os.mkdir("art/deep down")
    Image.new("RGB", (8, 5), BLUE).save("art/deep down/b.png")
    Image.new("RGB", (8, 8), RED).save("real.png")
    os.symlink("real.png", "link.png")
    picture = draw(
        '<image width="80" href="link.png"/><image x="160" width="160" href="art/part.svg"/>'
    )
    assert (color_at(picture), color_at(picture, 200)) == (RED, BLUE)
    fx(*BACKDROP, "--size=32x20", "--duration=0.1", "a.fxhash")
    Image.new("RGB", (8, 5), GREEN).save("art/deep down/b.png")
    assert "b.png" in fx("verify", "a.fxhash", status=3).stderr


@pytest.mark.parametrize(
    "body, said",
    [
        (
            '<image href="https://example.org/a.png"/>',
            "'https://example.org/a.png', which is at a remote",
        ),
        ('<image href="gone.png"/>', "'gone.png', which is missing"),
        ('<image href="../a.png"/>', "not beside or beneath"),
        ('<image href="a.svg"/>', "'a.svg', which is damaged"),
        (f'<image href="{DOT[:90]}"/>', "'data:image/png', which is damaged"),
        (drawio_label('<img src="gone.png"/>'), "'gone.png'"),
        (drawio_label("<input/>"), "<input>"),
        ('<use href="icons.svg#a"/>', "'icons.svg#a'"),
        ('<text><textPath href="#a">a</textPath></text>', "text along a path"),
        ("<script>0</script>", "script"),
        ('<style>@import url("https://example.org/a.css");</style>', "https://example.org/a.css"),
        (
            "<style>@font-face { font-family: Far; src: url(https://example.org/a.woff) }</style>"
            '<text font-family="Far">a</text>',
            "font 'Far'",
        ),
    ],
    ids=range(12),
)
def test_what_cannot_be_drawn_is_named(body, said):
    assert said in notes(body)


def test_notes_are_few():
    assert notes("".join(f'<image href="{i}.png"/>' for i in range(99))).count("note:") < 15


PLAIN = svg('<text x="9" y="50" fill="blue">a\u00a0é</text>' + drawio_label("b<br/>c"))
ILLUSTRATOR = '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY st "fill:blue">]>'
SPELLINGS = {
    "gzip": gzip.compress(PLAIN.encode()),
    "mark": b"\xef\xbb\xbf\n" + b'<?xml version="1.0"?>' + PLAIN.encode(),
    "utf-16": ('<?xml version="1.0" encoding="UTF-16"?>' + PLAIN).encode("utf-16"),
    "not utf-16": '<?xml version="1.0" encoding="UTF-16"?>' + PLAIN,
    "latin-1": ('<?xml version="1.0" encoding="ISO-8859-1"?>' + PLAIN).encode("latin-1"),
    "html": PLAIN.replace("\u00a0é", "&nbsp;&eacute;").replace("<br/>", "<br>"),
    "no namespace": PLAIN.replace('xmlns="http://www.w3.org/2000/svg"', ""),
    "entities": ILLUSTRATOR
    + PLAIN.replace("http://www.w3.org/2000/svg", "&ns;").replace('fill="blue"', 'style="&st;"'),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings_of_one_file(name):
    assert (draw_file(SPELLINGS[name]) == draw_file(PLAIN)).all()


def test_nothing_outside_is_read_as_an_entity_or_included():
    os.mkfifo("pipe")  # opening it would never end
    write("words.txt", "SECRET")
    write("a.css", "svg { background: red }")
    head = (
        '<?xml-stylesheet href="a.css"?><!DOCTYPE svg SYSTEM "pipe" [<!ENTITY a SYSTEM "words.txt">'
        '<!ENTITY b SYSTEM "pipe"><!ENTITY % c SYSTEM "pipe">%c;]>'
    )
    include = '<include xmlns="http://www.w3.org/2001/XInclude" href="words.txt" parse="text"/>'
    assert (draw_file(head + svg(f'<text y="50">&a;&b;{include}</text>')) == WHITE).all()
    assert "entity 'a'" in fx(*BACKDROP, "o.png", timeout=20).stderr


def doubling(count, step, start):
    return start + "".join(step.format(i, i + 1) for i in range(count))


PAST_LIMITS = {
    "500000 elements": lambda: svg("<g/>" * 500_001),
    "counting each use": lambda: svg(
        doubling(30, '<g id="g{1}"><use href="#g{0}"/><use href="#g{0}"/></g>', '<g id="g0"/>')
    ),
    "256 elements one inside": lambda: svg("<g>" * 300 + "</g>" * 300),
    "128 MiB for": lambda: gzip.compress(svg(" " * (129 << 20)).encode(), 1),
    "all that it holds": lambda: f'<!DOCTYPE svg [<!ENTITY a "{"x" * 10**6}">]>'
    + svg("<g>&a;</g>" * 999),
    "other entities": lambda: "<!DOCTYPE svg [%s]>"
    % doubling(40, '<!ENTITY e{1} "&e{0};&e{0};">', '<!ENTITY e0 "x">')
    + svg("<text>&e40;</text>"),
    "too intricate": lambda: svg(
        "<style>%s</style>" % ("*{fill:red;stroke:red}" * 9999) + "<g/>" * 9999
    ),
    "1000000 pixels a side": lambda: svg("", 'width="1e9" height="9"'),
    "200 megapixels": lambda: svg(
        "".join(
            '<image href="%s"/>' % data_address(Image.new("1", (9000, 8000 + i)), "PNG", "png")
            for i in range(3)
        )
    ),
    "64 KiB in one": lambda: svg(drawio_label("word " * 200_000)),
    "4 MiB in all": lambda: svg(f"<text>{'word ' * 9999}</text>" * 99),
    "line 2": lambda: svg("\n<g></a>"),
    "it is damaged": lambda: b'<?xml version="1.0" encoding="Shift_JIS"?><svg>\x81\xff</svg>',
    "nowhere": lambda: svg("<text>&nowhere;</text>"),
    "no width or no height": lambda: svg("", 'width="0" height="9"'),
    "starts with <html>": lambda: f"<html>{svg('')}</html>",
}


@pytest.mark.unsanitized
@pytest.mark.parametrize("said", PAST_LIMITS)
def test_refused_quickly(said):
    write("a.svg", PAST_LIMITS[said]())
    messages = []
    assert cpu_seconds(lambda: messages.append(refused(*BACKDROP, "o.png"))) < 3
    assert said in messages[0] and "a.svg" in messages[0] and messages[0].count("\n") == 1


def test_variables_that_double_or_go_round_have_no_value():
    variables = doubling(
        40, "--v{1}: var(--v{0}) var(--v{0});", "--v0: red; --a: var(--b); --b: var(--a);"
    )
    body = SQUARE % 'style="stroke: var(--v40); fill: var(--a, blue)"'
    assert color_at(draw(body, f'style="{variables}"')) == BLUE


@pytest.mark.unsanitized
def test_many_labels_shadows_and_masks_are_quick():
    places = [(10 + i % 30 * 10, 10 + i // 30 * 8) for i in range(600)]
    holes = "".join(f'<rect x="{x}" y="{y}" width="3" height="3" fill="black"/>' for x, y in places)
    body = f'<mask id="m"><rect width="320" height="200" fill="white"/>{holes}</mask>'
    for x, y in places:
        body += f'<path d="M {x} {y} L {x + 9} {y + 4}" stroke="red" mask="url(#m)"/>'
        body += f'<rect x="{x}" y="{y}" width="4" height="4" filter="drop-shadow(1px 1px 0 red)"/>'
        body += drawio_label(f"{x} {y}", x, y, style="font-size: 2px")
    write("a.svg", svg(body))
    assert cpu_seconds(lambda: still(*BACKDROP, size=(1920, 1080))) < 3
    assert peak_megabytes(*BACKDROP, "--size=1920x1080", "o.png") < 300
