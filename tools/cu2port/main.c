// Picks the subcommand, and answers --help and --version.
#include "report.h"
#include "support/strings.h"
#include "support/text.h"

typedef struct {
    const char *name;
    int (*run)(Command *command);
    const char *usage, *summary;
} Subcommand;

static const Subcommand subcommands[] = {
#define COMMAND(id, name, usage, summary) {#name, name##_main, usage, summary},
#include "commands.def"
#undef COMMAND
};

static const Subcommand *find_subcommand(const char *name) {
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (text_equal(name, subcommands[i].name))
            return &subcommands[i];
    return NULL;
}

static void print_overview(FILE *stream) {
    (void)fputs("Usage: cu2port COMMAND [ARGUMENT...]\n\nTranslates CUDA to HIP and OpenCL.\n\nCommands:\n",
                stream);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        (void)fprintf(stream, "  %-10s %s\n", subcommands[i].name, subcommands[i].summary);
    (void)fputs(
        "\nExamples:\n"
        "  cu2port run saxpy.cu\n"
        "  cu2port translate --to hip project/ -o project-hip\n"
        "  cu2port check --to hip src/\n"
        "  cu2port env --to opencl -- cmake -B build\n"
        "  make NVCC=\"cu2port cc --to opencl\"\n"
        "\nExit status: 0 success; 1 input that cannot be translated; 2 wrong call or environment.\n"
        "'cu2port COMMAND --help' lists a command's options; 'cu2port --version' prints the version.\n",
        stream);
}

static void print_help(const Subcommand *subcommand) {
    printf("Usage: cu2port %s %s\n\n%s\n", subcommand->name, subcommand->usage, subcommand->summary);
    if (strstr(subcommand->usage, "FLAGS"))
        puts("FLAGS are nvcc's or clang's, such as -I, -D and -std.");
    puts("\nOptions:");
    command_print_options(subcommand->name);
    printf("  %-32s%s\n", "-h, --help", "print this help");
}

static bool asks_for_help(Strings words) {
    for (size_t i = 0; i < words.count && !text_equal(words.items[i], "--"); i++)
        if (text_equal(words.items[i], "--help") || text_equal(words.items[i], "-h"))
            return true;
    return false;
}

static int dispatch(Command *command, const char *name, Strings arguments) {
    bool is_help = text_equal(name, "help") || text_equal(name, "--help") || text_equal(name, "-h");
    const Subcommand *subcommand = find_subcommand(is_help && arguments.count ? arguments.items[0] : name);
    if (text_equal(name, "--version")) {
        puts("cu2port " CU2PORT_VERSION);
    } else if (subcommand && (is_help || asks_for_help(arguments))) {
        print_help(subcommand);
    } else if (is_help) {
        print_overview(stdout);
    } else if (!subcommand) {
        return command_refuse(command, "unknown command '%s'", name);
    } else {
        command->name = name;
        bool is_ready = command_parse(command, arguments) &&
                        installation_find(command->arena, &command->installation, &command->diags);
        return is_ready ? subcommand->run(command) : STATUS_USAGE;
    }
    return STATUS_OK;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    Arena *arena = arena_new();
    Command command = {.arena = arena, .name = "", .diags.arena = arena};
    Strings arguments = {0};
    strings_add_array(arena, &arguments, (const char *const *)argv + 2, (size_t)argc - 2);
    int status = dispatch(&command, argv[1], arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        file_report(&command.diags, "write", "standard output");
        status = STATUS_USAGE;
    }
    report_flush(&command);
    arena_free(arena);
    return status;
}
