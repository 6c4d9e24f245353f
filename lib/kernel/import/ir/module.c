// Runs clang, and answers small questions about what it made.
#include "kernel/import/ir/module.h"

#include "support/buffer.h"
#include "support/path.h"
#include "support/process.h"
#include "support/strings.h"
#include "support/text.h"

#include <ctype.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>
#include <llvm/Config/llvm-config.h>
#include <stdlib.h>

enum { NVPTX_SHARED_SPACE = 3 };

char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

static Strings compile_command(Arena *arena, const UnitOptions *options, const char *clang) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, clang ? clang : CU2PORT_CLANG);
    strings_add_all(arena, &command, unit_clang_arguments(arena, options, SIDE_DEVICE));
    STRINGS_ADD(arena, &command, "-O0", "-Xclang", "-disable-O0-optnone", "-Xclang", "-disable-llvm-passes",
                "-fno-discard-value-names", "-gline-tables-only", "-fdebug-compilation-dir=.");
    // CUDA programs get away with these kinds of undefined behaviour, so LLVM must not act on them.
    STRINGS_ADD(arena, &command, "-fno-strict-return", "-fno-strict-float-cast-overflow",
                "-fno-delete-null-pointer-checks", "-fno-finite-loops", "-Xclang",
                "-no-enable-noundef-analysis");
    if (options->is_device_only) // every variable's first value is taken from here
        STRINGS_ADD(arena, &command, "-fkeep-persistent-storage-variables");
    // With -fgpu-rdc, static kernels and variables would get other names than libclang gives them.
    STRINGS_ADD(arena, &command, "-fno-gpu-rdc", "-fno-color-diagnostics", "-c", "-emit-llvm", "-o", "-",
                options->path);
    return command;
}

static LLVMModuleRef parse_bitcode(LLVMContextRef context, FileText bitcode, Location file,
                                   Diagnostics *diags) {
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(bitcode.bytes, bitcode.length, "");
    LLVMModuleRef module = NULL;
    char *message = NULL;
    if (!LLVMParseIRInContext(context, buffer, &module, &message))
        return module;
    diag_error(diags, RULE_ENVIRONMENT, file, "clang's output cannot be read: %s", message);
    LLVMDisposeMessage(message);
    return NULL;
}

LLVMModuleRef ir_compile(LLVMContextRef context, const UnitOptions *options, const char *clang,
                         Diagnostics *diags) {
    Arena *arena = arena_new();
    Strings command = compile_command(arena, options, clang);
    Location file = {.path = options->path};
    LLVMModuleRef module = NULL;
    ProcessResult result;
    if (!process_capture(arena, command, &result)) {
        file_report(diags, "run", command.items[0]);
    } else if (result.status) {
        const char *error = strstr(result.errors.bytes, "error: ");
        error = error ? error + strlen("error: ") : "it crashed";
        diag_error(diags, RULE_PARSE, file, "clang cannot compile the device code: %.*s",
                   (int)strcspn(error, "\n"), error);
    } else {
        module = parse_bitcode(context, result.output, file, diags);
    }
    arena_free(arena);
    return module;
}

static void report_link_error(LLVMDiagnosticInfoRef finding, void *diags) {
    if (LLVMGetDiagInfoSeverity(finding) != LLVMDSError)
        return;
    char *message = LLVMGetDiagInfoDescription(finding);
    diag_error(diags, RULE_PARSE, (Location){0}, "device code cannot be linked: %s", message);
    LLVMDisposeMessage(message);
}

// With no handler, LLVM would print the error and exit.
bool ir_link(LLVMModuleRef module, LLVMModuleRef other, Diagnostics *diags) {
    LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(module), report_link_error, diags);
    bool failed = LLVMLinkModules2(module, other);
    LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(module), NULL, NULL);
    return !failed;
}

bool ir_link_source(LLVMModuleRef module, const Unit *unit, const char *clang, const char *source,
                    Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *folder = file_make_temporary_folder(arena);
    if (!folder)
        return file_report(diags, "make", "a temporary folder");
    UnitOptions options = {.path = path_join(arena, folder, "helpers.cu"),
                           .headers = unit->options.headers,
                           .warp_size = unit->options.warp_size};
    Diagnostics failures = {.arena = arena};
    LLVMModuleRef helpers = NULL;
    if (file_write(options.path, source, strlen(source), 0))
        helpers = ir_compile(LLVMGetModuleContext(module), &options, clang, &failures);
    else
        file_report(&failures, "write", options.path);
    file_remove_tree(folder);
    FOR_EACH (failure, failures.list)
        diag_error(diags, (*failure)->rule, (Location){.path = unit->options.path},
                   "in what stands for inline PTX or 128-bit integers, %s", (*failure)->message);
    return helpers && ir_link(module, helpers, diags);
}

const char *ir_name(LLVMValueRef value) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

// Drops what is in brackets of any kind, and a template's result type.
static const char *without_arguments(Arena *arena, const char *name) {
    Buffer bare = {0};
    int depth = 0;
    for (const char *at = name; *at; at++) {
        bool is_operator = !depth && text_ends_with(buffer_text(&bare), "operator");
        if (is_operator && *at != '(')
            break;
        if (strchr("(<[{", *at))
            depth++;
        else if (depth)
            depth -= strchr(")>]}", *at) != NULL;
        else if (text_starts_with(at, " const"))
            at += strlen(" const") - 1;
        else if (*at == ' ' && at[1] != '&' && !text_starts_with(name, "vtable"))
            buffer_free(&bare);
        else
            buffer_putc(&bare, *at);
    }
    return buffer_finish(&bare, arena);
}

const char *ir_source_name(Arena *arena, LLVMValueRef global) {
    const char *name =
        arena_strndup(arena, ir_name(global), strcspn(ir_name(global), (char[]){UNIT_LINK_MARK, 0}));
    int status = 0;
    char *demangled = text_starts_with(name, "_Z") ? __cxa_demangle(name, NULL, NULL, &status) : NULL;
    const char *spelled = demangled ? without_arguments(arena, demangled) : arena_strdup(arena, name);
    free(demangled);
    return *spelled ? spelled : "unnamed";
}

const char *ir_local_name(Arena *arena, LLVMValueRef value) {
    const char *name = ir_name(value);
    size_t length = strcspn(name, ".");
    if (LLVMValueIsBasicBlock(value) && name[length])
        return text_starts_with(name + length, ".else") ? "otherwise" : "join";
    while (LLVMIsAInstruction(value) && !LLVMIsAPHINode(value) && length &&
           isdigit((unsigned char)name[length - 1]))
        length--;
    return length ? arena_strndup(arena, name, length) : "t";
}

LLVMValueRef ir_case_value(LLVMValueRef switch_instruction, unsigned successor) {
#if LLVM_VERSION_MAJOR >= 22
    return LLVMGetSwitchCaseValue(switch_instruction, successor);
#else
    return LLVMGetOperand(switch_instruction, 2 * successor);
#endif
}

LLVMOpcode ir_opcode(LLVMValueRef value) {
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

bool ir_is_shared(LLVMValueRef global) {
    return LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == NVPTX_SHARED_SPACE;
}

unsigned ir_width(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
}

bool ir_is_wide(LLVMValueRef operation) {
    return ir_width(operation) > 64 ||
           (LLVMGetNumOperands(operation) && ir_width(LLVMGetOperand(operation, 0)) > 64);
}

IrValues ir_instructions(Arena *arena, LLVMValueRef function) {
    IrValues all = {0};
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            VECTOR_PUSH(arena, &all, at);
    return all;
}

LLVMValueRef ir_callee(LLVMValueRef instruction) {
    if (!LLVMIsACallInst(instruction))
        return NULL;
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    while (LLVMIsAGlobalAlias(callee))
        callee = LLVMAliasGetAliasee(callee);
    return LLVMIsAFunction(callee);
}

static const char *own_file(const Unit *unit, LLVMMetadataRef place) {
    LLVMMetadataRef file = LLVMDIScopeGetFile(LLVMDILocationGetScope(place));
    unsigned length = 0;
    const char *name = file ? LLVMDIFileGetFilename(file, &length) : NULL;
    FOR_EACH (path, unit->files) {
        size_t whole = strlen(*path); // clang may have dropped a leading "./"
        if (length && whole >= length && memcmp(*path + whole - length, name, length) == 0 &&
            (whole == length || (*path)[whole - length - 1] == '/'))
            return *path;
    }
    return NULL;
}

Location ir_location(const Unit *unit, LLVMValueRef instruction, Location otherwise) {
    for (LLVMMetadataRef place = LLVMInstructionGetDebugLoc(instruction); place;
         place = LLVMDILocationGetInlinedAt(place)) {
        const char *path = LLVMDILocationGetLine(place) ? own_file(unit, place) : NULL;
        if (path)
            return (Location){path, LLVMDILocationGetLine(place), LLVMDILocationGetColumn(place)};
    }
    return otherwise;
}
