/* Weka's ARFF, with dense and sparse rows. Strings and dates are read as nominal. */
#include <string.h>

#include "table/arff.h"
#include "table/numeral.h"

static const char BLANKS[] = " \t";

/* The first word of the next line that is not blank or a comment. */
static span next_keyword(scanner *input) {
  for (; !scan_finished(input); scan_past_line(input)) {
    input->line = input->next.line;
    span keyword = scan_token(input, BLANKS);
    if (keyword.size)
      return keyword;
  }
  return (span){"", 0};
}

bool arff_begins(scanner input) {
  input.arff = true;
  span keyword = next_keyword(&input);
  return span_spells(keyword, "@relation") || span_spells(keyword, "@attribute");
}

static void read_listed_words(reader *from, span name) {
  word_set *words = &reader_add_column(from, name, HOLDS_LISTED_WORDS)->words;
  while (!scan_symbol(&from->input, '}')) {
    span word = scan_token(&from->input, "}");
    if (!scan_symbol(&from->input, ',') && !word.size)
      reader_reject(from, (table_flaw){.cause = "attribute"});
    if (word.size && !span_spells(word, "?"))
      reader_add_word(from, words, word);
  }
}

static void read_attribute(reader *from) {
  scanner *input = &from->input;
  span name = scan_token(input, " \t{");
  if (scan_symbol(input, '{'))
    read_listed_words(from, name);
  else {
    span type = scan_token(input, BLANKS);
    if (span_spells(type, "numeric") || span_spells(type, "real") || span_spells(type, "integer"))
      reader_add_column(from, name, HOLDS_NUMBERS);
    else if (span_spells(type, "string") || span_spells(type, "date"))
      reader_add_column(from, name, HOLDS_WORDS);
    else
      reader_reject(from, (table_flaw){.cause = "attribute"});
  }
  if (input->misquoted)
    reader_reject(from, (table_flaw){.cause = "open_quote"});
}

void arff_header(reader *from) {
  for (bool more = true; more; scan_past_line(&from->input)) {
    span keyword = next_keyword(&from->input);
    if (span_spells(keyword, "@attribute"))
      read_attribute(from);
    else if (span_spells(keyword, "@data") && from->data->width)
      more = false;
    else if (!span_spells(keyword, "@relation"))
      reader_reject(from, (table_flaw){.cause = "declaration"});
  }
}

/* What a sparse row leaves out is 0, or the first of the listed words. */
static span omitted_value(const reader *from, uint32_t index) {
  const word_set *words = &from->data->columns[index].words;
  return from->seen.at[index].holds == HOLDS_LISTED_WORDS && words_count(words) ? words_at(words, 0)
                                                                                : (span){"0", 1};
}

static void scan_sparse_record(reader *from) {
  scanner *input = &from->input;
  uint32_t width = from->data->width;
  input->fields.size = 0;
  for (uint32_t i = 0; i < width; i++)
    PUSH(input->memory, input->fields, omitted_value(from, i));
  while (!scan_symbol(input, '}')) {
    span numeral = scan_token(input, " \t}");
    double index;
    if (!numeral_value(numeral.at, numeral.size, &index) || index < 0 || index >= width ||
        index != (uint32_t)index)
      reader_reject(from, (table_flaw){.cause = "sparse_row"});
    input->fields.at[(uint32_t)index] = scan_token(input, "}");
    scan_symbol(input, ',');
  }
  if (scan_symbol(input, ','))
    reader_reject(from, (table_flaw){.cause = "sparse_row"});
  scan_past_line(input);
}

/* Values are separated by commas, or by tabs in a row that has no comma. */
static bool scan_dense_record(scanner *input) {
  const char *stop = input->next.at;
  bool tabs = false;
  for (; !strchr(",\r\n", *stop); stop++)
    tabs |= *stop == '\t';
  input->separator = tabs && *stop != ',' ? '\t' : ',';
  bool found = scan_record(input);
  input->separator = ',';
  return found;
}

void arff_rows(reader *from) {
  scanner *input = &from->input;
  while (!scan_finished(input)) {
    input->line = input->next.line;
    if (scan_symbol(input, '{')) {
      scan_sparse_record(from);
      reader_add_row(from);
    } else if (strchr("%\r\n", *input->next.at))
      scan_past_line(input);
    else if (scan_dense_record(input))
      reader_add_row(from);
  }
}
