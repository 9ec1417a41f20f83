// The names of things in the user's own material: nodes, cities and a table's rows.
#pragma once

#include <glib.h>

// Returns a new string that is the same for names which differ only in letter case, accents, the
// style of their dashes and quotes, white space or line breaks. It is for comparing, not showing.
char *fx_name_fold(const char *name);

// Returns a new string with each run of white space as one space, and none at either end.
char *fx_name_tidy(const char *name);
