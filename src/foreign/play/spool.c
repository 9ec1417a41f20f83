#include "foreign/play/spool.h"

#include <errno.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

struct FxSpool {
    FILE *file;
    FxFrame *frame;
    int count;
};

static bool fail(const char *reason, GError **error)
{
    return fx_fail(error,
                   "--loop bounce cannot keep the frames of a shader with feedback in '%s': %s; "
                   "set TMPDIR to another folder",
                   g_get_tmp_dir(), reason);
}

static bool open_file(FxSpool *spool, int capacity, GError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "fxrender-XXXXXX", NULL);
    int fd = g_mkstemp(path);
    if (fd < 0)
        return fail(g_strerror(errno), error);
    unlink(path);
    spool->file = fdopen(fd, "w+");
    if (!spool->file) {
        close(fd);
        return fail("out of memory", error);
    }
    struct statvfs disk;
    guint64 bytes = (guint64)capacity * fx_frame_bytes(spool->frame);
    g_autofree char *reason = g_strdup_printf("they need %.0f MB", (double)bytes / 1e6);
    return fstatvfs(fd, &disk) != 0 || bytes <= (guint64)disk.f_bavail * disk.f_frsize ||
           fail(reason, error);
}

FxSpool *fx_spool_create(FxSize size, int capacity, GError **error)
{
    FxSpool *spool = g_new0(FxSpool, 1);
    spool->frame = fx_frame_create(size);
    if (!open_file(spool, capacity, error))
        g_clear_pointer(&spool, fx_spool_destroy);
    return spool;
}

void fx_spool_destroy(FxSpool *spool)
{
    if (!spool)
        return;
    if (spool->file)
        (void)fclose(spool->file);
    fx_frame_destroy(spool->frame);
    g_free(spool);
}

int fx_spool_count(const FxSpool *spool)
{
    return spool->count;
}

static bool seek(const FxSpool *spool, int index)
{
    return fseeko(spool->file, (off_t)(index * fx_frame_bytes(spool->frame)), SEEK_SET) == 0;
}

bool fx_spool_append(FxSpool *spool, GError **error)
{
    const FxFrame *frame = spool->frame;
    glReadPixels(0, 0, frame->size.width, frame->size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 frame->pixels);
    return (seek(spool, spool->count++) &&
            fwrite(frame->pixels, fx_frame_bytes(frame), 1, spool->file) == 1) ||
           fail(g_strerror(errno), error);
}

bool fx_spool_load(FxSpool *spool, int index, const FxSurface *into, GError **error)
{
    const FxFrame *frame = spool->frame;
    if (!seek(spool, index) || fread(frame->pixels, fx_frame_bytes(frame), 1, spool->file) != 1)
        return fail(g_strerror(errno), error);
    glBindTexture(GL_TEXTURE_2D, into->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, frame->size.width, frame->size.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, frame->pixels);
    return true;
}
