#include "frontend/repair.h"

#include <ctype.h>
#include <string.h>

static bool follows_word(const char *text, size_t at, const char *word) {
    size_t length = strlen(word);
    while (at > 0 && isspace((unsigned char)text[at - 1]))
        at--;
    return at >= length && memcmp(text + at - length, word, length) == 0;
}

// The end of three such characters with blanks between them, or 0.
static size_t chevron_end(const char *text, size_t length, size_t at, char character) {
    for (int found = 0; found < 3; found++, at++) {
        while (found && at < length && (text[at] == ' ' || text[at] == '\t'))
            at++;
        if (at >= length || text[at] != character)
            return 0;
    }
    return at;
}

static size_t string_end(const char *text, size_t length, size_t at) {
    for (at++; at < length && text[at] != '"' && text[at] != '\n'; at++)
        at += text[at] == '\\';
    return at;
}

bool repair_chevrons(char *text, size_t length) {
    bool changed = false;
    bool in_launch = false;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '"') {
            at = string_end(text, length, at);
            continue;
        }
        in_launch = in_launch && text[at] != ';';
        char character = in_launch ? '>' : '<';
        size_t end = chevron_end(text, length, at, character);
        if (!end || follows_word(text, at, "operator"))
            continue;
        changed |= end - at > 3;
        memset(text + at, ' ', end - at);
        // The outer ends stay where they were, so the launch keeps its extent.
        memset(in_launch ? text + end - 3 : text + at, character, 3);
        in_launch = !in_launch;
        at = end - 1;
    }
    return changed;
}

// Where the storage words that end just before `at` begin; `at` itself unless one of them is CUDA's.
static size_t storage_start(const char *text, size_t at) {
    static const char *const words[] = {"__shared__",  "__device__", "__constant__",
                                        "__managed__", "static",     "extern"};
    size_t start = at;
    bool has_attribute = false;
    for (size_t i = 0; i < sizeof words / sizeof *words;) {
        if (!follows_word(text, start, words[i])) {
            i++;
            continue;
        }
        while (isspace((unsigned char)text[start - 1]))
            start--;
        start -= strlen(words[i]);
        has_attribute |= words[i][0] == '_';
        i = 0;
    }
    bool is_whole_word = start == 0 || !(isalnum((unsigned char)text[start - 1]) || text[start - 1] == '_');
    return has_attribute && is_whole_word ? start : at;
}

// The end of the parentheses that open at the next character that is not blank, or 0.
static size_t parentheses_end(const char *text, size_t length, size_t at) {
    for (int depth = 0; at < length && (depth || text[at] == '(' || text[at] == ' '); at++) {
        depth += (text[at] == '(') - (text[at] == ')');
        if (text[at] == ')' && !depth)
            return at + 1;
    }
    return 0;
}

static void reverse(char *text, size_t begin, size_t end) {
    for (; begin + 1 < end; begin++, end--) {
        char first = text[begin];
        text[begin] = text[end - 1];
        text[end - 1] = first;
    }
}

bool repair_alignas(char *text, size_t length) {
    static const char word[] = "alignas";
    bool changed = false;
    for (size_t at = 1; at + strlen(word) < length; at++) {
        if (text[at] == '"')
            at = string_end(text, length, at);
        if (at + strlen(word) >= length || !isspace((unsigned char)text[at - 1]) ||
            memcmp(text + at, word, strlen(word)) != 0)
            continue;
        size_t start = storage_start(text, at);
        size_t end = parentheses_end(text, length, at + strlen(word));
        if (start == at || !end)
            continue;
        reverse(text, start, at);
        reverse(text, at, end);
        reverse(text, start, end);
        changed = true;
        at = end - 1;
    }
    return changed;
}

static bool starts_assembly(const char *text, size_t at) {
    static const char *const words[] = {"asm", "__asm__", "volatile", "__volatile__"};
    for (size_t i = 0; text[at] == '(' && i < sizeof words / sizeof *words; i++)
        if (follows_word(text, at, words[i]))
            return true;
    return false;
}

// Only the template is looked at: it ends at the first colon outside its strings.
bool repair_register_names(char *text, size_t length) {
    bool changed = false;
    bool in_template = false;
    for (size_t at = 0; at < length; at++) {
        if (text[at] != '"') {
            in_template = starts_assembly(text, at) || (in_template && !strchr(":;)", text[at]));
            continue;
        }
        for (size_t end = string_end(text, length, at); at < end; at++) {
            if (!in_template || text[at] != '%' || at + 1 == end)
                continue;
            if (text[at + 1] == '%') {
                at++;
            } else if (isalpha((unsigned char)text[at + 1])) {
                text[at] = ' ';
                changed = true;
            }
        }
    }
    return changed;
}

bool repair_operand_commas(char *text, size_t length) {
    bool changed = false;
    int depth = 0; // of parentheses, inside an asm statement
    bool in_operands = false;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '"') {
            if (in_operands && depth == 1 && text[at - 1] == ' ' && follows_word(text, at, ")")) {
                text[at - 1] = ',';
                changed = true;
            }
            at = string_end(text, length, at);
        } else if (depth || starts_assembly(text, at)) {
            depth += (text[at] == '(') - (text[at] == ')');
            in_operands = depth && (in_operands || text[at] == ':');
        }
    }
    return changed;
}
