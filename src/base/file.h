// Reading the user's files, and the paths that they name.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Opens a plain file and gives its size, or returns -1. Anything else, such as a FIFO or a device,
// is refused.
int fx_file_open(const char *path, int64_t *size, GError **error);

// All of such a file, which may have at most `limit` bytes.
GBytes *fx_file_read(const char *path, size_t limit, GError **error);

// All that is left to read from `fd`, which messages call `name`.
GBytes *fx_file_read_fd(int fd, const char *name, size_t limit, GError **error);

// Drops a byte order mark, and makes every line end with LF, in place.
void fx_text_unify_line_ends(char *text);

// The file as valid UTF-8 with LF line ends and no byte order mark.
char *fx_file_read_text(const char *path, size_t limit, GError **error);

// Where `path` leads when the file `referrer` names it. A NULL `referrer` is the command line.
char *fx_path_beside(const char *referrer, const char *path);

// The absolute path with every symbolic link followed. The end of it need not exist.
char *fx_path_resolve(const char *path);

// Whether they lead to the same place, with links followed.
bool fx_paths_match(const char *a, const char *b);

// What follows the last dot of the file's name, or "". Points into `path`.
const char *fx_path_extension(const char *path);

// Whether `word` is in `list`, whose words are separated by spaces. Letter case is ignored.
bool fx_word_in(const char *word, const char *list);

// How the file `referrer` would name `path`. Unless it has a dot, the result starts with "./".
char *fx_path_relative(const char *referrer, const char *path);

// Whether `path` leads to somewhere in `folder`, with links followed.
bool fx_path_is_under(const char *path, const char *folder);

// Makes the folder that the file `path` is to be in, if that is missing.
bool fx_path_make_folder(const char *path, GError **error);

// Is 0 if there is no file at `path`.
int64_t fx_file_size(const char *path);

// The offset at which these bytes first stand in the file's first 16 MiB, or -1.
int64_t fx_file_find(const char *path, const void *bytes, size_t size);
