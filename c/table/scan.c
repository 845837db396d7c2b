#include "table/scan.h"

#include <string.h>

#include "base/job.h"

enum { LINES_BETWEEN_POLLS = 64 };

scanner scan_start(pool *scratch) {
  return (scanner){
      .next.line = 1, .separator = ',', .memory = scratch, .unescaped = pool_child(scratch)};
}

static bool ends_line(char byte) {
  return byte == '\n' || byte == '\r';
}

static bool is_blank(const scanner *input, char byte) {
  return (byte == ' ' || byte == '\t') && byte != input->separator;
}

static const char *past_blanks(const scanner *input, const char *at) {
  while (is_blank(input, *at))
    at++;
  return at;
}

static bool ends_field(const scanner *input, char byte, const char *stops) {
  return byte == input->separator || ends_line(byte) || (input->arff && byte == '%') ||
         (*stops && strchr(stops, byte));
}

static bool is_escape(const scanner *input, const char *at, char quote) {
  return at + 1 < input->end && (input->arff ? *at == '\\' : at[0] == quote && at[1] == quote);
}

static char escaped(char byte) {
  return (char)(byte == 'n' ? '\n' : byte == 't' ? '\t' : byte == 'r' ? '\r' : byte);
}

static span unescape(scanner *input, span raw, char quote) {
  char *plain = NEW(input->unescaped, char, raw.size);
  size_t size = 0;
  for (const char *at = raw.at; at < raw.at + raw.size; at++)
    if (is_escape(input, at, quote))
      plain[size++] = escaped(*++at);
    else
      plain[size++] = *at;
  return (span){plain, size};
}

static bool quoted_field(scanner *input, const char *opening, const char *stops, span *field) {
  const char *at = opening + 1;
  uint32_t breaks = 0;
  bool escapes = false;
  for (; at < input->end; at++)
    if (is_escape(input, at, *opening)) {
      escapes = true;
      at++;
    } else if (*at == *opening)
      break;
    else
      breaks += *at == '\n' || (*at == '\r' && at[1] != '\n');
  if (at >= input->end ||
      !(ends_field(input, at[1], stops) || ends_field(input, *past_blanks(input, at + 1), stops)))
    return false;
  *field = (span){opening + 1, (size_t)(at - opening - 1)};
  if (escapes)
    *field = unescape(input, *field, *opening);
  input->next = (position){past_blanks(input, at + 1), input->next.line + breaks};
  return true;
}

static inline span next_field(scanner *input, const char *stops) {
  const char *start = past_blanks(input, input->next.at), *end = start;
  if (*start == '"' || (*start == '\'' && input->arff)) {
    span field;
    if (quoted_field(input, start, stops, &field))
      return field;
    input->misquoted = true;
  }
  while (!ends_field(input, *end, stops))
    end++;
  input->next.at = end;
  while (end > start && is_blank(input, end[-1]))
    end--;
  return (span){start, (size_t)(end - start)};
}

span scan_token(scanner *input, const char *stops) {
  return next_field(input, stops);
}

bool scan_symbol(scanner *input, char symbol) {
  input->next.at = past_blanks(input, input->next.at);
  if (*input->next.at != symbol)
    return false;
  input->next.at++;
  return true;
}

void scan_past_line(scanner *input) {
  const char *at = input->next.at;
  while (!ends_line(*at))
    at++;
  at += at[0] == '\r' && at[1] == '\n';
  input->next.at = MIN(at + 1, input->end);
  if (++input->next.line % LINES_BETWEEN_POLLS == 0)
    job_poll();
}

bool scan_record(scanner *input) {
  do {
    if (scan_finished(input))
      return false;
    pool_clear(input->unescaped);
    input->fields.size = input->filled = 0;
    input->misquoted = false;
    input->line = input->next.line;
    do {
      span field = next_field(input, "");
      PUSH(input->memory, input->fields, field);
      input->filled += field.size > 0;
    } while (*input->next.at == input->separator && input->next.at++);
    scan_past_line(input);
  } while (!input->filled);
  return true;
}
