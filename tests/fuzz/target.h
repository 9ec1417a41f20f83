#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

// libFuzzer's entry point. $FX_FUZZ_TARGET names the parser that gets the bytes.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void fuzz_deck(GBytes *bytes);
