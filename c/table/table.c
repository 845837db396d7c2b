/* Reading a table from end to end: which format it has, and whether it must be read twice. */
#include "table/table.h"

#include <math.h>
#include <string.h>

#include "base/job.h"
#include "table/arff.h"
#include "table/csv.h"
#include "table/judge.h"

static void apply_format(reader *from) {
  const table_format *format = from->format;
  table *data = from->data;
  data->class_column = format->class_choice == CLASS_LAST ? data->width - 1
                       : format->class_choice == CLASS_NAMED
                           ? words_find(&data->names, format->class_name)
                           : NO_COLUMN;
  for (uint32_t i = 0; i < data->width; i++) {
    holding *holds = &from->seen.at[i].holds;
    uint32_t named = words_find(&format->nominal, words_at(&data->names, i));
    data->columns[i].declared |= named != NO_WORD;
    for (uint32_t j = 0; named != NO_WORD && j < words_count(&format->own_words[named]); j++)
      reader_add_word(from, &data->columns[i].words, words_at(&format->own_words[named], j));
    if (*holds <= HOLDS_NUMBERS &&
        (data->columns[i].declared || (i == data->class_column && !format->measured_class)))
      *holds = HOLDS_WORDS;
    else if (*holds == HOLDS_NUMBERS && format->doubt_numeric)
      *holds = HOLDS_UNKNOWN;
  }
}

/* No table has a NUL in its text. */
static void reject_binary(reader *from) {
  scanner *input = &from->input;
  const char *nul = memchr(input->next.at, 0, (size_t)(input->end - input->next.at));
  if (!nul)
    return;
  while (input->next.at <= nul)
    scan_past_line(input);
  reader_reject(from, (table_flaw){.cause = "encoding", .line = input->next.line - 1});
}

static void read_header(reader *from) {
  scanner *input = &from->input;
  window_load(&from->view, 0, input);
  reject_binary(from);
  input->arff = arff_begins(*input);
  (input->arff ? arff_header : csv_header)(from);
  apply_format(from);
}

static void read_rows(reader *from) {
  from->data->rows = 0;
  do {
    reject_binary(from);
    (from->input.arff ? arff_rows : csv_rows)(from);
  } while (window_advance(&from->view, &from->input));
  if (!from->input.arff)
    csv_finish(from);
}

table *table_read(pool *owner, pool *scratch, table_text text, const table_format *format) {
  table *data = NEW(owner, table, 1);
  reader from = {scan_start(scratch), {.text = text}, format, data, owner, .scratch = scratch};
  read_header(&from);
  reader_make_room(&from, 0);
  size_t first_row = window_offset(&from.view, &from.input);
  uint32_t first_line = from.input.next.line;
  read_rows(&from);
  if (judge_numbers(&from)) {
    window_load(&from.view, first_row, &from.input);
    from.input.next.line = first_line;
    read_rows(&from);
  }
  for (uint32_t i = 0; i < data->width; i++) {
    job_poll();
    column *each = &data->columns[i];
    each->nominal = from.seen.at[i].holds >= HOLDS_WORDS || words_count(&each->words);
    judge_words(&from, i);
  }
  return data;
}

void column_cut(table *data, uint32_t index, const double *cuts, word_set names) {
  column *of = &data->columns[index];
  for (double *cell = of->cells; cell < of->cells + data->rows; cell++) {
    uint32_t range = 0;
    while (range + 1 < words_count(&names) && *cell > cuts[range])
      range++;
    if (!isnan(*cell))
      *cell = range;
  }
  *of = (column){.nominal = true, .declared = true, .cells = of->cells, .words = names};
}
