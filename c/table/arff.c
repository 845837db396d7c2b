/* Weka's ARFF, with dense and sparse rows and their weights. Commas and blanks separate alike. */
#include <string.h>

#include "table/arff.h"
#include "table/numeral.h"

static const double HEAVIEST_ROW = 1e15;

/* The first word of the next line that is not blank or a comment. */
static span next_keyword(scanner *input) {
  for (; !scan_finished(input); scan_past_line(input)) {
    input->line = input->next.line;
    span keyword = scan_token(input);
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

/* Whether a value begins, and not a brace, a comment or the end of the line. */
static bool starts_value(char next) {
  return next != '{' && next != '}' && next != '%' && next != '\r' && next != '\n';
}

static bool at_value_after_commas(scanner *input) {
  while (scan_symbol(input, ','))
    continue;
  return starts_value(scan_peek(input));
}

static void read_listed_words(reader *from, span name) {
  column *made = reader_add_column(from, name, HOLDS_LISTED_WORDS);
  while (at_value_after_commas(&from->input))
    reader_add_word(from, &made->words, scan_token(&from->input));
  if (!scan_symbol(&from->input, '}'))
    reader_reject(from, (table_flaw){.cause = "attribute"});
}

/* The values say what they are. Only their order is taken from a pattern such as dd/MM/yy. */
static void read_date_pattern(reader *from, span name) {
  reader_add_column(from, name, HOLDS_UNKNOWN);
  span pattern = scan_token(&from->input);
  for (const char *at = pattern.at; at < pattern.at + pattern.size; at++)
    if (*at == 'd' || *at == 'M' || *at == 'y') {
      from->seen.at[from->seen.size - 1].date_order = *at == 'd'   ? DAY_FIRST
                                                      : *at == 'M' ? MONTH_FIRST
                                                                   : YEAR_FIRST;
      return;
    }
}

static void read_attribute(reader *from) {
  scanner *input = &from->input;
  span name = scan_token(input);
  if (scan_symbol(input, '{'))
    read_listed_words(from, name);
  else {
    span type = scan_token(input);
    if (span_spells(type, "numeric") || span_spells(type, "real") || span_spells(type, "integer"))
      reader_add_column(from, name, HOLDS_NUMBERS);
    else if (span_spells(type, "string"))
      reader_add_column(from, name, HOLDS_WORDS);
    else if (span_spells(type, "date"))
      read_date_pattern(from, name);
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

/* The scanner is at the value. A question mark is a missing one, unless it is quoted. */
static span scan_value(scanner *input) {
  bool bare = *input->next.at == '?';
  span value = scan_token(input);
  return bare && value.size == 1 ? (span){NULL, 1} : value;
}

static void scan_sparse_record(reader *from) {
  scanner *input = &from->input;
  uint32_t width = from->data->width;
  for (uint32_t i = 0; i < width; i++)
    PUSH(input->memory, input->fields, omitted_value(from, i));
  while (at_value_after_commas(input)) {
    span numeral = scan_token(input);
    double index;
    if (!numeral_value(numeral.at, numeral.size, &index) || index < 0 || index >= width ||
        index != (uint32_t)index || !at_value_after_commas(input))
      reader_reject(from, (table_flaw){.cause = "sparse_row"});
    input->fields.at[(uint32_t)index] = scan_value(input);
  }
  if (!scan_symbol(input, '}'))
    reader_reject(from, (table_flaw){.cause = "sparse_row"});
}

/* Weka takes several commas for one. If that leaves too few values, the gaps are missing ones. */
static void scan_dense_record(reader *from) {
  scanner *input = &from->input;
  for (bool more = true; more;) {
    char next = scan_peek(input);
    bool gap = next == ',' || !starts_value(next);
    span value = gap ? (span){NULL, 0} : scan_value(input);
    more = scan_symbol(input, ',') || starts_value(*input->next.at);
    PUSH(input->memory, input->fields, value);
    input->filled += !gap;
  }
  if (input->filled < from->data->width || input->filled == input->fields.size)
    return;
  size_t kept = 0;
  for (const span *each = input->fields.at; kept < input->filled; each++)
    if (each->at || each->size)
      input->fields.at[kept++] = *each;
  input->fields.size = kept;
}

static double scan_weight(reader *from) {
  scanner *input = &from->input;
  double weight = 1;
  bool sound = !at_value_after_commas(input) && scan_peek(input) != '}';
  if (scan_symbol(input, '{')) {
    span numeral = scan_token(input);
    sound = numeral_value(numeral.at, numeral.size, &weight) && scan_symbol(input, '}') &&
            !at_value_after_commas(input) && weight >= 0 && weight <= HEAVIEST_ROW;
  }
  if (!sound)
    reader_reject(from, (table_flaw){.cause = "weight"});
  return weight;
}

void arff_rows(reader *from) {
  for (scanner *input = &from->input; !scan_finished(input); scan_past_line(input)) {
    scan_begin_record(input);
    bool sparse = scan_symbol(input, '{');
    (sparse ? scan_sparse_record : scan_dense_record)(from);
    if (sparse || input->filled || strchr("{}", scan_peek(input)))
      reader_add_row(from, scan_weight(from));
  }
}
