// Writes the tables of cu2port/abi.h. The user's macros are still defined at that point, so every name
// that the text brings starts with cu2port.
#include "opencl/host/registration.h"

#include "cu2port/abi.h"
#include "opencl/host/children.h"
#include "opencl/host/guards.h"
#include "opencl/host/lambdas.h"
#include "opencl/host/layouts.h"
#include "opencl/host/spelling.h"
#include "opencl/host/variables.h"
#include "support/text.h"

typedef struct {
    Sources *sources;
    const Declarations *declarations;
    Names names;
    Layouts layouts;
    Buffer lists, kernels, symbols, children;
    size_t kernel_count, table_count;
    const char *link_tag; // NULL without -rdc
} Tables;

// What only the device side's preprocessor lets through has no host counterpart.
static bool is_visible(Tables *tables, CXCursor cursor) {
    Arena *arena = tables->sources->arena;
    const char *name = arena_printf(arena, "%s%s", spelling_scope(arena, cursor), cursor_name(arena, cursor));
    return tables->sources->unit->host == tables->sources->unit->device ||
           !place_expanded(tables->sources, clang_getCursorLocation(cursor)).source ||
           map_get(&tables->declarations->visible, name);
}

static void refuse_kernel(Tables *tables, CXCursor kernel) {
    Sources *sources = tables->sources;
    Location location = cursor_is_in_system_header(kernel) ? (Location){.path = sources->unit->options.path}
                                                           : cursor_location(sources->arena, kernel);
    Diagnostic *error =
        diag_error(sources->diags, RULE_UNSUPPORTED_LAUNCH, location,
                   "cannot name an instantiation of the kernel '%s': %s", cursor_name(sources->arena, kernel),
                   tables->names.obstacle ? tables->names.obstacle : "its arguments are hidden");
    diag_advise(sources->diags, error, "pass a public type that is declared outside any function");
}

static const char *parameter_list(Tables *tables, const DeviceKernel *kernel) {
    if (!kernel->parameters.count)
        return "nullptr";
    const char *name = arena_printf(tables->sources->arena, "cu2port_parameters_%zu", tables->kernel_count);
    buffer_printf(&tables->lists, "    static const cu2port_parameter %s[] = {", name);
    FOR_EACH (parameter, kernel->parameters) {
        buffer_printf(&tables->lists, "%s{%llu, %d}", parameter == kernel->parameters.items ? "" : ", ",
                      (unsigned long long)parameter->size, parameter->is_pointer);
        layouts_assert(&tables->layouts, parameter->type);
    }
    buffer_puts(&tables->lists, "};\n");
    return name;
}

static const char *symbol_list(Tables *tables, const DeviceKernel *kernel) {
    if (!kernel->symbols.count)
        return "nullptr";
    const char *name = arena_printf(tables->sources->arena, "cu2port_symbols_%zu", tables->kernel_count);
    buffer_printf(&tables->lists, "    static const uint32_t %s[] = {", name);
    FOR_EACH (symbol, kernel->symbols)
        buffer_printf(&tables->lists, "%s%u", symbol == kernel->symbols.items ? "" : ", ", *symbol);
    buffer_puts(&tables->lists, "};\n");
    return name;
}

static void add_kernel(Tables *tables, const DeviceKernel *kernel) {
    bool has_stub = !clang_Cursor_isNull(kernel->cursor) && !(kernel->flags & CU2PORT_KERNEL_INITIALIZER) &&
                    is_visible(tables, kernel->cursor);
    const char *stub = has_stub ? names_kernel(&tables->names, kernel->cursor) : "nullptr";
    if (!stub) {
        refuse_kernel(tables, kernel->cursor);
        return;
    }
    const char *parameters = parameter_list(tables, kernel);
    const char *symbols = symbol_list(tables, kernel);
    buffer_printf(&tables->kernels, "        {\"%s\", %s,\n         %s, %zu, %s, %zu, 0x%x, %llu, %u},\n",
                  kernel->entry, stub, parameters, kernel->parameters.count, symbols, kernel->symbols.count,
                  kernel->flags, (unsigned long long)kernel->static_shared_size, kernel->launch_bound);
    tables->kernel_count++;
}

// NULL unless the symbol is made from one of the user's variable templates.
static const char *instance_name(Tables *tables, const DeviceSymbol *symbol) {
    Arena *arena = tables->sources->arena;
    const char *name = arena_printf(arena, "::%s", variables_instance_name(arena, symbol->linker_name));
    const char *pattern = arena_strndup(arena, name, strcspn(name, "<"));
    return text_ends_with(name, ">") && map_get(&tables->declarations->visible, pattern) ? name : NULL;
}

static const char *table_bytes(Tables *tables, const DeviceSymbol *symbol) {
    const char *name = arena_printf(tables->sources->arena, "cu2port_table_%zu", tables->table_count++);
    buffer_printf(&tables->lists, "    static const char %s[] = ", name);
    buffer_put_c_string(&tables->lists, symbol->table, symbol->size);
    buffer_puts(&tables->lists, ";\n");
    return name;
}

static void add_symbol(Tables *tables, const DeviceSymbol *symbol) {
    Arena *arena = tables->sources->arena;
    const char *shadow = "nullptr";
    bool has_shadow = !clang_Cursor_isNull(symbol->cursor);
    const char *instance = has_shadow ? NULL : instance_name(tables, symbol);
    if (symbol->table) {
        shadow = table_bytes(tables, symbol);
    } else if (instance) {
        shadow =
            arena_printf(arena, "cu2port::shadow_of<%llu>(%s)", (unsigned long long)symbol->size, instance);
    } else if (has_shadow && is_visible(tables, symbol->cursor)) {
        shadow = arena_printf(arena, "cu2port::shadow_of<%llu>(%s)", (unsigned long long)symbol->size,
                              variables_shadow(arena, symbol->cursor));
        layouts_assert(&tables->layouts, clang_getCursorType(symbol->cursor));
    } else if (has_shadow && !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(symbol->cursor))) {
        Diagnostics *diags = tables->sources->diags;
        Diagnostic *error =
            diag_error(diags, RULE_UNSUPPORTED_CONSTRUCT, cursor_location(arena, symbol->cursor),
                       "the host side must see '%s' too, to give it its first value", symbol->name);
        diag_advise(diags, error, "move its definition out of the test of __CUDA_ARCH__");
    }
    buffer_puts(&tables->symbols, "        {");
    buffer_put_c_string(&tables->symbols, symbol->name, strlen(symbol->name));
    buffer_printf(&tables->symbols, ", %s, %llu, %d, ", shadow, (unsigned long long)symbol->size,
                  has_shadow && variables_is_managed(arena, symbol->cursor));
    const char *link_name = tables->link_tag && !symbol->table
                                ? unit_link_name(arena, symbol->linker_name, tables->link_tag)
                                : NULL;
    if (link_name)
        buffer_put_c_string(&tables->symbols, link_name, strlen(link_name));
    buffer_puts(&tables->symbols, link_name ? "},\n" : "nullptr},\n");
}

static void add_children(Tables *tables) {
    Children children = children_find(tables->sources->arena, tables->sources->unit);
    FOR_EACH (child, children) {
        const char *stub = names_kernel(&tables->names, child->kernel);
        if (stub)
            buffer_printf(&tables->children, "        {0x%llxu, %s},\n", (unsigned long long)child->key,
                          stub);
        else
            refuse_kernel(tables, child->kernel);
    }
    buffer_puts(&tables->children, "        {0, nullptr},\n");
}

static const char *put_table(Buffer *out, const char *type, const char *name, const Buffer *rows) {
    if (rows->length)
        buffer_printf(out, "    static const %s %s[] = {\n%s    };\n", type, name, buffer_text(rows));
    return rows->length ? name : "nullptr";
}

static void put_statements(Buffer *out, const Tables *tables, const DeviceProgram *program,
                           const OpenclOptions *options) {
    FOR_EACH (hidden, tables->names.hidden_structs)
        buffer_printf(out, "    typedef %s;\n", *hidden);
    buffer_printf(out, "%s%s", buffer_text(&tables->layouts.text), buffer_text(&tables->lists));
    const char *kernels = put_table(out, "cu2port_kernel", "cu2port_kernels", &tables->kernels);
    const char *symbols = put_table(out, "cu2port_symbol", "cu2port_symbols", &tables->symbols);
    const char *children = put_table(out, "cu2port_child", "cu2port_children", &tables->children);
    unsigned warp_size = tables->sources->unit->options.warp_size;
    buffer_puts(out, "    static const cu2port_module cu2port_unit = {\n        ");
    buffer_put_c_string(out, options->kernels_name, strlen(options->kernels_name));
    buffer_printf(out, ", %s, %s, %zu, %s, %zu, %u, %d, %s};\n",
                  program->kernels.count ? "cu2port_source, cu2port_helpers" : "\"\", nullptr", kernels,
                  tables->kernel_count, symbols, program->symbols.count, warp_size ? warp_size : 32,
                  options->fast_math, children);
    buffer_printf(out, "    cu2port_register_unit(%d, &cu2port_unit);\n", CU2PORT_CONTRACT);
}

static void put_registration(Buffer *out, const Tables *tables, const DeviceProgram *program,
                             const OpenclOptions *options) {
    static const char constructor[] = "__attribute__((constructor(101))) static void cu2port_open_unit() {\n";
    buffer_puts(out, "\n#pragma GCC diagnostic ignored \"-Winvalid-offsetof\"\n"
                     "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n"
                     "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n\n");
    buffer_printf(
        out,
        "static_assert(CU2PORT_CONTRACT == %d,\n"
        "              \"this file was translated for another release's runtime; translate it again\");\n\n",
        CU2PORT_CONTRACT);
    static const char *const texts[][2] = {{"source", ""}, {"helpers", CU2PORT_HELPERS_SUFFIX}};
    for (size_t i = 0; program->kernels.count && i < COUNT_OF(texts); i++)
        buffer_printf(out, "static const char cu2port_%s[] =\n#include \"%s%s.inc\"\n    \"\";\n\n",
                      texts[i][0], options->kernels_name, texts[i][1]);
    bool waits = tables->names.launched.count > 0;
    buffer_puts(out, waits ? "namespace {\ntemplate <unsigned " LAMBDAS_DELAY "> struct cu2port_tables {\n"
                             "  static void cu2port_add() {\n"
                           : constructor);
    put_statements(out, tables, program, options);
    if (waits)
        buffer_printf(out, "  }\n};\n}\n\n%s    cu2port::after_lambdas<cu2port_tables>::cu2port_add();\n",
                      constructor);
    buffer_puts(out, "}\n");
}

const char *registration_make(Sources *sources, const Declarations *declarations,
                              const DeviceProgram *program, const OpenclOptions *options) {
    Tables tables = {.sources = sources,
                     .declarations = declarations,
                     .names = {.sources = sources, .global_objects = &declarations->global_objects}};
    tables.layouts.names = &tables.names;
    tables.link_tag =
        options->relocatable ? unit_link_tag(sources->arena, sources->unit->options.path) : NULL;
    FOR_EACH (kernel, program->kernels)
        add_kernel(&tables, kernel);
    FOR_EACH (symbol, program->symbols)
        add_symbol(&tables, symbol);
    if (sources->unit->has_children)
        add_children(&tables);
    Guards guards = guards_make(&tables.names, options->kernels_name);

    Buffer out = {0};
    buffer_printf(&out, "// Made by cu2port. Compile this file in place of %s", options->source_name);
    if (program->kernels.count)
        buffer_printf(&out, "; the kernels are in %s", options->kernels_name);
    buffer_puts(&out, ".\n");
    sources->counts_lines = tables.names.lambda_macros.count;
    FOR_EACH (macro, tables.names.lambda_macros)
        buffer_puts(&out, *macro);
    buffer_printf(&out, "%s#include <cu2port/unit.h>\n%s\n#include \"%s\"\n%s%s", guards.before, guards.given,
                  options->source_name, *guards.after ? "\n" : "", guards.after);
    if (program->kernels.count || program->symbols.count)
        put_registration(&out, &tables, program, options);
    buffer_free(&tables.layouts.text);
    buffer_free(&tables.lists);
    buffer_free(&tables.kernels);
    buffer_free(&tables.symbols);
    buffer_free(&tables.children);
    return buffer_finish(&out, sources->arena);
}
