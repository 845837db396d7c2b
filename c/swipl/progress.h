/* The line that long work shows on a terminal. prolog/lamarck/runtime/progress.pl writes it. */
#ifndef LAMARCK_SWIPL_PROGRESS_H
#define LAMARCK_SWIPL_PROGRESS_H

#include <stdbool.h>

/* Starts zeroed. */
typedef struct {
  double due;
  bool shown;
} progress_line;

/* Shows the text from a second after the first call, a few times a second. Returns false on an
   exception. */
bool progress_show(progress_line *line, const char *text);

/* A pending exception stays pending. Returns false if erasing raised one, or met one. */
bool progress_erase(progress_line *line);

/* Writes a line of the trace, under debug(lamarck(search)). An exception aborts the job. */
void progress_trace(const char *text);

#endif
