/* The part of a text that is in memory: whole lines, which a scanner goes through. */
#ifndef LAMARCK_TABLE_WINDOW_H
#define LAMARCK_TABLE_WINDOW_H

#include "table/scan.h"
#include "table/table.h"

typedef struct {
  table_text text;
  char *bytes;
  size_t start, end; /* offsets in the text */
} window;

/* Fetches the lines from an offset on, and sets the scanner to the first. */
void window_load(window *view, size_t offset, scanner *input);

/* Where in the text the scanner is. */
static inline size_t window_offset(const window *view, const scanner *input) {
  return view->start + (size_t)(input->next.at - view->bytes);
}

static inline bool window_is_last(const window *view) {
  return view->end == view->text.size;
}

/* Moves on to where the scanner is, unless that is the end. If the scanner has stayed at the start,
   the window grows. */
bool window_advance(window *view, scanner *input);

#endif
