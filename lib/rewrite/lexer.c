// Splits bytes into preprocessing tokens, as translation phases 1 to 3 do ([lex.phases]), trigraphs aside.
#include "rewrite/lexer.h"

#include "support/file.h"

#include "support/text.h"

enum { END_OF_TEXT = -1, RAW_DELIMITER_LIMIT = 16, UNENDED_RAW_STRING_LIMIT = 16 };

typedef struct {
    const char *text;
    size_t length;
    size_t at;       // the next character, after any line continuations
    size_t consumed; // the end of the last character taken
    uint32_t line;
    size_t splices_taken, splices_skipped; // before `consumed`, and before `at`
    unsigned unended_raw_strings;          // each costs a search to the end of the text
} Scanner;

// Compilers accept blanks between the backslash and the line's end.
static size_t splice_length(const char *text, size_t length, size_t at) {
    if (at >= length || text[at] != '\\')
        return 0;
    size_t end = at + 1;
    while (end < length && (text[end] == ' ' || text[end] == '\t' || text[end] == '\r'))
        end++;
    return end < length && text[end] == '\n' ? end + 1 - at : 0;
}

static inline int current(const Scanner *scanner) {
    return scanner->at < scanner->length ? (unsigned char)scanner->text[scanner->at] : END_OF_TEXT;
}

static void skip_splices(Scanner *scanner) {
    for (size_t size; (size = splice_length(scanner->text, scanner->length, scanner->at)) != 0;) {
        scanner->at += size;
        scanner->line++;
        scanner->splices_skipped++;
    }
}

static inline void advance(Scanner *scanner) {
    scanner->line += current(scanner) == '\n';
    scanner->consumed = ++scanner->at;
    scanner->splices_taken = scanner->splices_skipped;
    if (current(scanner) == '\\')
        skip_splices(scanner);
}

static int following(const Scanner *scanner) {
    Scanner ahead = *scanner;
    advance(&ahead);
    return current(&ahead);
}

static inline bool accept(Scanner *scanner, int c) {
    if (current(scanner) != c)
        return false;
    advance(scanner);
    return true;
}

static inline bool is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool is_word_character(int c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || c == '$' || c >= 0x80;
}

static inline bool at_line_end(const Scanner *scanner) {
    int c = current(scanner);
    return c == END_OF_TEXT || c == '\n' || (c == '\r' && following(scanner) == '\n');
}

static void scan_comment(Scanner *scanner) {
    advance(scanner);
    if (accept(scanner, '/')) {
        while (!at_line_end(scanner))
            advance(scanner);
        return;
    }
    advance(scanner);
    while (current(scanner) != END_OF_TEXT) {
        bool star = current(scanner) == '*';
        advance(scanner);
        if (star && accept(scanner, '/'))
            return;
    }
}

static void scan_quoted(Scanner *scanner, int closer, bool has_escapes) {
    advance(scanner);
    while (!at_line_end(scanner) && !accept(scanner, closer)) {
        bool escape = has_escapes && current(scanner) == '\\';
        advance(scanner);
        if (escape && !at_line_end(scanner))
            advance(scanner);
    }
}

// Line continuations mean nothing inside a raw string, so this reads the bytes themselves.
static bool scan_raw_string(Scanner *scanner) {
    const char *end = scanner->text + scanner->length;
    const char *delimiter = scanner->text + scanner->at + 1;
    size_t size = 0;
    while (size < RAW_DELIMITER_LIMIT && delimiter + size < end && !strchr("()\\ \t\r\n", delimiter[size]))
        size++;
    if (delimiter + size == end || delimiter[size] != '(' ||
        scanner->unended_raw_strings > UNENDED_RAW_STRING_LIMIT)
        return false;
    uint32_t lines = 0;
    const char *at = delimiter + size;
    for (; (size_t)(end - at) >= size + 2; at++) {
        lines += *at == '\n';
        if (*at == ')' && at[size + 1] == '"' && memcmp(at + 1, delimiter, size) == 0) {
            scanner->at = (size_t)(at - scanner->text) + size + 1;
            scanner->line += lines;
            advance(scanner);
            return true;
        }
    }
    scanner->unended_raw_strings++;
    return false;
}

static bool is_encoding_prefix(const char *text, size_t length) {
    return length == 0 || (length == 1 && strchr("LuU", text[0])) ||
           (length == 2 && text[0] == 'u' && text[1] == '8');
}

static TokenKind scan_literal(Scanner *scanner) {
    int quote = current(scanner);
    scan_quoted(scanner, quote, true);
    return quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
}

static TokenKind scan_word(Scanner *scanner) {
    const char *word = scanner->text + scanner->at;
    size_t start = scanner->at;
    while (is_word_character(current(scanner)))
        advance(scanner);
    size_t length = scanner->consumed - start;
    int next = current(scanner);
    if (next != '"' && next != '\'')
        return TOKEN_IDENTIFIER;
    if (next == '"' && word[length - 1] == 'R' && is_encoding_prefix(word, length - 1) &&
        scan_raw_string(scanner))
        return TOKEN_STRING;
    return is_encoding_prefix(word, length) ? scan_literal(scanner) : TOKEN_IDENTIFIER;
}

static void scan_number(Scanner *scanner) {
    for (int c; c = current(scanner),
                is_word_character(c) || c == '.' || (c == '\'' && is_word_character(following(scanner)));) {
        advance(scanner);
        if (((c | 0x20) == 'e' || (c | 0x20) == 'p') && !accept(scanner, '+'))
            accept(scanner, '-');
    }
}

static bool accept_one_of(Scanner *scanner, const char *choices) {
    int c = current(scanner);
    return c > 0 && strchr(choices, c) && accept(scanner, c);
}

static TokenKind scan_punctuator(Scanner *scanner) {
    int c = current(scanner);
    advance(scanner);
    if (c == '<' || c == '>') {
        bool is_doubled = accept(scanner, c);
        if (!is_doubled || !accept(scanner, c))
            accept(scanner, '=');
    } else if (c == '-' && accept(scanner, '>')) {
        accept(scanner, '*');
    } else if (c == '+' || c == '-' || c == '&' || c == '|') {
        if (!accept(scanner, c))
            accept(scanner, '=');
    } else if (c == ':' || c == '#') {
        accept(scanner, c);
    } else if (c == '.' && current(scanner) == '.' && following(scanner) == '.') {
        advance(scanner);
        advance(scanner);
    } else if (c == '.') {
        accept_one_of(scanner, "*");
    } else if (c == '=' || c == '!' || c == '*' || c == '/' || c == '%' || c == '^') {
        accept(scanner, '=');
    } else if (c == 0 || !strchr("()[]{},;?~", c)) {
        return TOKEN_OTHER;
    }
    return TOKEN_PUNCTUATOR;
}

static TokenKind scan_token(Scanner *scanner, bool wants_header_name) {
    int c = current(scanner);
    if (is_digit(c) || (c == '.' && is_digit(following(scanner)))) {
        scan_number(scanner);
        return TOKEN_NUMBER;
    }
    if (is_word_character(c))
        return scan_word(scanner);
    if (c == '/' && (following(scanner) == '/' || following(scanner) == '*')) {
        scan_comment(scanner);
        return TOKEN_COMMENT;
    }
    if (wants_header_name && (c == '<' || c == '"')) {
        scan_quoted(scanner, c == '<' ? '>' : '"', false);
        return TOKEN_HEADER_NAME;
    }
    return c == '"' || c == '\'' ? scan_literal(scanner) : scan_punctuator(scanner);
}

static bool is_spelled(const char *text, const Token *token, const char *spelling) {
    const char *bytes = text + token->offset;
    for (size_t at = 0; at < token->length;) {
        size_t splice = token->spliced ? splice_length(bytes, token->length, at) : 0;
        if (!splice && (*spelling == '\0' || bytes[at] != *spelling))
            return false;
        at += splice ? splice : 1;
        spelling += !splice;
    }
    return *spelling == '\0' && token->kind != TOKEN_END;
}

static Directive directive_named(const char *text, const Token *name) {
    static const struct {
        const char *name;
        Directive directive;
    } names[] = {
        {"include", DIRECTIVE_INCLUDE}, {"include_next", DIRECTIVE_INCLUDE},
        {"define", DIRECTIVE_DEFINE},   {"undef", DIRECTIVE_UNDEF},
        {"if", DIRECTIVE_IF},           {"ifdef", DIRECTIVE_IFDEF},
        {"ifndef", DIRECTIVE_IFNDEF},   {"elif", DIRECTIVE_ELIF},
        {"elifdef", DIRECTIVE_ELIF},    {"elifndef", DIRECTIVE_ELIF},
        {"else", DIRECTIVE_ELSE},       {"endif", DIRECTIVE_ENDIF},
        {"pragma", DIRECTIVE_PRAGMA},   {"error", DIRECTIVE_MESSAGE},
        {"warning", DIRECTIVE_MESSAGE},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_spelled(text, name, names[i].name))
            return names[i].directive;
    return DIRECTIVE_OTHER;
}

// `end` is one past the tokens so far, of which at least the # belongs to the directive.
static bool header_name_follows(const char *text, const Token *end, Directive directive) {
    if (end[-1].starts_directive)
        return false;
    if (directive == DIRECTIVE_INCLUDE)
        return end[-2].starts_directive;
    return is_spelled(text, &end[-1], "(") && is_spelled(text, &end[-2], "__has_include");
}

// Each kind of bracket is counted alone, and each directive apart from the text around it.
static void pair_brackets(const char *text, Token *items, size_t count) {
    static const char brackets[] = "()[]{}";
    typedef struct {
        VECTOR(uint32_t) open[3];
    } Unclosed;
    Arena *arena = arena_new();
    Unclosed in_text = {0}, in_directive = {0};
    for (uint32_t index = 0; index < count; index++) {
        Token *token = &items[index];
        for (size_t kind = 0; token->starts_directive && kind < COUNT_OF(in_directive.open); kind++)
            in_directive.open[kind].count = 0;
        const char *bracket = token->kind == TOKEN_PUNCTUATOR ? strchr(brackets, text[token->offset]) : NULL;
        if (!bracket)
            continue;
        Unclosed *unclosed = token->directive ? &in_directive : &in_text;
        size_t kind = (size_t)(bracket - brackets) / 2;
        if ((bracket - brackets) % 2 == 0) {
            VECTOR_PUSH(arena, &unclosed->open[kind], index);
        } else if (unclosed->open[kind].count) {
            uint32_t open = unclosed->open[kind].items[--unclosed->open[kind].count];
            token->partner = open + 1;
            items[open].partner = index + 1;
        }
    }
    arena_free(arena);
}

Tokens lexer_scan(Arena *arena, const char *text, size_t length) {
    text = file_unify_line_ends(arena, (FileText){text, length}).bytes;
    Tokens tokens = {.text = text, .length = length};
    VECTOR(Token) list = {0};
    Scanner scanner = {.text = text, .length = length, .line = 1};
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        scanner.at = 3;
    skip_splices(&scanner);
    Directive directive = DIRECTIVE_NONE;
    bool line_is_empty = true;
    for (int c; (c = current(&scanner)) != END_OF_TEXT;) {
        if (c == '\n') {
            directive = DIRECTIVE_NONE;
            line_is_empty = true;
        }
        if (c == ' ' || (c >= '\t' && c <= '\r')) {
            advance(&scanner);
            continue;
        }
        Token token = {.offset = (uint32_t)scanner.at, .line = scanner.line};
        size_t splices = scanner.splices_skipped;
        Token *last = directive != DIRECTIVE_NONE ? &list.items[list.count - 1] : NULL;
        token.kind = scan_token(&scanner, last && header_name_follows(text, last + 1, directive));
        token.length = (uint32_t)(scanner.consumed - token.offset);
        token.spliced = scanner.splices_taken != splices;
        if (token.kind == TOKEN_COMMENT) {
            token.directive = directive;
            VECTOR_PUSH(arena, &tokens.comments, token);
            continue;
        }
        if (line_is_empty && is_spelled(text, &token, "#")) {
            token.starts_directive = true;
            directive = DIRECTIVE_OTHER;
        } else if (last && last->starts_directive) {
            last->directive = directive = directive_named(text, &token);
        }
        token.directive = directive;
        line_is_empty = false;
        VECTOR_PUSH(arena, &list, token);
    }
    pair_brackets(text, list.items, list.count);
    tokens.count = list.count;
    VECTOR_PUSH(arena, &list, (Token){.offset = (uint32_t)length, .line = scanner.line});
    tokens.items = list.items;
    return tokens;
}

bool token_is(const Tokens *tokens, size_t index, const char *spelling) {
    return is_spelled(tokens->text, token_get(tokens, index), spelling);
}

char *token_spelling(Arena *arena, const Tokens *tokens, size_t index) {
    const Token *token = token_get(tokens, index);
    const char *bytes = tokens->text + token->offset;
    char *spelling = arena_alloc(arena, (size_t)token->length + 1);
    for (size_t at = 0, count = 0; at < token->length;) {
        size_t splice = token->spliced ? splice_length(bytes, token->length, at) : 0;
        if (splice)
            at += splice;
        else
            spelling[count++] = bytes[at++];
    }
    return spelling;
}

size_t token_at_offset(const Tokens *tokens, size_t offset) {
    size_t low = 0;
    for (size_t high = tokens->count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        if (token_end(tokens, middle) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t token_directive_end(const Tokens *tokens, size_t index) {
    do
        index++;
    while (token_get(tokens, index)->directive != DIRECTIVE_NONE && !tokens->items[index].starts_directive);
    return index;
}

size_t token_partner(const Tokens *tokens, size_t index) {
    uint32_t partner = token_get(tokens, index)->partner;
    return partner ? partner - 1 : TOKEN_NOT_FOUND;
}

Location token_location(const Tokens *tokens, size_t index, const char *path) {
    const Token *token = token_get(tokens, index);
    const char *newline = token->offset ? memrchr(tokens->text, '\n', token->offset) : NULL;
    size_t line_start = newline ? (size_t)(newline - tokens->text) + 1 : 0;
    return (Location){path, token->line, (unsigned)(token->offset - line_start + 1)};
}
