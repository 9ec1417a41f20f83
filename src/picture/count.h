// Counting from one text to another through the number in which they differ.
#pragma once

// Returns a new text whose number is `mix` of the way from the one in `from` to the one in `to`,
// written with their sign, grouping, decimals and leading zeros. It is exactly `from` up to 0 and
// `to` from 1. Returns NULL, whatever `mix` is, unless the texts differ in exactly one number and
// in nothing else. A number has at most 15 digits.
char *fx_count_between(const char *from, const char *to, double mix);
