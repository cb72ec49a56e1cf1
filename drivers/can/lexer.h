// The words, numbers, strings and marks of a DBC file. Strings are bytes, in whatever encoding.
#pragma once

#include "problem.h"

#include <stddef.h>
#include <stdint.h>

enum { TOKEN_SIZE = 256 };

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_MARK } TokenKind;

// The first failure is kept and ends the text, so a statement needs only one check, at its end.
typedef struct {
    const char *path, *at, *end;
    int at_line;
    Problem *problem;
    bool failed;
    const char *form; // an example of the statement being read, for errors

    // The next token. A number is a word; a long string is cut short.
    TokenKind kind;
    char text[TOKEN_SIZE];
    int line, previous_line;
    bool begins_line;
} Lexer;

void lexer_start(Lexer *lexer, const char *path, const char *text, size_t size, Problem *problem);
void lexer_advance(Lexer *lexer);

__attribute__((format(printf, 3, 4))) void lexer_fail(Lexer *lexer, int line, const char *format,
                                                      ...);
void lexer_expected(Lexer *lexer, const char *what);

// Whether the next token is this word or mark; `accept` and `require` then pass it.
bool lexer_sees(const Lexer *lexer, const char *text);
bool lexer_accept(Lexer *lexer, const char *text);
void lexer_require(Lexer *lexer, const char *text);

bool lexer_sees_number(const Lexer *lexer);
double lexer_number(Lexer *lexer, const char *what);
uint32_t lexer_whole(Lexer *lexer, const char *what, uint32_t most);
void lexer_take(Lexer *lexer, TokenKind kind, const char *what, char text[TOKEN_SIZE]);
