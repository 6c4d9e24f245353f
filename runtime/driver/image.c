#define _GNU_SOURCE
#include "image.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cu2port/image.h"

enum { MOST_ITEMS = 1 << 20, LARGEST_PARAMETER = 1 << 15 };

// After damage, every word is empty and every number 0.
typedef struct {
    Image *image;
    const char *at;
    bool is_damaged;
} Reader;

static void *keep(Reader *reader, size_t size) {
    void *memory = calloc(1, size + 1);
    if (!memory) { // so the size is not one that the translator wrote
        reader->is_damaged = true;
        return NULL;
    }
    cu2port_list_append(&reader->image->memory, memory);
    return memory;
}

static char *keep_text(Reader *reader, size_t length) {
    char *text = keep(reader, length);
    reader->at += length;
    return text ? memcpy(text, reader->at - length, length) : "";
}

static void skip_blanks(Reader *reader) {
    for (bool is_comment = false; *reader->at; reader->at++) {
        is_comment = *reader->at == '/' || (is_comment && *reader->at != '\n');
        if (!is_comment && !isspace((unsigned char)*reader->at))
            return;
    }
}

static size_t word_length(Reader *reader) {
    size_t length = 0;
    skip_blanks(reader);
    while (!reader->is_damaged && reader->at[length] && !isspace((unsigned char)reader->at[length]))
        length++;
    reader->is_damaged |= length == 0;
    return length;
}

static bool accept(Reader *reader, const char *word) {
    bool is_there = word_length(reader) == strlen(word) && strncmp(reader->at, word, strlen(word)) == 0;
    reader->at += is_there ? strlen(word) : 0;
    return is_there;
}

static void expect(Reader *reader, const char *word) {
    reader->is_damaged |= !accept(reader, word);
}

static size_t number(Reader *reader, size_t most) {
    size_t length = word_length(reader);
    char *end = NULL;
    size_t value = length ? strtoull(reader->at, &end, 10) : 0;
    reader->at += length;
    reader->is_damaged |= end != reader->at || value > most;
    return reader->is_damaged ? 0 : value;
}

static void read_symbol(Reader *reader, cu2port_symbol *symbol) {
    expect(reader, "symbol");
    symbol->name = keep_text(reader, word_length(reader));
    symbol->size = number(reader, SIZE_MAX / 4);
    symbol->is_managed = (uint32_t)number(reader, 1);
    unsigned char *bytes = keep(reader, symbol->size);
    symbol->shadow = bytes;
    if (accept(reader, "-"))
        return;
    reader->is_damaged |= word_length(reader) != 2 * symbol->size;
    for (size_t i = 0; i < symbol->size && !reader->is_damaged; i++, reader->at += 2)
        bytes[i] = (unsigned char)strtoul((char[]){reader->at[0], reader->at[1], 0}, NULL, 16);
}

static void read_parameters(Reader *reader, cu2port_kernel *kernel, struct CUfunc_st *function) {
    uint32_t count = (uint32_t)number(reader, LARGEST_PARAMETER);
    cu2port_parameter *parameters = keep(reader, count * sizeof *parameters);
    size_t *offsets = keep(reader, (count + 1) * sizeof *offsets);
    for (uint32_t i = 0; i < count && !reader->is_damaged; i++) {
        parameters[i].size = (uint32_t)number(reader, LARGEST_PARAMETER);
        offsets[i] = round_up(offsets[i], larger(number(reader, LARGEST_PARAMETER), 1));
        offsets[i + 1] = offsets[i] + parameters[i].size;
        parameters[i].is_pointer = (uint32_t)number(reader, parameters[i].size == sizeof(void *));
    }
    kernel->parameters = parameters;
    kernel->parameter_count = count;
    function->offsets = offsets;
    function->arguments = keep(reader, reader->is_damaged ? 0 : offsets[count]);
}

static void read_kernel(Reader *reader, cu2port_kernel *kernel, struct CUfunc_st *function,
                        size_t symbol_count) {
    expect(reader, "kernel");
    *function = (struct CUfunc_st){keep_text(reader, word_length(reader)), kernel, .block = {1, 1, 1}};
    kernel->entry = keep_text(reader, word_length(reader));
    kernel->flags = (uint32_t)number(reader, UINT32_MAX);
    kernel->stub = kernel->flags & CU2PORT_KERNEL_INITIALIZER ? NULL : function;
    kernel->static_shared_size = number(reader, UINT32_MAX);
    kernel->launch_bound = (uint32_t)number(reader, UINT32_MAX);
    read_parameters(reader, kernel, function);
    kernel->symbol_count = (uint32_t)number(reader, symbol_count);
    uint32_t *symbols = keep(reader, kernel->symbol_count * sizeof *symbols);
    for (uint32_t i = 0; i < kernel->symbol_count && !reader->is_damaged; i++)
        symbols[i] = (uint32_t)number(reader, symbol_count - 1);
    kernel->symbols = symbols;
    reader->is_damaged |= !kernel->stub && kernel->parameter_count > 0;
}

static void read_unit(Reader *reader, const char *name) {
    Unit *unit = cu2port_new(sizeof *unit);
    cu2port_module *module = &unit->module;
    cu2port_list_append(&reader->image->memory, unit);
    cu2port_list_append(&reader->image->units, unit);
    module->name = name;
    module->warp_size = (uint32_t)number(reader, 64);
    module->fast_math = (uint32_t)number(reader, 1);
    module->symbol_count = (uint32_t)number(reader, MOST_ITEMS);
    module->kernel_count = (uint32_t)number(reader, MOST_ITEMS);
    size_t source_size = number(reader, UINT32_MAX);
    cu2port_symbol *symbols = keep(reader, module->symbol_count * sizeof *symbols);
    cu2port_kernel *kernels = keep(reader, module->kernel_count * sizeof *kernels);
    unit->functions = keep(reader, module->kernel_count * sizeof *unit->functions);
    for (uint32_t i = 0; i < module->symbol_count && !reader->is_damaged; i++)
        read_symbol(reader, &symbols[i]);
    for (uint32_t i = 0; i < module->kernel_count && !reader->is_damaged; i++)
        read_kernel(reader, &kernels[i], &unit->functions[i], module->symbol_count);
    module->symbols = symbols;
    module->kernels = kernels;
    expect(reader, "source");
    reader->is_damaged |= strnlen(reader->at, source_size + 1) <= source_size;
    if (!reader->is_damaged)
        module->source = keep_text(reader, source_size + 1) + 1; // after the newline
}

const char *cu2port_image_read(Image *image, const char *text, const char *name) {
    *image = (Image){0};
    if (strncmp(text, CU2PORT_IMAGE_MARK, strlen(CU2PORT_IMAGE_MARK)) != 0)
        return "is no module of cu2port. NVIDIA's PTX and binaries do not run on OpenCL; compile its CUDA "
               "source "
               "with cu2port cc and -ptx, -cubin or -fatbin";
    Reader reader = {image, text + strlen(CU2PORT_IMAGE_MARK), false};
    size_t version = number(&reader, UINT32_MAX);
    if (version != CU2PORT_IMAGE_VERSION || number(&reader, UINT32_MAX) != CU2PORT_CONTRACT)
        return "was made by another release of cu2port; compile it again";
    char *kept_name = cu2port_duplicate(name, strlen(name) + 1);
    cu2port_list_append(&image->memory, kept_name);
    for (image->start = image->end = reader.at; accept(&reader, "unit"); image->end = reader.at)
        read_unit(&reader, kept_name);
    expect(&reader, "end");
    return reader.is_damaged ? "is damaged or cut short" : NULL;
}

void cu2port_image_free(Image *image) {
    for (size_t i = 0; i < image->memory.count; i++)
        free(image->memory.items[i]);
    cu2port_list_clear(&image->memory);
    cu2port_list_clear(&image->units);
}
