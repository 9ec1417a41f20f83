"""Making decks with marks in them, and checking decks for what PowerPoint would offer to repair."""

import io
import posixpath
import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from support import decode, write

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPACES = {
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
    "r": OFFICE,
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "p14": "http://schemas.microsoft.com/office/powerpoint/2010/main",
}
DECLARED = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in SPACES.items())
PIXEL = 6350  # EMU, on a widescreen slide that fills a 1080p screen
TYPES = {"mp4": "video/mp4", "gif": "image/gif", "png": "image/png"}
THEME = {"dk1": "101010", "lt1": "FFFFFF", "dk2": "1F3050", "lt2": "E8E4D8", "accent1": "B01E68"}
MAP = 'bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1"'


def solid(color, changes=""):
    kind = "srgbClr" if len(color) == 6 and color.isupper() or color.isdigit() else "schemeClr"
    return f'<a:solidFill><a:{kind} val="{color}">{changes}</a:{kind}></a:solidFill>'


def background(fill):
    return f"<p:bg><p:bgPr>{fill}<a:effectLst/></p:bgPr></p:bg>"


def place(box, turn="", inner=None):
    """Boxes are in pixels."""
    pattern = '<a:%s x="%d" y="%d"/><a:%s cx="%d" cy="%d"/>'
    x, y, width, height = (PIXEL * side for side in box)
    parts = pattern % ("off", x, y, "ext", width, height)
    if inner:
        x, y, width, height = (PIXEL * side for side in inner)
        parts += pattern % ("chOff", x, y, "chExt", width, height)
    return f"<a:xfrm {turn}>{parts}</a:xfrm>"


def shape(id, text="", box=(100, 100, 160, 96), fill="", turn="", alt=None, role="", link=""):
    """`text` may be its paragraphs' own XML."""
    paragraphs = text if text[:1] == "<" else f"<a:p><a:r><a:t>{escape(text)}</a:t></a:r></a:p>"
    described = f"descr={quoteattr(alt)}" if alt else ""
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="{id}" name="Shape {id}" {described}>{link}</p:cNvPr>'
        f"<p:cNvSpPr/><p:nvPr>{role and f'<p:ph {role}/>'}</p:nvPr></p:nvSpPr>"
        f"<p:spPr>{place(box, turn) if box else ''}{fill}</p:spPr>"
        f"<p:txBody><a:bodyPr/>{paragraphs}</p:txBody></p:sp>"
    )


def picture(id, box, crop=""):
    """It shows the `image` that the deck is made with."""
    return (
        f'<p:pic><p:nvPicPr><p:cNvPr id="{id}" name="Picture"/><p:cNvPicPr/><p:nvPr/></p:nvPicPr>'
        f'<p:blipFill><a:blip r:embed="image"/><a:srcRect {crop}/><a:stretch/></p:blipFill>'
        f"<p:spPr>{place(box)}</p:spPr></p:pic>"
    )


def group(id, members, box, inner, turn=""):
    return (
        f'<p:grpSp><p:nvGrpSpPr><p:cNvPr id="{id}" name="Group"/><p:cNvGrpSpPr/><p:nvPr/>'
        f"</p:nvGrpSpPr><p:grpSpPr>{place(box, turn, inner)}</p:grpSpPr>{members}</p:grpSp>"
    )


def page(shapes="", behind="", after="", root="sld", attributes=""):
    return (
        f"<p:{root} {DECLARED} {attributes}><p:cSld>{behind}<p:spTree><p:nvGrpSpPr>"
        '<p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'
        f"{shapes}</p:spTree></p:cSld>{after}</p:{root}>"
    )


def links(**targets):
    listed = "".join(
        f'<Relationship Id="{id}" Type="{OFFICE}/{id.rstrip("0123456789")}" Target="{target}"/>'
        for id, target in targets.items()
    )
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{space}">{listed}</Relationships>'


def make_deck(*slides, path="talk.pptx", layout="", master="", behind="", image=None, parts=()):
    """A slide is its shapes, or a whole page(). `behind` is the master's background."""
    colors = "".join(
        f'<a:{name}><a:srgbClr val="{hex}"/></a:{name}>' for name, hex in THEME.items()
    )
    stops = "".join(
        f'<a:gs pos="{at}"><a:schemeClr val="phClr"><a:lumMod val="{light}"/></a:schemeClr></a:gs>'
        for at, light in ((0, 100000), (100000, 50000))
    )
    gradient = f'<a:gradFill><a:gsLst>{stops}</a:gsLst><a:lin ang="0"/></a:gradFill>'
    numbers = range(1, len(slides) + 1)
    listed = "".join(f'<p:sldId id="{255 + n}" r:id="slide{n}"/>' for n in numbers)
    entries = {
        "[Content_Types].xml": "<Types "
        'xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="xml" ContentType="application/xml"/>'
        '<Default Extension="PNG" ContentType="image/png"/><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/></Types>',
        "_rels/.rels": links(officeDocument="ppt/presentation.xml"),
        "ppt/presentation.xml": f"<p:presentation {DECLARED}><p:sldMasterIdLst>"
        '<p:sldMasterId id="2147483648" r:id="slideMaster"/></p:sldMasterIdLst>'
        f'<p:sldIdLst>{listed}</p:sldIdLst><p:sldSz cx="12192000" cy="6858000"/></p:presentation>',
        # The slides' files are numbered backwards, as in a deck that has been rearranged.
        "ppt/_rels/presentation.xml.rels": links(
            slideMaster="/ppt/masters/m.xml",
            **{f"slide{n}": f"slides/s{999 - n}.xml" for n in numbers},
        ),
        "ppt/masters/m.xml": page(
            master,
            behind or '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>',
            f'<p:clrMap {MAP}/><p:sldLayoutIdLst><p:sldLayoutId id="2147483649" '
            'r:id="slideLayout"/></p:sldLayoutIdLst><p:txStyles/>',
            root="sldMaster",
        ),
        "ppt/masters/_rels/m.xml.rels": links(theme="../theme/theme7.xml", slideLayout="../l.xml"),
        "ppt/l.xml": page(layout, root="sldLayout"),
        "ppt/_rels/l.xml.rels": links(slideMaster="masters/m.xml"),
        "ppt/theme/theme7.xml": f"<a:theme {DECLARED}><a:themeElements><a:clrScheme>{colors}"
        f"</a:clrScheme><a:fmtScheme><a:bgFillStyleLst>{solid('phClr')}{gradient}"
        "</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>",
    }
    for number, slide in zip(numbers, slides):
        pictured = {"image": "../media/a%20b.png"} if image else {}
        entries[f"ppt/slides/s{999 - number}.xml"] = (
            slide if slide.startswith("<p:sld") else page(slide)
        )
        entries[f"ppt/slides/_rels/s{999 - number}.xml.rels"] = links(
            slideLayout="../l.xml", **pictured
        )
    if image:
        image.save(saved := io.BytesIO(), "PNG")
        entries["ppt/media/a%20b.png"] = saved.getvalue()
    return write_zip(path, {**entries, **dict(parts)})


def write_zip(path, entries):
    with zipfile.ZipFile(write(path, b""), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            if content is not None:
                archive.writestr(name, content)
    return path


def read_zip(path):
    with zipfile.ZipFile(path) as archive:
        assert len(set(map(str.lower, archive.namelist()))) == len(archive.namelist())
        return {name: archive.read(name) for name in archive.namelist()}


def name_of(element):
    return element.tag.rpartition("}")[2]


class Part:
    def __init__(self, entries, name):
        self.entries, self.name = entries, name
        self.root = ElementTree.fromstring(entries[name]) if name else None
        folder, file = posixpath.split(name)
        listed = entries.get(posixpath.join(folder, "_rels", file + ".rels"))
        found = list(ElementTree.fromstring(listed)) if listed else []
        self.links = {link.get("Id"): link for link in found}
        assert len(self.links) == len(found), "a relationship's id is repeated"

    def find(self, path, within=None):
        return (self.root if within is None else within).find(path, SPACES)

    def all(self, path, within=None):
        return (self.root if within is None else within).findall(path, SPACES)

    def target(self, id):
        folder = posixpath.dirname("/" + self.name)
        return posixpath.normpath(posixpath.join(folder, self.links[id].get("Target")))[1:]

    def linked(self, kind):
        ids = [id for id, link in self.links.items() if link.get("Type").endswith("/" + kind)]
        return [Part(self.entries, self.target(id)) for id in ids]

    def loops(self):
        pictures = self.all(".//p:pic")
        return [Loop(self, each) for each in pictures if "/loop-" in Loop(self, each).media]


class Loop:
    """A picture shape, and what it plays."""

    def __init__(self, part, element):
        self.part, self.element = part, element
        self.identity = part.find(".//p:cNvPr", element).attrib
        self.video = part.find(".//a:videoFile", element)
        shown = part.find(".//a:blip", element).get(f"{{{OFFICE}}}embed")
        self.poster = part.target(shown) if shown else ""
        self.media = (
            self.poster if self.video is None else part.target(self.video.get(f"{{{OFFICE}}}link"))
        )
        self.kind = self.media.rpartition(".")[2]

    def transform(self):
        """Its box in pixels, and its turn and flips."""
        xfrm = self.part.find(".//a:xfrm", self.element)
        return (
            tuple(int(value) / PIXEL for each in xfrm for value in each.attrib.values()),
            xfrm.attrib,
        )

    def extract(self, name=None):
        name = name or self.media
        return write("extracted." + name.rpartition(".")[2], self.part.entries[name])

    def frames(self):
        return decode(self.extract())


class Deck:
    """Opening one checks it."""

    def __init__(self, path):
        self.entries = read_zip(path)
        (self.presentation,) = Part(self.entries, "").linked("officeDocument")
        ids = [each.get(f"{{{OFFICE}}}id") for each in self.presentation.all("p:sldIdLst/*")]
        self.slides = [Part(self.entries, self.presentation.target(id)) for id in ids]
        self.masters = self.presentation.linked("slideMaster")
        self.layouts = [
            layout for master in self.masters for layout in master.linked("slideLayout")
        ]
        self.check_package(path)
        for part in self.slides + self.layouts + self.masters:
            if part.loops():
                check_page(part)

    def loops(self):
        return [loop for part in self.slides + self.layouts + self.masters for loop in part.loops()]

    def check_package(self, path):
        types = list(ElementTree.fromstring(self.entries["[Content_Types].xml"]))
        keys = [(each.get("PartName") or each.get("Extension")).lower() for each in types]
        assert len(set(keys)) == len(keys)
        declared = dict(zip(keys, (each.get("ContentType") for each in types)))
        reached = set()
        for name in self.entries:
            if name.endswith(".rels"):
                part = Part(self.entries, name.replace("_rels/", "")[: -len(".rels")])
                inner = [id for id, link in part.links.items() if not link.get("TargetMode")]
                reached.update(map(part.target, inner))
        assert reached <= set(self.entries), "a relationship leads nowhere"
        for name in (name for name in self.entries if "/loop-" in name):
            extension = name.rpartition(".")[2]
            assert name in reached, "old media is left"
            assert declared.get("/" + name, declared[extension]) == TYPES[extension]
            with zipfile.ZipFile(path) as archive:
                assert archive.getinfo(name).compress_type == zipfile.ZIP_STORED
        assert {key[1:] for key in keys if "/loop-" in key} <= set(self.entries)


def check_page(part):
    for element in part.root.iter():
        for attribute, value in element.attrib.items():
            assert not attribute.startswith(f"{{{OFFICE}}}") or not value or value in part.links
    alternatives = set(part.all(".//mc:Fallback//p:cNvPr"))
    shapes = [each.get("id") for each in part.all(".//p:cNvPr") if each not in alternatives]
    for loop in part.loops():
        assert shapes.count(loop.identity["id"]) == 1
    trees = part.all(".//p:timing")
    assert len(part.all("p:timing")) + bool(part.all("mc:AlternateContent/*/p:timing")) <= 1
    order = "cSld clrMap clrMapOvr sldLayoutIdLst transition timing hf txStyles extLst".split()
    ranks = [order.index(name_of(child)) for child in part.root if name_of(child) in order]
    assert ranks == sorted(ranks)
    for tree in trees:
        nodes = [node.get("id") for node in part.all(".//p:cTn", tree)]
        assert len(set(nodes)) == len(nodes)
        assert {node.get("val") for node in part.all(".//p:tn", tree)} <= set(nodes)
        assert {each.get("spid") for each in part.all(".//*[@spid]", tree)} <= set(shapes)
        assert all(len(each) for each in tree.iter() if name_of(each).endswith("Lst"))
    for loop in part.loops():
        check_loop(part, loop, trees)


def check_loop(part, loop, trees):
    own = f"[@spid='{loop.identity['id']}']"
    assert not part.all(f".//p:bldP{own}") and not part.all(f".//p:spTgt{own}/*")
    plays = f".//p:cmd[@cmd='playFrom(0.0)']/p:cBhvr/p:tgtEl/p:spTgt{own}"
    videos = f"p:tnLst/p:par/p:cTn/p:childTnLst/p:video/p:cMediaNode/p:tgtEl/p:spTgt{own}"
    for tree in trees:
        assert len(part.all(plays, tree)) == len(part.all(videos, tree)) == (loop.kind == "mp4")
    if loop.kind != "mp4":
        return
    assert trees and part.entries[loop.poster].startswith(b"\x89PNG")
    extension = "p:nvPicPr/p:nvPr/p:extLst/p:ext[@uri='{DAA4B4D4-6D71-4841-9C94-3DE7FCFB9230}']"
    embedded = part.find(extension + "/p14:media", loop.element).get(f"{{{OFFICE}}}embed")
    assert part.target(embedded) == loop.media
    assert (
        part.links[embedded].get("Type")
        == "http://schemas.microsoft.com/office/2007/relationships/media"
    )
    assert part.links[loop.video.get(f"{{{OFFICE}}}link")].get("Type") == OFFICE + "/video"
    assert part.find(".//a:hlinkClick", loop.element) is not None


def starts_by_itself(loop):
    """In every tree it is in the first step of a first group that waits for no click."""
    part, found = loop.part, []
    for sequence in part.all(".//p:cTn[@nodeType='mainSeq']"):
        opening = part.find("p:childTnLst/p:par/p:cTn", sequence)
        begins = part.find(
            f"p:stCondLst/p:cond[@evt='onBegin']/p:tn[@val='{sequence.get('id')}']", opening
        )
        effects = part.all("p:childTnLst/p:par[1]/p:cTn/p:childTnLst/p:par/p:cTn", opening)
        own = [e for e in effects if part.all(f".//p:cmd//*[@spid='{loop.identity['id']}']", e)]
        found.append(
            begins is not None and [each.get("nodeType") for each in own] == ["withEffect"]
        )
    return bool(found) and all(found)


def media_node(loop):
    nodes = loop.part.all(".//p:video/p:cMediaNode")
    return next(n[0].attrib for n in nodes if n[1][0].get("spid") == loop.identity["id"])
