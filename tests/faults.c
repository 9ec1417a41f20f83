// For LD_PRELOAD. FX_DISK_BYTES is how much room the disk has for fxrender's temporary files, and
// FX_MISSING_ENCODER names an encoder that FFmpeg is to lack, and FX_STRANGE_OPTION is given to
// encoders beside their own options.
#include <dlfcn.h>
#include <errno.h>
#include <libavcodec/avcodec.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_temporary(int fd)
{
    char link[64], target[4096] = "";
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return readlink(link, target, sizeof target - 1) > 0 && strstr(target, "/.fxrender-");
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
ssize_t write(int fd, const void *bytes, size_t size)
{
    static atomic_long used;
    const char *room = getenv("FX_DISK_BYTES");
    if (room && is_temporary(fd) &&
        atomic_fetch_add(&used, (long)size) + (long)size > strtol(room, NULL, 10)) {
        errno = ENOSPC;
        return -1;
    }
    return syscall(SYS_write, fd, bytes, size);
}

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

const AVCodec *avcodec_find_encoder_by_name(const char *name)
{
    const char *missing = getenv("FX_MISSING_ENCODER");
    return missing && strcmp(missing, name) == 0 ? NULL : REAL(avcodec_find_encoder_by_name)(name);
}

int avcodec_open2(AVCodecContext *avctx, const AVCodec *codec, AVDictionary **options)
{
    if (options && getenv("FX_STRANGE_OPTION"))
        av_dict_set(options, getenv("FX_STRANGE_OPTION"), "1", 0);
    return REAL(avcodec_open2)(avctx, codec, options);
}
