// Lets libzip read from one file and write to a sink, where it would replace the file by itself.
#pragma once

#include "output/sink.h"

#include <zip.h>

typedef struct {
    int fd; // or -1, with no size
    int64_t size, position;
    FxSink *sink;        // needed only while the archive is being closed
    GError *write_error; // the sink's, which the owner frees
    zip_error_t error;
} FxZipIo;

// `io` must outlive the source.
zip_source_t *fx_zip_io_source(FxZipIo *io);
