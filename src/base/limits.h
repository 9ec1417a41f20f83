// The limits that the manual states. Input past one is refused before any work is done.
#pragma once

enum {
    FX_MAX_SIDE = 8192,
    FX_MAX_FRAMES = 216000,
    FX_MAX_FPS = 1000,
    FX_MAX_SECONDS = 1000000,
    FX_MAX_LENGTH = 100000, // in pixels or percent, either way
    FX_MAX_LAYERS = 256,
    FX_MAX_STEPS = 256,
    FX_MAX_STEP_CHANGES = 8192, // one for each layer in each step that changes it
    FX_MAX_ZOOM = 64,
    FX_MAX_SHEET_CELLS = 256,
    FX_MAX_JOBS = 10000,
    FX_MAX_SOURCE_BYTES = 1 << 20, // a preset, batch file or shader
    FX_MAX_DEPTH = 32,             // of nesting, or of includes
    FX_MAX_IMAGE_PIXELS = 100000000,
    FX_MAX_IMAGE_BYTES = 1 << 30,
    FX_MAX_DRAWING_BYTES = 128 << 20,  // of an SVG once unpacked, with the files that it shows
    FX_MAX_DRAWING_ELEMENTS = 500000,  // counting each copy that a reference makes
    FX_MAX_DRAWING_PIXELS = 200000000, // of its different images, which librsvg keeps decoded
    FX_MAX_DRAWING_SIDE = 1000000,
    FX_MAX_DRAWING_TEXT = 4 << 20, // bytes in all
    FX_MAX_LABEL_TEXT = 64 << 10,  // in one text or label, where each element counts as 16
    FX_MAX_DRAWING_DEPTH = 256,
    FX_MAX_DRAWING_FONTS = 256,
    FX_MAX_FONT_BYTES = 64 << 20,
    FX_MAX_FONT_FILES = 256, // different ones in one run
    FX_MAX_EDGES = 5000,     // of a diagram
    FX_MAX_DIAGRAM_TEXTS = 20000,
    FX_MAX_DATA_BYTES = 20 << 20, // a table, or GeoJSON
    FX_MAX_ROWS = 10000,
    FX_MAX_TANGLE = 5000,    // the length of GeoJSON's lines, over the distance across it
    FX_MAX_PLOTTED = 200000, // marks and routes, in each layer and each step that changes it
    FX_MAX_COLUMNS = 1024,
    FX_MAX_NAME = 200, // characters, of a row that is plotted
    FX_MAX_DECK_ENTRIES = 50000,
    FX_MAX_DECK_GIB = 4,      // unpacked
    FX_MAX_DECK_GROWTH = 100, // when it is unpacked, if it is then larger than its XML may be
    FX_MAX_DECK_XML_BYTES = 256 << 20, // in all
    FX_MAX_DECK_PART_BYTES = 32 << 20, // of a part that is read
    FX_MAX_MARKS = 1000,
    FX_MAX_POINTS = 16,         // in a list of points that is typed as numbers
    FX_MAX_TRACED_POINTS = 160, // of a path that follows edges, which is simplified to fit
};
