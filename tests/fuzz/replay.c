// Feeds files to a fuzz target, without libFuzzer.
#include "target.h"

#include <glib.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        g_autofree char *bytes = NULL;
        size_t size;
        if (!g_file_get_contents(argv[i], &bytes, &size, NULL))
            return 1;
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
    }
    return 0;
}
