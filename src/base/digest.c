#include "base/digest.h"

#include <string.h>
#include <xxhash.h>

FxDigest *fx_digest_create(void)
{
    XXH3_state_t *state = XXH3_createState();
    XXH3_64bits_reset(state);
    return state;
}

void fx_digest_destroy(FxDigest *digest)
{
    XXH3_freeState(digest);
}

void fx_digest_add(FxDigest *digest, const void *bytes, size_t size)
{
    for (const char *at = bytes, *end = size ? at + size : at; at < end;) {
        const char *stop = memchr(at, '\r', end - at);
        XXH3_64bits_update(digest, at, (stop ? stop : end) - at);
        at = stop ? stop + 1 : end;
    }
}

uint64_t fx_digest_value(const FxDigest *digest)
{
    return XXH3_64bits_digest(digest);
}

static uint64_t digest_of(const void *bytes, size_t size)
{
    g_autoptr(FxDigest) digest = fx_digest_create();
    fx_digest_add(digest, bytes, size);
    return fx_digest_value(digest);
}

uint64_t fx_digest_of_text(const char *text)
{
    return digest_of(text, strlen(text));
}

uint64_t fx_digest_of_file(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? digest_of(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : 0;
}
