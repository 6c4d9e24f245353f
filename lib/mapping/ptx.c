// Every register becomes 64 bits that an instruction reads as its own type. An input keeps its C++ type, so
// that a pointer stays one.
#include "mapping/ptx.h"

#include "mapping/ptx_forms.h"
#include "mapping/ptx_syntax.h"
#include "support/buffer.h"
#include "support/strings.h"
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_NUMBERED_REGISTERS = 256 };

typedef struct {
    Arena *arena;
    PtxOperands operands;
    Strings registers; // those in scope; a NULL marks where a scope starts
    Buffer code;
    bool has_carry, takes_carry;
    const char *refusal; // the first one
} Translator;

static const char *const special_registers[][2] = {
    {"laneid", "ptx::lane()"},
    {"warpid", "ptx::thread_rank() / 32"},
    {"lanemask_eq", "1u << ptx::lane()"},
    {"lanemask_lt", "(1u << ptx::lane()) - 1"},
    {"lanemask_le", "(2u << ptx::lane()) - 1"},
    {"lanemask_gt", "~1u << ptx::lane()"},
    {"lanemask_ge", "~0u << ptx::lane()"},
    {"clock", "(ptx::reg)clock64()"},
    {"clock64", "(ptx::reg)clock64()"},
    {"globaltimer", "(ptx::reg)clock64()"},
};

static const char *const coordinates[][2] = {
    {"tid.", "threadIdx"}, {"ntid.", "blockDim"}, {"ctaid.", "blockIdx"}, {"nctaid.", "gridDim"}};

static const char *refuse(Translator *translator, const char *format, const char *subject) {
    if (!translator->refusal)
        translator->refusal = arena_printf(translator->arena, format, subject);
    return "";
}

static bool is_output(const PtxOperand *operand) {
    return strpbrk(operand->constraint, "=+") != NULL;
}

static const char *type_name(PtxType type) {
    bool is_signed = type.kind == 's';
    if (type.kind == 'p')
        return "bool";
    if (type.kind == 'f' || type.kind == 'h')
        return type.bits == 64 ? "double" : "float";
    if (type.bits <= 16)
        return type.bits == 16 ? (is_signed ? "short" : "unsigned short")
               : is_signed     ? "signed char"
                               : "unsigned char";
    return type.bits == 64 ? (is_signed ? "long long" : "unsigned long long")
           : is_signed     ? "int"
                           : "unsigned";
}

static const char *bare_name(const char *text) {
    return text + strspn(text, "%");
}

// The variable behind %0 or a declared register, or NULL.
static const char *variable_for(Translator *translator, const char *text, bool is_written) {
    char *end = NULL;
    size_t index = text[0] == '%' && isdigit((unsigned char)text[1]) ? strtoul(text + 1, &end, 10) : 0;
    if (end && !*end && index < translator->operands.count) {
        bool has_register = is_output(&translator->operands.items[index]);
        if (is_written && !has_register)
            return refuse(translator, "the PTX writes to its input %s", text);
        return arena_printf(translator->arena, has_register ? "ptx_r%zu" : "ptx_%zu", index);
    }
    for (size_t i = translator->registers.count; i-- > 0;)
        if (translator->registers.items[i] && text_equal(translator->registers.items[i], bare_name(text)))
            return arena_printf(translator->arena, "ptx_t%zu", i);
    return NULL;
}

static const char *special_register(Arena *arena, const char *name) {
    for (size_t i = 0; i < COUNT_OF(special_registers); i++)
        if (text_equal(name, special_registers[i][0]))
            return special_registers[i][1];
    for (size_t i = 0; i < COUNT_OF(coordinates); i++) {
        const char *axis = text_starts_with(name, coordinates[i][0]) ? name + strlen(coordinates[i][0]) : "";
        if (strlen(axis) == 1 && strchr("xyz", *axis))
            return arena_printf(arena, "(unsigned)%s.%s", coordinates[i][1], axis);
    }
    return text_equal(name, "WARP_SZ") ? "32" : NULL;
}

// 0f and 0d give the bits of a float and a double. NULL when it is no number.
static const char *number(Arena *arena, const char *text, PtxType type) {
    const char *sign = *text == '-' ? "-" : "";
    const char *digits = text + strlen(sign);
    if (!isdigit((unsigned char)*digits))
        return NULL;
    char *end = NULL;
    char base = (char)(*digits == '0' ? tolower((unsigned char)digits[1]) : 0);
    bool is_prefixed = base == 'f' || base == 'd' || base == 'b';
    unsigned long long value =
        is_prefixed ? strtoull(digits + 2, &end, base == 'b' ? 2 : 16) : strtoull(digits, &end, 0);
    const char *real = NULL;
    if (base == 'f' || base == 'd')
        real = *end ? NULL
                    : arena_printf(arena, "%sptx::as<%s>(%#llxull)", sign, base == 'f' ? "float" : "double",
                                   value);
    else if (!*end || text_equal(end, "U"))
        return type.kind == 'f' ? arena_printf(arena, "(%s)%s%llull", type_name(type), sign, value)
                                : arena_printf(arena, "%s%lluull", sign, value);
    else if (strtod(digits, &end) >= 0 && !*end)
        real = text;
    return real ? arena_printf(arena, "(%s)%s", type.bits == 64 ? "double" : "float", real) : NULL;
}

static Strings vector_parts(Translator *translator, const char *text) {
    return *text == '{' ? strings_split(translator->arena, text, "{,}") : (Strings){0};
}

static const char *source_bits(Translator *translator, const char *text, PtxType type) {
    Arena *arena = translator->arena;
    Strings parts = vector_parts(translator, text);
    if (parts.count) {
        Strings terms = {0};
        PtxType part = {'b', type.bits / (unsigned)parts.count};
        for (size_t i = 0; i < parts.count; i++)
            VECTOR_PUSH(arena, &terms,
                        arena_printf(arena, "ptx::bits(ptx::as<%s>(%s)) << %zu", type_name(part),
                                     source_bits(translator, parts.items[i], part), i * part.bits));
        return strings_join(arena, terms, " | ");
    }
    if (*text == '!')
        return arena_printf(arena, "!(%s)", source_bits(translator, text + 1, type));
    const char *value = variable_for(translator, text, false);
    value = value ? value : special_register(arena, bare_name(text));
    value = value ? value : number(arena, text, type);
    return value ? value : refuse(translator, "the PTX operand '%s' has no translation", text);
}

static const char *address(Translator *translator, const char *text, PtxType type, bool is_shared,
                           unsigned index) {
    Arena *arena = translator->arena;
    size_t length = strlen(text);
    if (*text != '[' || text[length - 1] != ']')
        return refuse(translator, "'%s' is not a PTX address", text);
    const PtxType wide = {'s', 64};
    size_t base_length = strcspn(text, "+]");
    const char *base = source_bits(translator, arena_strndup(arena, text + 1, base_length - 1), wide);
    const char *offset =
        text[base_length] == '+'
            ? source_bits(translator, arena_strndup(arena, text + base_length + 1, length - base_length - 2),
                          wide)
            : "0";
    if (is_shared)
        base = arena_printf(arena, "ptx::from_shared(%s)", base);
    return arena_printf(arena, "ptx::at<%s>(%s, %s, %u)", type.kind ? type_name(type) : "char", base, offset,
                        index);
}

static PtxType operand_type(const PtxForm *form, char letter) {
    if (letter == 'u' || letter == 'p')
        return (PtxType){letter, letter == 'u' ? 32 : 1};
    PtxType type = form->types[letter == 'S'];
    type.bits *= letter == 'W' ? 2 : 1;
    return type;
}

// `lane` chooses an element of a vector, or a half of an f16x2.
static const char *source(Translator *translator, const PtxForm *form, char letter, const char *text,
                          unsigned lane) {
    Arena *arena = translator->arena;
    PtxType type = operand_type(form, letter);
    if (letter == 'm' || letter == 'g')
        return address(translator, text, type, letter == 'm' && form->is_shared, lane);
    if (form->vector_length > 1) {
        Strings parts = vector_parts(translator, text);
        if (parts.count != form->vector_length)
            return refuse(translator, "'%s' is not a PTX vector of the instruction's length", text);
        text = parts.items[lane];
    }
    const char *bits = source_bits(translator, text, type);
    if (type.kind == 'h')
        return arena_printf(arena, "ptx::from_half(ptx::bits(%s) >> %u, %s)", bits, 16 * lane,
                            form->flushes ? "true" : "false");
    const char *value = arena_printf(arena, "ptx::as<%s>(%s)", type_name(type), bits);
    return form->flushes && type.kind == 'f' ? arena_printf(arena, "ptx::flush(%s)", value) : value;
}

static const char *fill_in(Translator *translator, const PtxForm *form, const char *const *sources,
                           unsigned lane) {
    Buffer text = {0};
    for (const char *at = form->code; *at; at++) {
        if (*at == '@') {
            buffer_puts(&text, "ptx::");
        } else if (*at != '$') {
            buffer_putc(&text, *at);
        } else if (*++at == 'T') {
            buffer_puts(&text, type_name(form->types[0]));
        } else {
            int index = *at - '0';
            buffer_puts(&text, source(translator, form, form->operands[index], sources[index - 1], lane));
        }
    }
    return buffer_finish(&text, translator->arena);
}

static const char *result_bits(Translator *translator, const PtxForm *form, const char *const *sources,
                               unsigned lane) {
    Arena *arena = translator->arena;
    PtxType type = operand_type(form, form->operands[0]);
    const char *value = fill_in(translator, form, sources, lane);
    if (form->saturates)
        value = arena_printf(arena, "ptx::saturate(%s)", value);
    if (type.kind == 'h')
        return arena_printf(arena, "ptx::to_half(%s, %s)", value, form->flushes ? "true" : "false");
    return arena_printf(
        arena, form->flushes && type.kind == 'f' ? "ptx::bits(ptx::flush((%s)(%s)))" : "ptx::bits((%s)(%s))",
        type_name(type), value);
}

static void assign(Translator *translator, const char *target, const char *value) {
    const char *variable = variable_for(translator, target, true);
    if (variable)
        buffer_printf(&translator->code, "%s = %s; ", variable, value);
    else if (!text_equal(target, "_"))
        refuse(translator, "the PTX register '%s' is not declared in this statement", target);
}

// Every value is computed before the first is assigned, since a target may be a source too.
static void assign_parts(Translator *translator, const PtxForm *form, Strings targets,
                         const char *const *sources) {
    buffer_puts(&translator->code, "{ const ptx::reg ptx_parts[] = {");
    for (unsigned lane = 0; lane < form->vector_length; lane++)
        buffer_printf(&translator->code, "%s%s", lane ? ", " : "",
                      result_bits(translator, form, sources, lane));
    buffer_puts(&translator->code, "}; ");
    for (size_t i = 0; i < targets.count; i++)
        assign(translator, targets.items[i],
               form->vector_length > 1 ? arena_printf(translator->arena, "ptx_parts[%zu]", i)
                                       : arena_printf(translator->arena, "ptx_parts[0] >> %zu",
                                                      i * form->types[0].bits / targets.count));
    buffer_puts(&translator->code, "} ");
}

static void translate_result(Translator *translator, const PtxForm *form, const char *target,
                             const char *const *sources) {
    Strings parts = vector_parts(translator, target);
    if (form->vector_length > 1 && parts.count != form->vector_length) {
        refuse(translator, "'%s' is not a PTX vector of the instruction's length", target);
        return;
    }
    if (parts.count) {
        assign_parts(translator, form, parts, sources);
        return;
    }
    const char *value = result_bits(translator, form, sources, 0);
    if (form->types[0].kind == 'h' && form->types[0].bits == 32)
        value = arena_printf(translator->arena, "%s | %s << 16", value,
                             result_bits(translator, form, sources, 1));
    bool is_shuffle = strstr(form->code, "ptx_in_range") != NULL;
    const char *second = is_shuffle ? strchr(target, '|') : NULL;
    buffer_puts(&translator->code, is_shuffle ? "{ bool ptx_in_range; " : "");
    assign(translator, second ? arena_strndup(translator->arena, target, (size_t)(second - target)) : target,
           value);
    if (second)
        assign(translator, second + 1, "ptx_in_range");
    buffer_puts(&translator->code, is_shuffle ? "} " : "");
}

static bool fits(const PtxForm *form, const PtxInstruction *instruction) {
    bool is_pair = form->types[0].kind == 'h' && form->types[0].bits == 32;
    return instruction->operands.count == strlen(form->operands) - (*form->operands == '-') &&
           (form->vector_length == 1 || text_starts_with(instruction->name, "ld") ||
            text_starts_with(instruction->name, "st")) &&
           (!is_pair || (*form->operands == 'T' && !form->types[1].kind));
}

// With no size for the source, the whole is copied. A register in that place may be a predicate instead.
static void complete_copy(Translator *translator, PtxInstruction *copy) {
    const char *last = copy->operands.items[copy->operands.count - 1];
    if (copy->operands.count == 3)
        VECTOR_PUSH(translator->arena, &copy->operands, last);
    else if (!isdigit((unsigned char)*bare_name(last)))
        refuse(translator, "the PTX register '%s' as the last operand of cp.async has no translation", last);
}

// A vector's registers, as the initializers of an array.
static const char *tensor_registers(Translator *translator, const char *text, unsigned count, PtxType type) {
    Strings parts = vector_parts(translator, text), values = {0};
    if (parts.count != count)
        return refuse(translator, "'%s' is not a PTX vector of the instruction's length", text);
    for (unsigned i = 0; i < count; i++)
        VECTOR_PUSH(translator->arena, &values,
                    arena_printf(translator->arena, "ptx::as<%s>(%s)", type_name(type),
                                 source_bits(translator, parts.items[i], type)));
    return strings_join(translator->arena, values, ", ");
}

static void translate_tensor(Translator *translator, const PtxTensorForm *form, Strings operands) {
    Buffer *code = &translator->code;
    const char *result = type_name(form->result), *word = type_name(form->word);
    if (form->counts[1]) {
        buffer_printf(code, "{ %s ptx_d[4] = {%s}; ", result,
                      tensor_registers(translator, operands.items[3], form->counts[0], form->result));
        for (size_t i = 1; i < 3; i++)
            buffer_printf(code, "const %s ptx_%c[4] = {%s}; ", word, "dab"[i],
                          tensor_registers(translator, operands.items[i], form->counts[i], form->word));
        buffer_printf(code, "%s(ptx_d, ptx_a, ptx_b); ", form->function);
    } else {
        const char *row = address(translator, operands.items[1], (PtxType){0}, form->is_shared, 0);
        buffer_printf(code, "{ %s ptx_d[4]; %s(ptx_d, %s); ", result, form->function, row);
    }
    Strings targets = vector_parts(translator, operands.items[0]);
    if (targets.count != form->counts[0])
        refuse(translator, "'%s' is not a PTX vector of the instruction's length", operands.items[0]);
    for (size_t i = 0; i < targets.count; i++)
        assign(translator, targets.items[i], arena_printf(translator->arena, "ptx::bits(ptx_d[%zu])", i));
    buffer_puts(code, "} ");
}

static void translate_instruction(Translator *translator, PtxInstruction *instruction) {
    if (text_starts_with(instruction->name, "cp.async.") && instruction->operands.count >= 3)
        complete_copy(translator, instruction);
    PtxTensorForm tensor;
    if (!instruction->guard && ptx_find_tensor_form(translator->arena, instruction->name, &tensor) &&
        instruction->operands.count == (tensor.counts[1] ? 4 : 2)) {
        translate_tensor(translator, &tensor, instruction->operands);
        return;
    }
    PtxForm form;
    if (!ptx_find_form(translator->arena, instruction->name, &form) || !fits(&form, instruction)) {
        refuse(translator, "the PTX instruction '%s' has no translation", instruction->name);
        return;
    }
    bool reads_carry =
        text_starts_with(instruction->name + strlen("add"), "c.") && strstr(form.code, "ptx_carry");
    translator->takes_carry |= reads_carry && !translator->has_carry;
    translator->has_carry |= strstr(form.code, "ptx_carry") != NULL;
    if (instruction->guard)
        buffer_printf(&translator->code, "if (%s) { ",
                      source_bits(translator, instruction->guard, (PtxType){'p', 1}));
    buffer_puts(&translator->code, form.is_ordered ? "ptx::fence(); " : "");
    if (*form.operands != '-')
        translate_result(translator, &form, instruction->operands.items[0], instruction->operands.items + 1);
    else
        for (unsigned lane = 0; lane < form.vector_length; lane++)
            buffer_printf(&translator->code, "%s; ",
                          fill_in(translator, &form, instruction->operands.items, lane));
    buffer_puts(&translator->code, form.is_ordered ? "ptx::fence(); " : "");
    buffer_puts(&translator->code, instruction->guard ? "} " : "");
}

static void declare_register(Translator *translator, const char *name) {
    buffer_printf(&translator->code, "ptx::reg ptx_t%zu = 0; ", translator->registers.count);
    VECTOR_PUSH(translator->arena, &translator->registers, name);
}

// t<3> declares t0, t1 and t2.
static void declare_registers(Translator *translator, Strings names) {
    FOR_EACH (written, names) {
        const char *name = bare_name(*written);
        const char *count = strchr(name, '<');
        unsigned long total = count ? strtoul(count + 1, NULL, 10) : 0;
        if (!count)
            declare_register(translator, name);
        for (unsigned long i = 0; i < total && i < MOST_NUMBERED_REGISTERS; i++)
            declare_register(translator,
                             arena_printf(translator->arena, "%.*s%lu", (int)(count - name), name, i));
    }
}

static void close_scope(Translator *translator) {
    Strings *registers = &translator->registers;
    while (registers->count && registers->items[registers->count - 1])
        registers->count--;
    if (registers->count)
        registers->count--;
    else
        refuse(translator, "this '%s' closes a PTX scope that another asm statement opens", "}");
    buffer_puts(&translator->code, "} ");
}

static void translate_instructions(Translator *translator, PtxInstructions instructions) {
    FOR_EACH (instruction, instructions) {
        if (text_equal(instruction->name, "{")) {
            VECTOR_PUSH(translator->arena, &translator->registers, NULL);
            buffer_puts(&translator->code, "{ ");
        } else if (text_equal(instruction->name, "}")) {
            close_scope(translator);
        } else if (text_equal(instruction->name, ".reg")) {
            declare_registers(translator, instruction->operands);
        } else {
            translate_instruction(translator, instruction);
        }
    }
    FOR_EACH (name, translator->registers)
        if (!*name)
            refuse(translator, "this '%s' opens a PTX scope that another asm statement closes", "{");
}

PtxTranslation ptx_translate(Arena *arena, const char *assembly, PtxOperands operands) {
    Translator translator = {.arena = arena, .operands = operands};
    translate_instructions(&translator, ptx_parse(arena, assembly));
    const char *body = arena_strdup(arena, buffer_text(&translator.code));
    buffer_free(&translator.code);
    if (translator.refusal)
        return (PtxTranslation){.refusal = translator.refusal};

    Buffer code = {0};
    buffer_puts(&code, "do { ");
    for (size_t i = 0; i < operands.count; i++)
        buffer_printf(&code, "%sptx_%zu = (%s); ", is_output(&operands.items[i]) ? "auto &" : "const auto ",
                      i, operands.items[i].expression);
    buffer_puts(&code, "namespace ptx = ::cu2port::ptx; ");
    if (translator.has_carry)
        buffer_puts(&code, "bool ptx_carry = " PTX_GET_CARRY "(); ");
    for (size_t i = 0; i < operands.count; i++)
        if (is_output(&operands.items[i]))
            buffer_printf(&code,
                          strchr(operands.items[i].constraint, '+')
                              ? "ptx::reg ptx_r%zu = ptx::bits(ptx_%zu); "
                              : "ptx::reg ptx_r%zu = 0; ",
                          i, i);
    buffer_puts(&code, body);
    if (translator.has_carry)
        buffer_puts(&code, PTX_SET_CARRY "(ptx_carry); ");
    for (size_t i = 0; i < operands.count; i++)
        if (is_output(&operands.items[i]))
            buffer_printf(&code, "ptx::set(ptx_%zu, ptx_r%zu); ", i, i);
    buffer_puts(&code, "} while (0)");
    return (PtxTranslation){.code = buffer_finish(&code, arena), .takes_carry = translator.takes_carry};
}
