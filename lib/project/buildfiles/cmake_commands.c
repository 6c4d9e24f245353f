// Reads a CMake file as a list of commands, and adds or removes whole ones.
#include "project/buildfiles/cmake.h"

#include "support/text.h"

#include <ctype.h>

bool cmake_is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

bool cmake_matches(const BuildFile *build, const char *pattern, Span span) {
    return text_matches(pattern, buildfile_text(build, span));
}

bool cmake_is(const BuildFile *build, const CmakeCommand *command, const char *pattern) {
    return fnmatch(pattern, buildfile_text(build, command->name), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool cmake_has_argument(const BuildFile *build, const CmakeCommand *command, size_t index,
                        const char *pattern) {
    return index < command->arguments.count && cmake_matches(build, pattern, command->arguments.items[index]);
}

// After [[...]] or [=[...]=]; `at` when none starts here.
static size_t skip_brackets(const BuildFile *build, size_t at) {
    const char *text = build->text + at;
    size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    if (*text != '[' || text[level + 1] != '[')
        return at;
    const char *close = strstr(text, arena_printf(build->arena, "]%.*s]", (int)level, text + 1));
    return close ? (size_t)(close - build->text) + level + 2 : build->length;
}

static size_t skip_comment(const BuildFile *build, size_t at) {
    size_t end = skip_brackets(build, at + 1);
    return end > at + 1 ? end : at + strcspn(build->text + at, "\n");
}

static size_t skip_argument(const BuildFile *build, size_t at) {
    size_t end = skip_brackets(build, at);
    if (end > at)
        return end;
    for (bool is_quoted = false;
         end < build->length && (is_quoted || !strchr(" \t\r\n()#", build->text[end])); end++) {
        is_quoted ^= build->text[end] == '"';
        end += build->text[end] == '\\' && end + 1 < build->length;
    }
    return end;
}

// False when the parenthesis that opens here is never closed.
static bool read_arguments(const BuildFile *build, size_t open, CmakeCommand *command) {
    size_t depth = 1, stretch = open + 1;
    for (size_t at = open + 1; at < build->length;) {
        char c = build->text[at];
        size_t end = c == '#' ? skip_comment(build, at) : skip_argument(build, at);
        depth += (c == '(') - (c == ')');
        if (c == '#' || !depth) {
            VECTOR_PUSH(build->arena, &command->text, (Span){stretch, at});
            stretch = end;
        } else if (end > at) {
            VECTOR_PUSH(build->arena, &command->arguments, (Span){at, end});
        }
        at = end > at ? end : at + 1;
        command->whole.end = at;
        if (!depth)
            return true;
    }
    return false;
}

CmakeCommands cmake_read(const BuildFile *build) {
    const char *text = build->text;
    CmakeCommands commands = {0};
    size_t at = 0, depth = 0, body_start = 0;
    while (at < build->length) {
        CmakeCommand command = {
            .whole = {at, at}, .name = {at, at}, .is_in_body = depth, .body_start = body_start};
        while (cmake_is_name_character(text[command.name.end]))
            command.name.end++;
        size_t open = command.name.end + strspn(text + command.name.end, " \t");
        if (command.name.end == at || text[open] != '(') {
            at = text[at] == '#' ? skip_comment(build, at) : command.name.end + (command.name.end == at);
            continue;
        }
        if (!read_arguments(build, open, &command))
            break;
        VECTOR_PUSH(build->arena, &commands.list, command);
        if (cmake_is(build, &command, "@(macro|function)") && !depth++)
            body_start = at;
        depth -= depth && cmake_is(build, &command, "end@(macro|function)");
        at = command.whole.end;
    }
    commands.end = at;
    return commands;
}

const char *cmake_argument(const BuildFile *build, const CmakeCommand *command, size_t index) {
    if (index >= command->arguments.count)
        return "";
    Span span = command->arguments.items[index];
    bool is_quoted = cmake_matches(build, "\"*\"", span);
    return buildfile_text(build, (Span){span.start + is_quoted, span.end - is_quoted});
}

const char *cmake_find_argument(const BuildFile *build, const CmakeCommand *command, const char *pattern) {
    for (size_t i = 0; i < command->arguments.count; i++)
        if (text_matches(pattern, cmake_argument(build, command, i)))
            return cmake_argument(build, command, i);
    return NULL;
}

static const char *indentation(const BuildFile *build, const CmakeCommand *command) {
    size_t start = command->whole.start;
    while (start > 0 && strchr(" \t", build->text[start - 1]))
        start--;
    return buildfile_text(build, (Span){start, command->whole.start});
}

void cmake_remove(BuildFile *build, const CmakeCommand *command) {
    Span span = command->whole;
    const char *newline = buildfile_newline(build);
    span.start -= strlen(indentation(build, command));
    span.end += text_starts_with(build->text + span.end, newline) ? strlen(newline) : 0;
    buildfile_replace(build, span, "");
}

void cmake_append(BuildFile *build, const CmakeCommand *command, const char *text) {
    const char *line =
        arena_printf(build->arena, "%s%s%s", buildfile_newline(build), indentation(build, command), text);
    if (!text_starts_with(build->text + command->whole.end, line))
        buildfile_insert(build, command->whole.end, line);
}
