#include "report.h"

#include "support/text.h"

#include <stdlib.h>
#include <unistd.h>

// Generated code can have lines of megabytes.
enum { EXCERPT_LIMIT = 400 };

typedef struct {
    Buffer out;
    bool has_color;
    Arena *arena; // holds the file
    const char *path;
    FileText text;
    VECTOR(const char *) lines;
} Printer;

static bool is_terminal(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && text_equal(terminal, "dumb"));
}

static bool wants_color(const Command *command, FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    if (command->option[OPTION_COLOR] && !command_option_is(command, OPTION_COLOR, "auto"))
        return command_option_is(command, OPTION_COLOR, "always");
    return is_terminal(stream) && !(refusal && *refusal);
}

static void put_style(Printer *printer, const char *code) {
    if (printer->has_color)
        buffer_printf(&printer->out, "\033[%sm", code);
}

// A control character in a source or a file's name must not reach the terminal.
static void put_visible(Printer *printer, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool is_control = ((unsigned char)text[i] < ' ' && text[i] != '\t') || text[i] == '\x7f';
        buffer_putc(&printer->out, is_control ? '?' : text[i]);
    }
}

static void put_message(Printer *printer, const char *text) {
    for (size_t length; text[length = strcspn(text, "\n")]; text += length + 1) {
        put_visible(printer, text, length);
        buffer_putc(&printer->out, '\n');
    }
    put_visible(printer, text, strlen(text));
}

static const char *find_line(Printer *printer, Location location) {
    if (!printer->path || !text_equal(printer->path, location.path)) {
        arena_free(printer->arena);
        printer->arena = arena_new();
        printer->path = location.path;
        memset(&printer->lines, 0, sizeof printer->lines);
        if (!file_exists(location.path) || !file_read(printer->arena, location.path, &printer->text))
            return NULL;
        for (const char *at = printer->text.bytes; *at; at += *at != '\0') {
            VECTOR_PUSH(printer->arena, &printer->lines, at);
            at += strcspn(at, "\r\n");
            at += text_starts_with(at, "\r\n");
        }
    }
    return location.line <= printer->lines.count ? printer->lines.items[location.line - 1] : NULL;
}

static void put_excerpt(Printer *printer, Location location) {
    const char *line = location.path && location.line ? find_line(printer, location) : NULL;
    size_t length = 0;
    while (line && length <= EXCERPT_LIMIT && !strchr("\r\n", line[length]))
        length++;
    if (!length || length > EXCERPT_LIMIT)
        return;
    size_t start = text_mark_length(line);
    buffer_printf(&printer->out, "%5u | ", location.line);
    put_visible(printer, line + start, length - start);
    buffer_puts(&printer->out, "\n      | ");
    for (size_t i = start; i + 1 < location.column && i < length; i++)
        if ((line[i] & 0xc0) != 0x80)
            buffer_putc(&printer->out, line[i] == '\t' ? '\t' : ' ');
    put_style(printer, "1;32");
    buffer_putc(&printer->out, '^');
    put_style(printer, "0");
    buffer_putc(&printer->out, '\n');
}

static void put_diagnostic(Printer *printer, const Diagnostic *diagnostic) {
    static const char *const names[] = {"note", "warning", "error"};
    static const char *const colors[] = {"1;36", "1;35", "1;31"};
    Location location = diagnostic->location;
    const char *place = location.path ? location.path : "cu2port";
    put_style(printer, "1");
    put_visible(printer, place, strlen(place));
    if (location.path && location.line)
        buffer_printf(&printer->out, ":%u:%u", location.line, location.column ? location.column : 1);
    buffer_puts(&printer->out, ": ");
    put_style(printer, colors[diagnostic->severity]);
    buffer_printf(&printer->out, "%s: ", names[diagnostic->severity]);
    put_style(printer, "0");
    put_message(printer, diagnostic->message);
    buffer_printf(&printer->out, " [%s]\n", rule_id(diagnostic->rule));
    put_excerpt(printer, location);
    if (diagnostic->advice) {
        buffer_puts(&printer->out, "  advice: ");
        put_message(printer, diagnostic->advice);
        buffer_putc(&printer->out, '\n');
    }
}

void report_print(const Command *command, FILE *stream, const Diagnostics *diags, size_t first) {
    Printer printer = {.has_color = wants_color(command, stream), .arena = arena_new()};
    for (size_t i = first; i < diags->list.count; i++)
        put_diagnostic(&printer, diags->list.items[i]);
    // In one piece, so that the messages of a parallel make do not mix.
    (void)fwrite(buffer_text(&printer.out), 1, printer.out.length, stream);
    buffer_free(&printer.out);
    arena_free(printer.arena);
}

void report_flush(Command *command) {
    report_print(command, stderr, &command->diags, command->printed);
    command->printed = command->diags.list.count;
}

void report_progress(void *context, size_t done, size_t total) {
    (void)context;
    if (total < 2 || (done != total && done % (total / 200 + 1)) || !is_terminal(stderr))
        return;
    if (done < total)
        (void)fprintf(stderr, "\r\033[K[%zu/%zu] files", done, total);
    else
        (void)fputs("\r\033[K", stderr);
}

const char *report_count(Arena *arena, size_t count, const char *noun) {
    return arena_printf(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}
