/* Reading a table from end to end: which format it has, and whether it must be read twice. */
#include "table/table.h"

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
  for (uint32_t i = 0; i < data->width; i++)
    if (from->seen.at[i].holds <= HOLDS_NUMBERS &&
        (i == data->class_column ||
         words_find(&format->nominal, words_at(&data->names, i)) != NO_WORD))
      from->seen.at[i].holds = HOLDS_WORDS;
    else if (from->seen.at[i].holds == HOLDS_NUMBERS && format->doubt_numeric)
      from->seen.at[i].holds = HOLDS_UNKNOWN;
}

static bool find_mixtures(reader *from) {
  bool found = false;
  for (uint32_t i = 0; i < from->data->width; i++)
    if (from->seen.at[i].has_numbers && words_count(&from->data->columns[i].words)) {
      from->seen.at[i] = (evidence){.holds = HOLDS_MIXTURE};
      found = true;
    }
  return found;
}

/* A NUL is the mark of UTF-16, of a spreadsheet's own format, or of a damaged file. */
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
  if (from->view.end >= 3 && memcmp(input->next.at, "\xEF\xBB\xBF", 3) == 0)
    input->next.at += 3;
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
  reader from = {scan_start(scratch), {.text = text}, format, data, owner, scratch, {0}, 0};
  read_header(&from);
  reader_make_room(&from, 0);
  size_t first_row = window_offset(&from.view, &from.input);
  uint32_t first_line = from.input.next.line;
  for (read_rows(&from); find_mixtures(&from); read_rows(&from)) {
    window_load(&from.view, first_row, &from.input);
    from.input.next.line = first_line;
  }
  for (uint32_t i = 0; i < data->width; i++) {
    job_poll();
    column *each = &data->columns[i];
    each->nominal = from.seen.at[i].holds >= HOLDS_WORDS || words_count(&each->words);
    judge_words(&from, i);
  }
  judge_decimals(&from);
  return data;
}
