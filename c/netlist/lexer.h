/* Splitting a netlist's text into tokens, with one token of look-ahead. */
#ifndef LAMARCK_NETLIST_LEXER_H
#define LAMARCK_NETLIST_LEXER_H

#include "netlist/netlist.h"

typedef enum { SYNTAX_BENCH, SYNTAX_VERILOG } syntax;

typedef enum {
  TOKEN_END,
  TOKEN_SIGN,    /* one character */
  TOKEN_WORD,    /* a name or a keyword */
  TOKEN_ESCAPED, /* Verilog's \name, without the backslash: never a keyword */
  TOKEN_NUMBER   /* in Verilog only: 7 or 4'b10_01 */
} token_kind;

typedef struct {
  token_kind kind;
  span text;
  uint32_t line;
} token;

typedef struct {
  netlist *circuit;
  syntax language;
  const char *at, *end;
  uint32_t line, count;
  token next;
} lexer;

lexer lex_start(netlist *circuit, syntax language, span text);

/* Takes the next token, whatever it is. */
token lex_take(lexer *in);

bool lex_sees(const lexer *in, char sign);

/* Each takes the next token if it is the one given. */
bool lex_sign(lexer *in, char sign);
bool lex_keyword(lexer *in, const char *word);

/* Each takes the next token, and refuses the file if it is of another kind. */
void lex_expect(lexer *in, char sign);
token lex_name(lexer *in);

_Noreturn void lex_unexpected(const lexer *in, token found, const char *wanted);
_Noreturn void lex_refuse(const lexer *in, const char *problem, token culprit);

bool span_is(span text, const char *word);

/* The value of a hexadecimal digit, or 16 for any other character. */
unsigned digit_value(char digit);

#endif
