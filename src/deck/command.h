// A command as it was typed into a slide, and as autocorrect has left it.
#pragma once

#include "base/error.h"

// Whether the text starts with the word "fxrender", in any letter case.
bool fx_command_is_opened(const char *text);

// Returns its words, the program's name first, split as a shell would. Curly quotes are quotes, a
// long dash before a name is two hyphens, and a # is no comment. What is quoted stays as typed.
GStrv fx_command_split(const char *text, GError **error);
