#include "netlist/lexer.h"

#include <string.h>

#include "base/job.h"

enum { POLL_EVERY = 4096 };

static bool is_blank(char c) {
  return (unsigned char)c <= ' ';
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool in_word(syntax language, char c) {
  if (language == SYNTAX_BENCH)
    return !is_blank(c) && c != '(' && c != ')' && c != ',' && c != '=' && c != '#';
  return is_digit(c) || ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c == '_' || c == '$' ||
         (unsigned char)c > 127;
}

static bool looking_at(const lexer *in, const char *text) {
  size_t size = strlen(text);
  return (size_t)(in->end - in->at) >= size && memcmp(in->at, text, size) == 0;
}

/* Text that was copied from a web page has these for its spaces. */
static bool at_no_break_space(const lexer *in) {
  return *in->at == '\xc2' && looking_at(in, "\xc2\xa0");
}

static void step(lexer *in) {
  in->line += *in->at == '\n' || (*in->at == '\r' && !looking_at(in, "\r\n"));
  in->at++;
}

static void skip_line(lexer *in) {
  while (in->at < in->end && *in->at != '\n' && *in->at != '\r')
    in->at++;
}

static void skip_block(lexer *in, const char *closing) {
  token opening = {TOKEN_SIGN, {in->at, 2}, in->line};
  for (in->at += 2; !looking_at(in, closing); step(in))
    if (in->at == in->end)
      lex_refuse(in, "unclosed", opening);
  in->at += 2;
}

/* Skips a comment, an attribute, or a directive that cannot change the circuit. */
static bool skip_remark(lexer *in) {
  if (in->language == SYNTAX_BENCH
          ? *in->at == '#'
          : looking_at(in, "//") || looking_at(in, "`timescale") ||
                looking_at(in, "`default_nettype") || looking_at(in, "`celldefine") ||
                looking_at(in, "`endcelldefine") || looking_at(in, "`resetall"))
    skip_line(in);
  else if (in->language == SYNTAX_VERILOG && looking_at(in, "/*"))
    skip_block(in, "*/");
  else if (in->language == SYNTAX_VERILOG && looking_at(in, "(*") && !looking_at(in, "(*)"))
    skip_block(in, "*)");
  else
    return false;
  return true;
}

static void skip_layout(lexer *in) {
  while (in->at < in->end) {
    if (is_blank(*in->at))
      step(in);
    else if (at_no_break_space(in))
      in->at += 2;
    else if (in_word(in->language, *in->at) || !skip_remark(in))
      return;
  }
}

static token read_token(lexer *in) {
  skip_layout(in);
  if (in->at == in->end)
    return (token){TOKEN_END, {in->at, 0}, in->next.line};
  token found = {TOKEN_SIGN, {in->at, 0}, in->line};
  bool verilog = in->language == SYNTAX_VERILOG;
  char first = *in->at++;
  if (verilog && first == '\\' && in->at < in->end && !is_blank(*in->at)) {
    found.kind = TOKEN_ESCAPED;
    found.text.at++;
    while (in->at < in->end && !is_blank(*in->at))
      in->at++;
  } else if (in_word(in->language, first) || first == '\'') {
    found.kind = verilog && (is_digit(first) || first == '\'') ? TOKEN_NUMBER : TOKEN_WORD;
    while (in->at < in->end && !at_no_break_space(in) &&
           (in_word(in->language, *in->at) || (found.kind == TOKEN_NUMBER && *in->at == '\'')))
      in->at++;
  }
  found.text.size = (size_t)(in->at - found.text.at);
  return found;
}

lexer lex_start(netlist *circuit, syntax language, span text) {
  lexer in = {circuit, language, text.at, text.at + text.size, .line = 1, .next.line = 1};
  lex_take(&in);
  return in;
}

token lex_take(lexer *in) {
  if (++in->count % POLL_EVERY == 0)
    job_poll();
  token taken = in->next;
  in->next = read_token(in);
  return taken;
}

bool lex_sees(const lexer *in, char sign) {
  return in->next.kind == TOKEN_SIGN && *in->next.text.at == sign;
}

bool lex_sign(lexer *in, char sign) {
  bool seen = lex_sees(in, sign);
  if (seen)
    lex_take(in);
  return seen;
}

bool lex_keyword(lexer *in, const char *word) {
  bool seen = in->next.kind == TOKEN_WORD && span_is(in->next.text, word);
  if (seen)
    lex_take(in);
  return seen;
}

void lex_expect(lexer *in, char sign) {
  if (!lex_sign(in, sign))
    lex_unexpected(in, in->next, (char[]){'"', sign, '"', 0});
}

token lex_name(lexer *in) {
  if (in->next.kind != TOKEN_WORD && in->next.kind != TOKEN_ESCAPED)
    lex_unexpected(in, in->next, "a name");
  netlist_limit(in->circuit, in->next.text.size, MAX_NAME, "bytes in a name", in->next.line);
  return lex_take(in);
}

void lex_unexpected(const lexer *in, token found, const char *wanted) {
  netlist_refuse(in->circuit, (complaint){"expected", found.line, found.text, .wanted = wanted});
}

void lex_refuse(const lexer *in, const char *problem, token culprit) {
  netlist_refuse(in->circuit, (complaint){problem, culprit.line, .culprit = culprit.text});
}

bool span_is(span text, const char *word) {
  return span_equal(text, (span){word, strlen(word)});
}

unsigned digit_value(char digit) {
  int lower = digit | ' ';
  if (is_digit(digit))
    return (unsigned)(digit - '0');
  return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}
