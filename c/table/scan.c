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

static bool ends_field(const scanner *input, char byte) {
  return byte == input->separator || ends_line(byte) ||
         (input->arff &&
          (byte == ' ' || byte == '\t' || byte == '%' || byte == '{' || byte == '}'));
}

static bool is_escape(const scanner *input, const char *at, char quote) {
  return at + 1 < input->end && (input->arff ? *at == '\\' : at[0] == quote && at[1] == quote);
}

static bool is_octal(char byte) {
  return byte >= '0' && byte <= '7';
}

/* The escapes of Java's StreamTokenizer, with which Weka reads. `at` comes in behind the backslash,
   and goes out behind the escape. The closing quote ends any digits. */
static size_t put_escaped(const char **at, char *to) {
  static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
  char first = *(*at)++;
  if (!is_octal(first)) {
    const char *letter = memchr(letters, first, sizeof letters - 1);
    *to = (char)(letter ? meanings[letter - letters] : first);
    return 1;
  }
  int code = first - '0';
  for (int more = first <= '3' ? 2 : 1; more > 0 && is_octal(**at); more--)
    code = 8 * code + (*(*at)++ - '0');
  if (code < 0x80) {
    *to = (char)code;
    return 1;
  }
  to[0] = (char)(0xC0 | code >> 6);
  to[1] = (char)(0x80 | (code & 0x3F));
  return 2;
}

static span unescape(scanner *input, span raw, char quote) {
  char *plain = NEW(input->unescaped, char, raw.size);
  size_t size = 0;
  for (const char *at = raw.at; at < raw.at + raw.size;)
    if (is_escape(input, at, quote)) {
      at++;
      size += put_escaped(&at, plain + size);
    } else
      plain[size++] = *at++;
  return (span){plain, size};
}

static bool quoted_field(scanner *input, const char *opening, span *field) {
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
      !(ends_field(input, at[1]) || ends_field(input, *past_blanks(input, at + 1))))
    return false;
  *field = (span){opening + 1, (size_t)(at - opening - 1)};
  if (escapes)
    *field = unescape(input, *field, *opening);
  input->next = (position){past_blanks(input, at + 1), input->next.line + breaks};
  return true;
}

static inline span next_field(scanner *input) {
  const char *start = past_blanks(input, input->next.at), *end = start;
  if (*start == '"' || (*start == '\'' && input->arff)) {
    span field;
    if (quoted_field(input, start, &field))
      return field;
    input->misquoted = true;
  }
  while (!ends_field(input, *end))
    end++;
  input->next.at = end;
  while (end > start && is_blank(input, end[-1]))
    end--;
  return (span){start, (size_t)(end - start)};
}

span scan_token(scanner *input) {
  return next_field(input);
}

char scan_peek(scanner *input) {
  input->next.at = past_blanks(input, input->next.at);
  return *input->next.at;
}

bool scan_symbol(scanner *input, char symbol) {
  if (scan_peek(input) != symbol)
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

void scan_begin_record(scanner *input) {
  pool_clear(input->unescaped);
  input->fields.size = input->filled = 0;
  input->misquoted = false;
  input->line = input->next.line;
}

bool scan_record(scanner *input) {
  do {
    if (scan_finished(input))
      return false;
    scan_begin_record(input);
    do {
      span field = next_field(input);
      PUSH(input->memory, input->fields, field);
      input->filled += field.size > 0;
    } while (*input->next.at == input->separator && input->next.at++);
    scan_past_line(input);
  } while (!input->filled);
  return true;
}
