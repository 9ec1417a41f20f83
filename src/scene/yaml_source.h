// The text of a YAML or JSON file, in the form that libyaml reads.
#pragma once

#include <glib.h>

// Returns the file without a byte order mark, and as UTF-8 if the mark says UTF-16. JSON is respelt
// where YAML 1.1 would refuse or misread it. Every line keeps its number.
GString *fx_yaml_source_create(const char *bytes, size_t size);
