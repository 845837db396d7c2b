/* Cutting text into records and fields. Lines end in LF, CRLF or CR. */
#ifndef LAMARCK_TABLE_SCAN_H
#define LAMARCK_TABLE_SCAN_H

#include "table/words.h"

typedef struct {
  const char *at;
  uint32_t line;
} position;

typedef struct {
  position next;
  const char *end; /* holds a line feed */
  bool arff;       /* also single quotes and backslash escapes; blanks, braces and % end a field */
  char separator;
  /* The last record. Its fields have no quotes or blanks around them. */
  VECTOR(span) fields;
  size_t filled; /* the fields that are not empty */
  uint32_t line;
  bool misquoted; /* a quote opens a field and does not close it */
  pool *memory, *unescaped;
} scanner;

/* A scanner that has no text yet. */
scanner scan_start(pool *scratch);

/* Reads the next record that has a field that is not empty. */
bool scan_record(scanner *input);

/* Forgets the last record. */
void scan_begin_record(scanner *input);

/* Reads one field. It stays valid until the next record begins. */
span scan_token(scanner *input);

/* Skips blanks, and returns the next byte. */
char scan_peek(scanner *input);

/* Skips blanks, and then `symbol` if it is next. */
bool scan_symbol(scanner *input, char symbol);

/* Moves to the start of the next line. */
void scan_past_line(scanner *input);

static inline bool scan_finished(const scanner *input) {
  return input->next.at >= input->end;
}

#endif
