/* The layout of a CSV file: its separator, and the header among what stands above the rows. */
#include <math.h>
#include <stdio.h>

#include "table/csv.h"
#include "table/text.h"

enum { SAMPLE = 64 };

typedef struct {
  size_t fields; /* the commonest number of fields in the first records */
  size_t votes;  /* how many records have it */
  size_t width;  /* that number, less the fields at the end that are always empty */
} shape;

static size_t used_fields(const scanner *input) {
  size_t used = input->fields.size;
  while (!input->fields.at[used - 1].size)
    used--;
  return used;
}

static shape find_shape(scanner *input) {
  position start = input->next;
  size_t fields[SAMPLE], used[SAMPLE], records = 0;
  for (; records < SAMPLE && scan_record(input); records++) {
    fields[records] = input->fields.size;
    used[records] = used_fields(input);
  }
  input->next = start;
  shape best = {0};
  for (size_t i = 0; i < records; i++) {
    shape each = {fields[i], 0, 0};
    for (size_t j = 0; j < records; j++)
      if (fields[j] == fields[i]) {
        each.votes++;
        each.width = MAX(each.width, used[j]);
      }
    if (each.votes > best.votes || (each.votes == best.votes && best.fields == 1))
      best = each;
  }
  return best;
}

/* The separator on which most records agree. Commas lose a tie, since they may be decimal. */
static char find_separator(scanner *input) {
  char best = ',';
  size_t most = 0;
  for (const char *candidate = "\t;,|"; *candidate; candidate++) {
    input->separator = *candidate;
    shape found = find_shape(input);
    if (found.fields > 1 && found.votes > most) {
      most = found.votes;
      best = *candidate;
    }
  }
  return best;
}

/* The fields before the first that is filled. */
static size_t leading_gaps(const scanner *input) {
  size_t gaps = 0;
  while (!input->fields.at[gaps].size)
    gaps++;
  return gaps;
}

/* A title fills half the width at most, or is narrower than the table and has a gap below it. A
   record that leaves only the first columns unnamed is a header: pandas writes its index so. */
static bool is_title(scanner *input, size_t width) {
  if (leading_gaps(input) + input->filled == width)
    return false;
  if (2 * input->filled <= width)
    return true;
  position start = input->next;
  bool gap = false;
  for (uint32_t line = input->line; !gap && used_fields(input) < width && scan_record(input);)
    gap = input->line > ++line;
  input->next = start;
  return gap;
}

static void add_numbered_column(reader *from) {
  char name[32];
  int size = snprintf(name, sizeof name, "column%u", from->data->width + 1);
  reader_add_column(from, (span){name, (size_t)size}, HOLDS_UNKNOWN);
}

/* Whether a column is empty in the first rows. The scanner is left at the header. */
static bool is_spacer(scanner *input, position header, size_t index) {
  bool empty = true;
  for (size_t row = 0; empty && row < SAMPLE && scan_record(input); row++)
    empty = index >= input->fields.size || !input->fields.at[index].size;
  input->next = header;
  scan_record(input);
  return empty;
}

/* Any other gap in a header is more likely a merged cell, with a second row of names below. */
static void name_columns(reader *from, position header) {
  scanner *input = &from->input;
  for (size_t i = 0, indices = leading_gaps(input), named = used_fields(input); i < named; i++) {
    span name = span_trimmed(input->fields.at[i]);
    if (name.size)
      reader_add_column(from, name, HOLDS_UNKNOWN);
    else if (i < indices || is_spacer(input, header, i))
      add_numbered_column(from);
    else
      reader_reject(from, (table_flaw){.cause = "unnamed_column", .found = i + 1});
  }
}

void csv_header(reader *from) {
  scanner *input = &from->input;
  input->separator = from->format->separator;
  if (!input->separator)
    input->separator = find_separator(input);
  size_t width = find_shape(input).width;
  if (!width)
    reader_reject(from, (table_flaw){.cause = "empty", .line = 1});
  if (from->format->headless) {
    while (from->data->width < width)
      add_numbered_column(from);
    return;
  }
  position header;
  do {
    header = input->next;
    if (!scan_record(input))
      reader_reject(from, (table_flaw){.cause = "no_header", .line = 1});
  } while (is_title(input, width));
  input->next = header;
  scan_record(input);
  if (input->misquoted)
    reader_reject(from, (table_flaw){.cause = "open_quote"});
  name_columns(from, header);
}

/* A class that is spelt like its column's name shows that the header is a row, or is repeated. */
static void reject_echoed_header(const reader *from) {
  const table *data = from->data;
  if (data->class_column == NO_COLUMN || from->format->headless)
    return;
  const column *classes = &data->columns[data->class_column];
  span name = words_at(&data->names, data->class_column);
  uint32_t echo = words_find(&classes->words, name);
  for (uint32_t row = 0; echo != NO_WORD && row < data->rows; row++)
    if (classes->cells[row] == echo)
      reader_reject(
          from, (table_flaw){.cause = "echoed_header", .line = data->lines[row], .column = name});
}

static void reject_totals(const reader *from) {
  const table *data = from->data;
  const column *first = &data->columns[0];
  if (data->rows < 2 || from->seen.at[0].has_numbers || isnan(first->cells[data->rows - 1]))
    return;
  double last = first->cells[data->rows - 1];
  for (uint32_t row = 0; row + 1 < data->rows; row++)
    if (first->cells[row] == last)
      return;
  span word = words_at(&first->words, (uint32_t)last);
  if (span_spells(word, "total") || span_spells(word, "totals") || span_spells(word, "grand total"))
    reader_reject(from, (table_flaw){.cause = "totals", .line = data->lines[data->rows - 1]});
}

/* Stops before a row whose closing quote may lie beyond the window. */
void csv_rows(reader *from) {
  scanner *input = &from->input;
  for (position row = input->next; scan_record(input); row = input->next) {
    if (input->misquoted && !window_is_last(&from->view)) {
      input->next = row;
      return;
    }
    reader_add_row(from, 1);
  }
}

void csv_finish(const reader *from) {
  reject_echoed_header(from);
  reject_totals(from);
}
