#include "mapping/ptx_syntax.h"

#include "support/buffer.h"
#include "support/text.h"

#include <ctype.h>

static const char *skip_blanks(const char *at) {
    for (;;) {
        const char *comment_end = text_starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (comment_end)
            at = comment_end + 2;
        else if (text_starts_with(at, "//"))
            at += strcspn(at, "\n");
        else if (isspace((unsigned char)*at))
            at++;
        else
            return at;
    }
}

static const char *read_word(Arena *arena, const char **at, const char *also_allowed) {
    const char *start = *at;
    while (isalnum((unsigned char)**at) || (**at && strchr(also_allowed, **at)))
        ++*at;
    const char *word = arena_strndup(arena, start, (size_t)(*at - start));
    *at = skip_blanks(*at);
    return word;
}

static Strings read_operands(Arena *arena, const char **at) {
    Strings operands = {0};
    Buffer operand = {0};
    for (int depth = 0; **at && **at != ';' && (depth || **at != '}'); *at = skip_blanks(*at + 1)) {
        depth += (**at == '{' || **at == '[') - (**at == '}' || **at == ']');
        if (**at == ',' && !depth)
            VECTOR_PUSH(arena, &operands, arena_strdup(arena, buffer_text(&operand)));
        else
            buffer_putc(&operand, **at);
        if (**at == ',' && !depth)
            buffer_free(&operand);
    }
    if (operand.length)
        VECTOR_PUSH(arena, &operands, buffer_finish(&operand, arena));
    return operands;
}

static PtxInstruction read_instruction(Arena *arena, const char **at) {
    PtxInstruction instruction = {0};
    if (**at == '{' || **at == '}') {
        instruction.name = *(*at)++ == '{' ? "{" : "}";
        return instruction;
    }
    if (**at == '@') {
        ++*at;
        instruction.guard = read_word(arena, at, "_$%!");
    }
    instruction.name = read_word(arena, at, "_$.:");
    while (**at == '.') // PTX allows blanks before a modifier
        instruction.name = arena_printf(arena, "%s%s", instruction.name, read_word(arena, at, "_.:"));
    if (text_starts_with(instruction.name, ".reg.") && !text_starts_with(instruction.name, ".reg.v"))
        instruction.name = ".reg";
    instruction.operands = read_operands(arena, at);
    return instruction;
}

PtxInstructions ptx_parse(Arena *arena, const char *assembly) {
    PtxInstructions instructions = {0};
    for (const char *at = skip_blanks(assembly); *at; at = skip_blanks(at)) {
        if (*at == ';')
            at++;
        else
            VECTOR_PUSH(arena, &instructions, read_instruction(arena, &at));
    }
    return instructions;
}
