"""Each effect does what its description says, as measured in its frames."""

import numpy as np
import pytest
from support import decode, frames, fx, still

pytestmark = pytest.mark.unsanitized  # these are about shaders

SIDE = 240
CLEAR = ("--background", "transparent")
BARE_RADAR = ("radar", "--no-rings", "--no-cross-hairs", "--no-ticks", "--no-blips")

both_ways = pytest.mark.parametrize("way, sense", [("--no-reverse", 1), ("--reverse", -1)])


def alpha(*args, size=(SIDE, SIDE)):
    """The opacity of one frame, from 0 to 1."""
    return still(*args, *CLEAR, size=size)[..., 3] / 255


def alphas(*args, size=(SIDE, SIDE)):
    return frames(*args, *CLEAR, size=size)[..., 3] / 255


def heads(*args, size=(SIDE, SIDE)):
    """For each frame, how much of the accent colour each pixel shows."""
    colors = ("--color", "blue", "--accent", "red", "--background", "black")
    return frames(*args, *colors, size=size)[..., 0] / 255


def around(picture, radius):
    """A sample for each degree, clockwise from three o'clock. A radius of 1 touches the sides."""
    angles = np.radians(np.arange(360))
    half = len(picture) / 2
    rows, columns = (half + half * radius * f(angles) for f in (np.sin, np.cos))
    return picture[rows.astype(int), columns.astype(int)]


def outward(picture):
    """The samples from the centre to the right edge."""
    return picture[SIDE // 2, SIDE // 2 :]


def shift(before, after, limit):
    """By how many samples a pattern has moved forward, within `limit` either way."""
    moves = range(-limit, limit + 1)
    return min(moves, key=lambda move: np.square(np.roll(before, move) - after).sum())


def runs(lit):
    """How many runs of true values there are round a circle."""
    return int((lit & ~np.roll(lit, 1)).sum())


def centre_of(picture):
    rows, columns = np.indices(picture.shape) + 0.5
    return np.array([(picture * columns).sum(), (picture * rows).sum()]) / picture.sum()


def bounds(lit):
    """Left, top, width and height."""
    rows, columns = np.nonzero(lit)
    return columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1


@both_ways
def test_radar_beam_turns_from_three_oclock_once_in_four_seconds(way, sense):
    for second, picture in enumerate(heads(*BARE_RADAR, way, "--fps", 1)):
        x, y = centre_of(picture) - SIDE / 2
        off = np.degrees(np.arctan2(y, x)) - sense * 90 * second
        assert abs((off + 180) % 360 - 180) < 1


@both_ways
def test_radar_afterglow_fades_linearly_behind_the_beam(way, sense):
    ring = around(alpha(*BARE_RADAR, way), 0.5)
    tint = ring[180]
    glow = (ring - tint) / (1 - tint)
    behind = np.arange(6, 350)
    assert np.abs(glow[-sense * behind] - 0.8 * np.clip(1 - behind / 90, 0, 1)).max() < 0.02


def test_radar_blip_lights_as_the_beam_passes_and_then_fades():
    clip = heads("radar", "--count", 1, "--fps", 10)
    blip = clip - heads("radar", "--no-blips", "--fps", 10)
    x, y = centre_of(blip.sum(axis=0)) - SIDE / 2
    passed = int(np.ceil(np.degrees(np.arctan2(y, x)) % 360 / 9))
    light = np.roll(blip.max(axis=(1, 2)), -passed)
    assert light[:3].max() > 0.7
    assert light[3] > light[12] > light[24] > light[-2]
    assert light[-2] < 0.02


@pytest.mark.parametrize("time", [0, 1, 2.5])
def test_noise_radar_follows_its_formula(time):
    """With no noise the wave is a function of the radius alone."""
    flat = ("--roughness", 0, "--wave-number", 6, "--time", time, "--duration", 4)
    picture = still("noise-radar", *flat, *CLEAR, size=(600, 600))
    y, x = (np.indices((600, 600)) + 0.5 - 300) / (300 * 0.86)
    d, cycle = np.hypot(x, y), time / 4
    w = np.sin(6 * d + 2 * np.pi * cycle)
    s = 10 * ((cycle - np.arctan2(y, x) / (2 * np.pi)) % 1)
    away_from_edges = (d > 0.1) & (d < 0.97) & (s > 0.1) & (s < 9.9)
    in_band = away_from_edges & (np.abs(w % 0.65 - 0.025) < 0.01)
    off_band = away_from_edges & (np.abs(w % 0.65 - 0.35) < 0.28)

    opacity = picture[..., 3] / 255
    assert np.abs(opacity - np.clip(1 - s - w, 0, 1))[off_band].max() < 0.02
    assert np.abs(opacity - np.clip(w, 0, 1))[in_band].max() < 0.05
    assert (picture[in_band & (w > 0.6)][:, :3].min(axis=0) > 245).all()
    assert tuple(picture[off_band & (opacity == 1)][0]) == (0xFF, 0xC6, 0x1A, 255)


def test_noise_radar_has_about_ten_cells_of_noise_across():
    def crossings(cells):
        picture = alpha("noise-radar", "--cells", cells, "--color", "#0000", size=(600, 600))
        return np.mean([runs(row > 0.1) for row in picture[260:340:8]])

    assert 6 < crossings(10) < 20
    assert crossings(3) < crossings(10) / 2


def test_blink_is_a_cosine_at_one_hertz():
    centre = alphas("blink", "--fps", 10, size=(40, 40))[:, 20, 20]
    assert np.abs(centre - (0.5 + 0.5 * np.cos(2 * np.pi * np.arange(40) / 10))).max() < 0.01


@both_ways
def test_ripple_follows_its_formula_and_fades_toward_the_rim(way, sense):
    clip = np.array([outward(each) for each in alphas("ripple", way, "--fps", 20, "--duration", 1)])
    fade = clip.max(axis=0)
    d = np.hypot(np.arange(SIDE // 2) + 0.5, 0.5) / (SIDE / 2 * 0.98)
    rings = np.exp(-3 * np.sin(np.pi * (5 * d - sense * np.arange(20)[:, None] / 20)) ** 2)
    assert np.abs(clip - rings * fade).max() < 0.04
    assert fade[5] > 0.9 > fade[50] > fade[90] > fade[-1] == 0


def ring_radii(clip, beyond):
    return np.array([beyond + outward(each)[beyond:].argmax() for each in clip])


@both_ways
@pytest.mark.parametrize("effect", ["ping", "alert"])
def test_the_ring_grows_and_starts_again_after_two_seconds(effect, way, sense):
    clip = alphas(effect, way, "--fps", 10)
    assert (sense * np.diff(ring_radii(clip[:4], beyond=36)) > 2).all()
    assert np.array_equal(clip[0], clip[20]) and not np.array_equal(clip[0], clip[10])


def test_ping_has_a_crisp_edge_and_a_glow_inside_it():
    line = outward(alpha("ping", "--width", 1.5))
    edge = 25 + line[25:].argmax()
    fifth = round(0.2 * 0.95 * SIDE / 2)
    assert line[edge] > 0.85 and line[edge + 2 :].max() == 0
    assert line[edge - 3] > line[edge - fifth // 2] > 0.1
    assert line[edge - fifth - 1] == 0


def test_ping_can_have_several_rings_in_flight():
    assert runs(outward(alpha("ping", "--count", 3, "--trail", 0.05))[22:] > 0.05) == 3


def test_alert_is_a_red_dot_that_blinks_each_second():
    centre = frames("alert", *CLEAR, "--fps", 2, size=(SIDE, SIDE))[:, SIDE // 2, SIDE // 2]
    assert centre[0, 0] > 240 and centre[0, 1:3].max() < 90
    assert (centre[::2, 3] == 255).all() and (centre[1::2, 3] < 60).all()


@both_ways
def test_dash_line_marches_two_dashes_a_second_toward_its_arrowhead(way, sense):
    line = ("dash-line", way, "--from", "20,60", "--to", "460,60", "--width", 3)
    clip = alphas(*line, "--fps", 8, "--duration", 1, size=(480, 120))
    middle = clip[:, 60, 110:370]
    assert sense * shift(middle[0], middle[1], 20) > 8
    assert np.array_equal(clip[0], clip[4]) and not np.array_equal(clip[0], clip[2])
    assert abs((middle > 0.6).mean() - 0.5) < 0.04
    left, _, width, _ = bounds(clip[0, :52] > 0.5)
    assert sense * (left + width / 2 - 240) > 170


def border_of(picture, inset):
    """The samples round a rectangle, clockwise from its top left corner."""
    inner = picture[inset:-inset, inset:-inset] if inset else picture
    return np.concatenate([inner[0, :-1], inner[:-1, -1], inner[-1, :0:-1], inner[:0:-1, 0]])


@both_ways
@pytest.mark.parametrize("size", [(300, 80), (131, 131), (57, 290)])
def test_dash_rect_marches_counter_clockwise_in_whole_unbroken_dashes(size, way, sense):
    whole = ("--box", "0,0,100%,100%", "--radius", 0, "--width", 3.5)
    clip = alphas("dash-rect", way, *whole, "--fps", 16, "--duration", 0.5, size=size)
    borders = np.array([border_of(each, 2) for each in clip])
    for side in np.array_split(borders, 4, axis=1):
        assert sense * shift(side[0], side[1], 8) < 0
    assert len({runs(border > 0.6) for border in borders}) == 1

    # A dash cut short, or two run together, would stand out from the others.
    lit = np.roll(borders[0] > 0.6, -borders[0].argmin())
    edges = np.flatnonzero(np.diff(lit, append=False))
    lengths = edges[1::2] - edges[::2]
    assert np.ptp(lengths) <= 0.3 * np.median(lengths)


@pytest.mark.parametrize("effect", ["dash-rect", "scan-line"])
def test_a_box_on_a_large_frame_is_marked_exactly_and_clearly(effect):
    marked = (effect, "--box", "410,220,300,80", "--duration", 1, "--fps", 3)
    clip = alphas(*marked, size=(1280, 720))
    assert bounds(clip.max(axis=0) > 0) == (410, 220, 300, 80)
    assert (clip[0] > 0.9).sum() > 500


@both_ways
def test_dash_ring_turns_a_quarter_in_a_cycle_with_bright_and_dim_sectors(way, sense):
    clip = alphas("dash-ring", way, "--gap", 0, "--period", 1, "--duration", 1, "--fps", 6)
    first, second = (around(each, 0.78) for each in clip[:2])
    assert shift(first, second, 40) == pytest.approx(sense * 15, abs=1)
    sectors = first.reshape(8, 45)[:, 2:-2]
    assert np.abs(sectors - np.array([1, 0.2] * 4)[:, None]).max() < 0.01


def test_dash_ring_gaps_have_the_angle_given():
    ring = around(alpha("dash-ring", "--count", 1, "--gap", 9, "--dim", 1), 0.78)
    assert runs(ring < 0.5) == 8
    assert abs((1 - ring).sum() - 8 * 9) < 3


def test_brackets_rest_on_the_corners_of_their_box_and_draw_back():
    clip = alphas("brackets", "--box", "60,80,120,80", "--width", 2, "--fps", 3, "--duration", 2)
    assert bounds(clip[0] > 0.55) == (60, 80, 120, 80)
    assert clip[0, 80:84, 120].max() < 0.4
    assert bounds(clip[4] > 0.45)[2] > 130


@both_ways
def test_border_light_goes_clockwise_round_its_box(way, sense):
    clip = heads("border-light", way, "--count", 1, "--box", "40,40,160,160", "--fps", 3)
    y, x = np.transpose([np.unravel_index(each.argmax(), each.shape) for each in clip]) - SIDE / 2
    assert np.abs(np.maximum(np.abs(x), np.abs(y)) - 80).max() < 4
    assert (sense * np.diff(np.unwrap(np.arctan2(y, x))) > 0.3).all()


def test_spotlight_dims_all_but_its_box():
    picture = alpha("spotlight", "--box", "60,80,120,80", "--dim", 0.5)
    assert bounds(picture == 0) == (60, 80, 120, 80)
    assert abs(picture[0, 0] - 0.5) < 0.01 and abs(picture[-1, -1] - 0.5) < 0.01
    confined = alpha("spotlight", "--box", "60,80,120,80", "--confine")
    assert bounds(confined > 0) == (60, 80, 120, 80)


@both_ways
def test_chevrons_point_the_way_that_they_flow(way, sense):
    clip = alphas("chevrons", way, "--fps", 5) > 0.2
    tips, arms = clip[0, SIDE // 2], clip[0, SIDE // 2 - 10]
    assert sense * shift(arms * 1.0, tips * 1.0, 11) > 4
    assert sense * shift(tips * 1.0, clip[1, SIDE // 2] * 1.0, 11) > 4


@pytest.mark.parametrize("toward, axis", [("bottom", 1), ("right", 0)])
def test_scan_line_moves_toward_a_side_with_its_glow_behind(toward, axis):
    first, second = map(centre_of, heads("scan-line", "--toward", toward, "--fps", 5)[:2])
    assert second[axis] - first[axis] > 15 and abs(second[1 - axis] - first[1 - axis]) < 1
    across = alpha("scan-line", "--toward", toward).mean(axis=axis)
    assert across[int(first[axis]) - 15] > 4 * across[int(first[axis]) + 15]


@both_ways
def test_fly_line_arches_upward_between_its_points(way, sense):
    arc = ("fly-line", way, "--from", "20,200", "--to", "220,200", "--bend", 90, "--width", 2)
    y, x = np.transpose(
        [np.unravel_index(each.argmax(), each.shape) for each in heads(*arc, "--fps", 10)[:3]]
    )
    assert np.abs(np.hypot(x - 120, y - 200) - 100).max() < 4
    assert (y < 200).all() and (sense * np.diff(x) > 3).all()


@both_ways
def test_flow_follows_its_points_in_order(way, sense):
    path = ("flow", way, "--points", "20,20;220,20;220,220", "--count", 1, "--width", 2)
    clip = heads(*path, "--fps", 10, "--duration", 1)
    y, x = np.transpose([np.unravel_index(each.argmax(), each.shape) for each in clip])
    assert (np.minimum(np.abs(y - 20), np.abs(x - 220)) < 7).all()
    assert np.median(sense * np.diff(x + y)) == pytest.approx(40, abs=4)


@both_ways
def test_spinner_turns_clockwise_and_changes_length(way, sense):
    x, y = np.transpose([centre_of(each) for each in heads("spinner", way, "--fps", 8)]) - SIDE / 2
    assert (sense * np.diff(np.unwrap(np.arctan2(y, x))) > 0).all()
    lit = [(around(each, 0.66) > 0.5).sum() for each in alphas("spinner", way, "--fps", 1)]
    assert lit[0] > 2 * lit[1]


@pytest.mark.parametrize("value", [10, 50, 93])
def test_measures_show_their_value(value):
    shown = ("--value", value, "--no-readout", "--fps", 1, "--duration", 1)
    x, y = centre_of(heads("gauge", *shown)[0] > 0.9) - SIDE / 2
    assert (np.degrees(np.arctan2(y, x)) - 135) % 360 == pytest.approx(2.7 * value, abs=1)

    bar = alphas("progress", *shown, size=(800, 120))[0, 60]
    assert (bar > 0.42).sum() / (bar > 0.1).sum() == pytest.approx(value / 100, abs=0.015)

    water = alphas("water-level", *shown, "--height", 0)[0, 27:213, SIDE // 2]
    assert (water > 0.35).mean() == pytest.approx(value / 100, abs=0.015)


def enclosed(ink):
    """How many closed loops a drawing has, from its Euler number and its count of pieces."""
    ink = np.pad(ink, 1)
    corners = ink[:-1, :-1] * 1 + ink[1:, :-1] + ink[:-1, 1:] + ink[1:, 1:]
    return 1 - ((corners == 1).sum() - (corners == 3).sum()) // 4


def test_the_readout_has_ten_numerals_in_their_places():
    def readout(value):
        picture = alpha("gauge", "--value", value, "--no-ticks", size=(400, 400))
        return picture[155:245, 108:292] > 0.5

    numerals = [readout(value)[:, 25:100] for value in range(10)]
    assert [enclosed(each) for each in numerals] == [1, 0, 0, 0, 1, 0, 1, 0, 2, 1]
    assert len({each.tobytes() for each in numerals}) == 10
    assert [enclosed(readout(86)[:, left : left + 62]) for left in (2, 64)] == [2, 1]
    assert not np.array_equal(readout(85.6), readout(86))


def test_equalizer_bars_stand_on_the_floor_and_move_apart():
    clip = alphas("equalizer", "--count", 6, "--box", "0,0,100%,100%", "--fps", 4)[:, :, 20::40]
    assert (clip[:, -5] > 0.3).all()
    heights = (clip > 0.3).sum(axis=1)
    changes = np.diff(heights, axis=0)
    assert (np.ptp(heights, axis=0) > 10).all()
    assert ((changes > 0).any(axis=1) & (changes < 0).any(axis=1)).any()


@both_ways
def test_heartbeat_draws_its_beats_from_left_to_right(way, sense):
    trace = ("heartbeat", way, "--count", 3, "--fps", 4, "--width", 2)
    x = [each.max(axis=0).argmax() for each in heads(*trace, size=(480, 160))[6:12]]
    assert (sense * np.diff(x) > 10).all()
    assert runs(alphas(*trace, size=(480, 160)).max(axis=0)[45] > 0.5) in (3, 6)


@both_ways
def test_reticle_rings_turn_against_each_other(way, sense):
    clip = alphas("reticle", way, "--fps", 2)
    blades, sight = (shift(around(clip[0], r), around(clip[1], r), 30) for r in (0.78, 0.4))
    assert sense * blades == pytest.approx(-15, abs=1)
    assert sense * sight == pytest.approx(11, abs=2)


@both_ways
def test_perspective_grid_glides_toward_the_viewer(way, sense):
    clip = alphas("perspective-grid", way, "--horizon", 20, "--count", 2, "--fps", 4)
    assert sense * shift(clip[0, 130:].mean(axis=1), clip[1, 130:].mean(axis=1), 12) > 2


@pytest.mark.parametrize("effect", ["contours", "dot-grid", "hex-grid", "network"])
def test_backgrounds_are_calm_and_leave_room_for_text(effect):
    clip = alphas(effect, "--duration", 4, size=(320, 180))
    assert clip[:, 60:120, 100:220].mean() < 0.7 * clip.mean()
    assert clip[:, 60:120, 100:220].max() < 0.55
    assert np.abs(np.diff(clip, axis=0)).mean() < 0.004


def test_network_links_are_whole():
    """A pixel looks only at its own particle's links. One that was missed would end in mid-air."""
    solid = ("--density", 1, "--clearing", 0, "--count", 4, "--width", 2)
    for picture in alphas("network", *solid, "--fps", 1, size=(480, 480)):
        lit = picture > 0.1
        near = sum(np.roll(lit, (i, j), (0, 1)) * 1 for i in range(-5, 6) for j in range(-5, 6))
        strong = (picture > 0.3)[8:-8, 8:-8]
        # Even a thin line that runs right through the 11 by 11 window fills this much of it.
        assert near[8:-8, 8:-8][strong].min() >= 18


def test_gradient_has_no_bands_in_the_encoded_file():
    """A band is a run of one colour that ends in a step, where the true picture is smooth."""
    sized = ("gradient", "--size", "640x360", "--duration", 2)
    fx(*sized, "out.mp4")
    smooth = frames(*sized[:1], *sized[3:], "--grain", 0, size=(640, 360))[::12, ..., :3]
    error = (decode("out.mp4")[::12, ..., :3] - smooth) @ np.array([0.2126, 0.7152, 0.0722])
    for axis in 1, 2:
        assert np.percentile(np.abs(np.diff(error, axis=axis)), 99) < 2.5
    assert error.std() < 1.2
