#include "can/lexer.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void lexer_fail(Lexer *lexer, int line, const char *format, ...) {
    if (lexer->failed)
        return;
    char text[PROBLEM_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    problem_set(lexer->problem, "%s:%d: %s", lexer->path, line, text);
    lexer->failed = true;
    lexer->kind = TOKEN_END;
    lexer->at = lexer->end;
}

void lexer_expected(Lexer *lexer, const char *what) {
    if (lexer->kind == TOKEN_END || lexer->begins_line)
        lexer_fail(lexer, lexer->previous_line, "the line ends before %s; the form is: %s", what,
                   lexer->form);
    else
        lexer_fail(lexer, lexer->line, "expected %s, not '%.*s'; the form is: %s", what,
                   (int)strcspn(lexer->text, "\r\n"), lexer->text, lexer->form);
}

static bool ahead(const Lexer *lexer, const char *text) {
    size_t length = strlen(text);
    return (size_t)(lexer->end - lexer->at) >= length && memcmp(lexer->at, text, length) == 0;
}

static char pass(Lexer *lexer) {
    lexer->at_line += *lexer->at == '\n' || (*lexer->at == '\r' && !ahead(lexer, "\r\n"));
    return *lexer->at++;
}

static void skip_space(Lexer *lexer) {
    const char end_of_file = 0x1A; // of DOS editors
    for (bool comment = false; lexer->at < lexer->end; pass(lexer)) {
        char next = *lexer->at;
        comment = (comment || ahead(lexer, "//")) && next != '\n' && next != '\r';
        if (!comment && !isspace((unsigned char)next) && next != end_of_file)
            return;
    }
}

// Some tools escape quotes; others end a comment with a Windows folder.
static bool at_escaped_quote(const Lexer *lexer) {
    if (!ahead(lexer, "\\\";"))
        return ahead(lexer, "\\\"");
    const char *after = lexer->at + 3;
    while (after < lexer->end && isblank((unsigned char)*after))
        after++;
    return after < lexer->end && *after != '\r' && *after != '\n';
}

static size_t read_string(Lexer *lexer) {
    size_t length = 0;
    pass(lexer);
    while (lexer->at < lexer->end && *lexer->at != '"') {
        if (at_escaped_quote(lexer))
            pass(lexer);
        char next = pass(lexer);
        if (length < TOKEN_SIZE - 1)
            lexer->text[length++] = next;
    }
    if (lexer->at < lexer->end)
        pass(lexer);
    else
        lexer_fail(lexer, lexer->line,
                   "a string is never closed; look for a missing or stray \" here or above");
    return length;
}

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || (byte & 0x80);
}

static size_t read_word(Lexer *lexer) {
    size_t length = 0;
    bool number = isdigit((unsigned char)*lexer->at) || *lexer->at == '.';
    for (; lexer->at < lexer->end && length < TOKEN_SIZE - 1; length++) {
        bool exponent = number && length > 0 && tolower(lexer->text[length - 1]) == 'e' &&
                        (*lexer->at == '+' || *lexer->at == '-');
        if (!exponent && !is_word_byte(*lexer->at))
            break;
        lexer->text[length] = pass(lexer);
    }
    // Some tools write a double's limits out in full.
    int dropped = 0;
    for (; number && lexer->at < lexer->end && isdigit((unsigned char)*lexer->at); pass(lexer))
        dropped++;
    if (dropped > 0 && !memchr(lexer->text, '.', length))
        return 20 + (size_t)snprintf(lexer->text + 20, 20, "e%d", (int)length - 20 + dropped);
    return length;
}

void lexer_advance(Lexer *lexer) {
    lexer->previous_line = lexer->at_line;
    skip_space(lexer);
    lexer->line = lexer->at_line;
    lexer->begins_line = lexer->line != lexer->previous_line;
    size_t length = 0;
    if (lexer->at == lexer->end) {
        lexer->kind = TOKEN_END;
    } else if (*lexer->at == '"') {
        lexer->kind = TOKEN_STRING;
        length = read_string(lexer);
    } else if (is_word_byte(*lexer->at)) {
        lexer->kind = TOKEN_WORD;
        length = read_word(lexer);
    } else {
        lexer->kind = TOKEN_MARK;
        lexer->text[length++] = pass(lexer);
    }
    lexer->text[length] = '\0';
}

void lexer_start(Lexer *lexer, const char *path, const char *text, size_t size, Problem *problem) {
    *lexer =
        (Lexer){.path = path, .at = text, .end = text + size, .at_line = 1, .problem = problem};
    if (ahead(lexer, "\xEF\xBB\xBF"))
        lexer->at += 3;
    if (memchr(text, '\0', size))
        lexer_fail(lexer, 1, "this is UTF-16, or not text; save the DBC as ANSI or UTF-8");
    lexer_advance(lexer);
}

bool lexer_sees(const Lexer *lexer, const char *text) {
    return (lexer->kind == TOKEN_WORD || lexer->kind == TOKEN_MARK) &&
           strcmp(lexer->text, text) == 0;
}

bool lexer_accept(Lexer *lexer, const char *text) {
    if (!lexer_sees(lexer, text))
        return false;
    lexer_advance(lexer);
    return true;
}

void lexer_require(Lexer *lexer, const char *text) {
    if (lexer_accept(lexer, text))
        return;
    char quoted[16];
    snprintf(quoted, sizeof quoted, "'%s'", text);
    lexer_expected(lexer, quoted);
}

bool lexer_sees_number(const Lexer *lexer) {
    return lexer_sees(lexer, "-") || lexer_sees(lexer, "+") ||
           (lexer->kind == TOKEN_WORD && strchr("0123456789.", *lexer->text));
}

double lexer_number(Lexer *lexer, const char *what) {
    bool negative = lexer_accept(lexer, "-");
    if (!negative)
        lexer_accept(lexer, "+");
    char *end = NULL;
    double value = strtod(lexer->text, &end);
    if (lexer->kind != TOKEN_WORD || *end || isnan(value)) {
        lexer_expected(lexer, what);
        return 0;
    }
    lexer_advance(lexer);
    return negative ? -value : value;
}

uint32_t lexer_whole(Lexer *lexer, const char *what, uint32_t most) {
    int line = lexer->line;
    double value = lexer_number(lexer, what);
    if (value >= 0 && value <= most && value == floor(value))
        return (uint32_t)value;
    lexer_fail(lexer, line, "%s is %.12g; it takes whole numbers from 0 to %u", what, value, most);
    return 0;
}

void lexer_take(Lexer *lexer, TokenKind kind, const char *what, char text[TOKEN_SIZE]) {
    if (lexer->kind != kind)
        lexer_expected(lexer, what);
    memcpy(text, lexer->text, TOKEN_SIZE);
    lexer_advance(lexer);
}
