// Reads an SVG file as XML. Nothing outside the file is read for it: no entity, DTD or inclusion.
#pragma once

#include "base/error.h"
#include "drawing/xml.h"

#include <stdint.h>

// Whether the bytes start like an SVG file, which may be gzipped or in UTF-16.
bool fx_document_recognise(const uint8_t *data, size_t size);

// Returns the document with its own entities replaced, and no DTD. HTML's entities and its unclosed
// tags such as <br> are accepted, since browsers save them. Refuses a file that is damaged, is no
// SVG or is past the limits. Adds to `notes` what it leaves out.
xmlDoc *fx_document_read(GBytes *bytes, const char *name, GPtrArray *notes, GError **error);

// Parses again what fx_xml_write() made of such a document.
xmlDoc *fx_document_read_back(GBytes *bytes);

// Each of these sets the error that its name says, about the file `name`, and is false.
bool fx_document_refuse_damaged(const char *name, const char *reason, GError **error);
bool fx_document_refuse_bytes(const char *name, GError **error);
bool fx_document_refuse_elements(const char *name, GError **error);
