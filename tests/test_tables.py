"""Tables as people save them, cities by name, and `each`."""

from pathlib import Path

import numpy as np
import pytest
from support import decode, fx, fx_json, refused, still, write

CLEAN = "name,lat,lon,staff\nParis,48.85,2.35,1200\nSão Paulo,-23.55,-46.63,37.5\n"
PLOT = ("map", "--data", "t.csv", "--size-by", "staff")


def places(*args):
    return fx_json("info", *args)["places"]


def centre(box):
    return np.array([box[0] + box[2] / 2, box[1] + box[3] / 2])


SAVED_FORMS = [
    "\ufeff" + CLEAN.replace("\n", "\r\n"),
    CLEAN.replace("\n", "\r").rstrip(),
    CLEAN.replace(",", "\t"),
    CLEAN.replace(",", ";"),
    "sep=;\n" + CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    CLEAN.replace(",", "\t").replace(".", ",").replace("1200", "1\u202f200"),
    CLEAN.replace("1200", '"1,200"').replace("Paris", ' "Paris" '),
    '"name","lat","lon","staff"\n"Paris","48,85","2,35","1.200"\n'
    '"São\nPaulo","-23,55","-46,63","37,5"',
    '"Offices" by city, name and size,,,\nAs of May\n\n' + CLEAN + ",,,\n\n",
    "".join(f",{line.replace(',', ',,')},,\n,,\n" for line in CLEAN.splitlines()),
    CLEAN.replace("name,lat,lon,staff", " NAME , Latitude (°) ,LNG,Staff"),
    CLEAN.replace("lat,lon", "lat_deg,Longitude°").replace("48.85", "４８．８５"),
    CLEAN.replace("name,lat,lon", "Shop Name,siteLatitude,centroid_lon"),
    "staff,long,notes,label,lat\n1.2e3,2.35 E,x,Paris,48.85 N\n37.5,46.63° W,,São Paulo,S 23.55\n",
    "name,lat,lon,staff\nParis,48°51'N,2°21′00″E,1200\nSão Paulo,−23.55,46°37'48\"W,37.5\n",
]


def test_saved_forms_give_the_same_frames():
    write("t.csv", CLEAN)
    jobs = [
        {"output": f"{i}.png", "data": write(f"{i}.csv", text)}
        for i, text in enumerate([CLEAN, *SAVED_FORMS])
    ]
    defaults = {"source": "map", "size-by": "staff", "size": "480x270"}
    fx("batch", write("all.yaml", str({"defaults": defaults, "jobs": jobs})))
    clean = still(*PLOT, size=(480, 270))
    for job, text in zip(jobs, [CLEAN, *SAVED_FORMS]):
        assert np.array_equal(decode(job["output"])[0], clean), text
    write("t.csv", CLEAN.replace("37.5", "375"))
    assert not np.array_equal(still(*PLOT, size=(480, 270)), clean)


def test_a_title_and_loosely_named_coordinates_are_mentioned():
    write("t.csv", "Our offices\nx_lat,x_lon\n1,2\n")
    summary = fx("map", "--data", "t.csv", "--size", "64x36", "out.png").stderr
    assert "the header is on line 2" in summary and "'x_lat' and 'x_lon' are taken" in summary


def test_the_legend_does_not_depend_on_the_header():
    def picture(header):
        write("t.csv", f"name,{header}\nOslo,Shop\n")
        return still("map", "--data", "t.csv", "--color-by", "Kind", size=(320, 180))

    assert np.array_equal(picture("Kind"), picture("KIND"))


@pytest.mark.parametrize(
    "text, line, cause",
    [
        (CLEAN.replace("48.85", "127"), 2, "latitude of 127"),
        (CLEAN.replace("-46.63", "181 W"), 3, "longitude"),
        (CLEAN.replace("48.85", "48.85 E"), 2, "not a latitude"),
        (CLEAN.replace("-23.55", "-23.55 S"), 3, "not a latitude"),
        (CLEAN.replace("48.85", "48°61'"), 2, "not a latitude"),
        (CLEAN.replace("48.85", "nan"), 2, "not a latitude"),
        (CLEAN.replace("2.35", ""), 2, "'lon' is empty"),
        (CLEAN + "Depot,,,4\n", 4, "coordinates are empty"),
        (CLEAN + "\n\nOslo,,,\n", 6, "'staff' is empty"),
        (CLEAN.replace("1200", "1,200"), 2, "5 cells"),
        (CLEAN.replace("1200", '"12,00,0"'), 2, "not a number"),
        (CLEAN.replace("1200", "n/a"), 2, "not a number"),
        (CLEAN.replace("1200", "-4"), 2, "below zero"),
        (CLEAN.replace("1200", "1.2k"), 3, "unit"),
        (CLEAN.replace("São", '"São'), 3, "never closed"),
        (CLEAN.replace("lon", "x"), 1, "no column 'lon'"),
        (CLEAN.replace("staff", "people"), 1, "no column 'staff'"),
        (CLEAN.replace("staff", "staff,Lat"), 1, "both 'lat'"),
        (CLEAN.replace("Paris", "x" * 201), 2, "200 characters"),
        ("London,4\nParis,5\n", 1, "no column 'name'"),
        ("from,staff\nLondon,4\n", 1, "no column 'to'"),
        ("name;staff\nOslo;1,200\nRome;40\n", 2, "thousands or decimals"),
        ("name,staff,color\nOslo,1,#12\n", 2, "not a colour"),
        ('name,staff,notes\nOslo,1,"two\nlines"\nLondn,2\n', 4, "did you mean 'London'"),
        ("name,staff\nBirmingham,2\n", 2, "Alabama"),
        ("name,staff\nCórdoba,2\n", 2, "Argentina"),
        ("name,staff\nLondn,1\nOslo,2\nAtlantis,3\n", 2, "too: 'Atlantis' (line 4)"),
        ("name,country,staff\nParis,Peru,2\n", 2, "France"),
        ("name,state,staff\nBoston,TX,2\n", 2, "Massachusetts"),
        (CLEAN + "Total,25.3,-44.28,1237.5\n", 4, "looks like a total"),
        (CLEAN.replace("Paris", "\x1b[32mParis"), 2, "U+001B"),
        ("name,staff\n", 1, "no rows"),
        ("", 1, "no rows"),
        (CLEAN.encode("latin-1"), 3, "not UTF-8"),
        (CLEAN.encode("utf-16"), 1, "UTF-16"),
        (b"PK\3\4\x14\0\0\0", 1, "workbook"),
        ("name,staff\n" + "Oslo,1\n" * 10001, 10002, "limit of 10000 rows"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else None,
)
def test_a_fault_has_its_file_line_and_cause(text, line, cause):
    write("t.csv", text)
    message = refused(*PLOT, "out.png")
    assert f"t.csv:{line}: " in message and cause in message, message


def test_cities_are_found_whatever_their_spelling():
    known = {
        "SAO PAULO,": (-23.56, -46.63),
        "zürich,": (47.38, 8.55),
        "München,": (48.13, 11.57),
        "Łódź,": (51.78, 19.45),
        "Saint Louis,US": (38.64, -90.24),
        "Washington DC,": (38.9, -77.01),
        "London,": (51.5, -0.12),
        "Vancouver,": (49.28, -123.12),
        "Newcastle upon Tyne,": (55, -1.6),
        "London,Canada": (42.97, -81.25),
        "Birmingham,uk": (52.48, -1.92),
        '"Portland, ME",': (43.67, -70.25),
        "San Jose (Costa Rica),": (9.94, -84.09),
    }
    write("names.csv", "city,country\n" + "\n".join(known))
    write("numbers.csv", "lat,lon\n" + "\n".join("%g,%g" % site for site in known.values()))
    found, wanted = (places("map", "--data", f"{name}.csv") for name in ("names", "numbers"))
    assert len(found) == len(known)
    for a, b in zip(found, wanted):
        assert np.abs(centre(a["box"]) - centre(b["box"])).max() < 0.5, a["name"]
    summary = fx("map", "--data", "names.csv", "--size", "64x36", "out.png").stderr
    assert "the largest is taken: London (United Kingdom), Vancouver (Canada)\n" in summary


def test_a_comma_in_a_table_of_one_column_is_part_of_the_name():
    write("t.csv", "city\nParis, France\nWashington, D.C.\n")
    names = [place["name"] for place in places("map", "--data", "t.csv")]
    assert names == ["Paris, France", "Washington, D.C."]


EACH = """size: 480x270
layers:
  - {effect: map}
  - {effect: alert, id: site, each: sites.csv, at: "map@{lat},{lon}", color: "{status}",
     label: "{name}"}
"""


def test_each_is_the_same_as_writing_the_layers_out():
    write("sub/sites.csv", "Name;Lat;Lon;Status\nParis;48,85 N;2,35;lime\nLima;-12,05;77,05 W;\n")
    by_hand = EACH.split("  - {effect: alert")[0] + (
        '  - {effect: alert, at: "map@48.85,2.35", color: lime, label: Paris}\n'
        '  - {effect: alert, at: "map@-12.05,-77.05", label: Lima}\n'
    )
    write("sub/each.yaml", EACH)
    assert np.array_equal(
        still("sub/each.yaml", size=None), still(write("a.yaml", by_hand), size=None)
    )
    hidden = still("sub/each.yaml", "--set", "site.opacity=0", size=None)
    assert np.array_equal(hidden, still("map", size=(480, 270)))


def test_each_gives_a_status_its_colour():
    write("sites.csv", "name,lat,lon,status\n,50,-100,ok\n,0,20,DOWN\n")
    picture = still(write("each.yaml", EACH), size=None)
    green, red = picture[..., 1] - picture[..., 0] > 150, picture[..., 0] - picture[..., 1] > 150
    assert green[:, :200].any() and red[:, 200:].any() and not red[:, :200].any()


def test_a_cell_is_only_ever_a_value():
    words = "<b>x</b>, opacity: 0} {lat} &amp;"
    write("sites.csv", f'name,lat\n"{words}",1\n')
    scene = write("a.yaml", 'layers: [{text: "{{{name}}}", each: sites.csv}]')
    assert [layer["subject"] for layer in fx_json("info", scene)["layers"]] == ["{" + words + "}"]
    write("sites.csv", "name,lat\nx,0..1\n")
    scene = write("a.yaml", 'layers: [{text: "{name}", opacity: "{lat}", each: sites.csv}]')
    assert "sites.csv:2: '0..1' is not one value" in refused(scene, "out.png")


@pytest.mark.parametrize(
    "rows, cause",
    [
        ("a,1,2,red\nb,127,2,red\n", "sites.csv:3, for each.yaml:4: at: a latitude of 127"),
        ("a,1,,red\n", "sites.csv:2: the cell under 'lon' is empty"),
        ("a,1,2,red\n" * 256, "limit of 256 layers"),
    ],
    ids=["latitude", "empty", "limit"],
)
def test_each_names_the_row_at_fault(rows, cause):
    write("sites.csv", "name,lat,lon,status\n" + rows)
    assert cause in refused(write("each.yaml", EACH), "out.png")


@pytest.mark.parametrize("source", [PLOT, ("each.yaml",)], ids=["data", "each"])
def test_verify_names_an_edited_table(source):
    write("t.csv", CLEAN)
    write("each.yaml", EACH.replace("sites.csv", "t.csv").replace('color: "{status}",', ""))
    fx(*source, "--size", "160x90", "--fps", 1, Path(write("out/keep", "")).with_name("a.fxhash"))
    fx("verify", "out/a.fxhash")
    write("t.csv", CLEAN.replace("48.85", "8.85"))
    done = fx("verify", "out/a.fxhash", status=3)
    assert "t.csv" in done.stdout.decode() + done.stderr
