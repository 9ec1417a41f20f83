#include "deck/zip_io.h"

#include <errno.h>
#include <unistd.h>

static zip_int64_t check(FxZipIo *io, int64_t result, int fault)
{
    if (result < 0)
        zip_error_set(&io->error, fault, errno);
    return result;
}

static zip_int64_t read_bytes(FxZipIo *io, void *data, zip_uint64_t size)
{
    ssize_t got = TEMP_FAILURE_RETRY(pread(io->fd, data, size, io->position));
    io->position += MAX(got, 0);
    return check(io, got, ZIP_ER_READ);
}

static zip_int64_t seek_to_read(FxZipIo *io, void *data, zip_uint64_t size)
{
    int64_t offset = zip_source_seek_compute_offset(io->position, io->size, data, size, &io->error);
    io->position = offset < 0 ? io->position : offset;
    return MIN(offset, 0);
}

static zip_int64_t write_bytes(FxZipIo *io, const void *data, zip_uint64_t size)
{
    bool written = !io->write_error && fx_sink_write(io->sink, data, size, &io->write_error);
    return check(io, written ? (int64_t)size : -1, ZIP_ER_WRITE);
}

static zip_int64_t seek_to_write(FxZipIo *io, const zip_source_args_seek_t *seek)
{
    return check(io, MIN(fx_sink_seek(io->sink, seek->offset, seek->whence), 0), ZIP_ER_SEEK);
}

static zip_int64_t describe(const FxZipIo *io, zip_stat_t *status)
{
    zip_stat_init(status);
    status->size = io->size;
    status->valid = ZIP_STAT_SIZE;
    return sizeof *status;
}

static zip_int64_t obey(void *io_data, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
    FxZipIo *io = io_data;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
        return describe(io, data);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&io->error, data, size);
    case ZIP_SOURCE_READ:
        return read_bytes(io, data, size);
    case ZIP_SOURCE_SEEK:
        return seek_to_read(io, data, size);
    case ZIP_SOURCE_TELL:
        return io->position;
    case ZIP_SOURCE_WRITE:
        return write_bytes(io, data, size);
    case ZIP_SOURCE_SEEK_WRITE:
        return seek_to_write(io, data);
    case ZIP_SOURCE_TELL_WRITE:
        return check(io, fx_sink_seek(io->sink, 0, SEEK_CUR), ZIP_ER_TELL);
    default: // opening, closing and committing are the owner's
        return 0;
    }
}

zip_source_t *fx_zip_io_source(FxZipIo *io)
{
    return zip_source_function_create(obey, io, NULL);
}
