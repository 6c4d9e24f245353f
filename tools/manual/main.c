// Writes the man page and the shells' completions from the program's own tables, when cu2port is built.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name, *usage, *summary;
} Command;

typedef struct {
    const char *name, *letter, *value, *commands, *help;
} Option;

typedef struct {
    const char *name, *help;
} Variable;

static const Command commands[] = {
#define COMMAND(id, name, usage, summary) {#name, usage, summary},
#include "../cu2port/commands.def"
    {0},
};

static const Option options[] = {
#define OPTION(id, ...) {__VA_ARGS__},
#include "../cu2port/options.def"
    {0},
};

static const Variable variables[] = {
#define VARIABLE(...) {__VA_ARGS__},
#include "environment.def"
    {0},
};

static bool takes(const Command *command, const Option *option) {
    size_t length = strlen(command->name);
    for (const char *at = option->commands; *at; at += strcspn(at, " "), at += *at == ' ')
        if (strcspn(at, " ") == length && strncmp(at, command->name, length) == 0)
            return true;
    return false;
}

// Prints the text, with each of the characters in `from` replaced by the string in the same place of `to`.
static void put(const char *text, const char *from, const char *const *to) {
    for (; *text; text++) {
        const char *found = strchr(from, *text);
        if (found)
            printf("%s", to[found - from]);
        else
            putchar(*text);
    }
}

static void put_roff(const char *before, const char *text, const char *after) {
    printf("%s", before);
    put(text, "-\\'", (const char *const[]){"\\-", "\\e", "\\(aq"});
    printf("%s", after);
}

static void print_man_command(const Command *command) {
    printf(".SS cu2port %s\n%s\n", command->name, command->summary);
    for (const Option *option = options; option->name; option++) {
        if (!takes(command, option))
            continue;
        put_roff(".TP\n\\fB", option->letter, *option->letter ? "\\fR, \\fB" : "");
        put_roff("", option->name, *option->value ? "\\fR=\\fI" : "");
        put_roff("", option->value, "\\fR\n");
        put_roff("", option->help, "\n");
    }
}

static void print_man_page(void) {
    puts(".TH CU2PORT 1 \"\" \"cu2port " CU2PORT_VERSION "\"\n.nh\n.ad l\n.SH NAME\n"
         "cu2port \\- translate CUDA to HIP and OpenCL\n.SH SYNOPSIS");
    for (const Command *command = commands; command->name; command++) {
        printf(".HP\n.B cu2port %s\n", command->name);
        put_roff("\\&", command->usage, "\n");
    }
    puts(".SH DESCRIPTION\n"
         "A program is translated with its CUDA meaning, or refused with a located error and advice.\n"
         "No CUDA toolkit and no GPU are needed.\nPATH is a file or a tree. FLAGS are nvcc's or clang's.\n"
         ".SH COMMANDS");
    for (const Command *command = commands; command->name; command++)
        print_man_command(command);
    puts(".SH ENVIRONMENT");
    for (const Variable *variable = variables; variable->name; variable++) {
        put_roff(".TP\n.B ", variable->name, "\n");
        put_roff("", variable->help, "\n");
    }
    puts(".SH EXIT STATUS\n.TP\n.B 0\nSuccess.\n"
         ".TP\n.B 1\nThe input cannot be translated; for \\fBcheck\\fR, there is a warning or an error.\n"
         ".TP\n.B 2\nThe call or the environment is wrong.\n"
         ".PP\n\\fBrun\\fR returns the program's own status.\n"
         ".SH SEE ALSO\nThe manual, in \\fIshare/doc/cu2port\\fR under the installation's prefix.");
}

static void put_choices(const char *value) {
    put(value, "|", (const char *const[]){" "});
}

static void print_bash(void) {
    printf("_cu2port() {\n    local word=$2 before=$3 choices=\n"
           "    [ \"$word\" != = ] || word=\n"
           "    [ \"$before\" != = ] || before=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    case $COMP_CWORD,${COMP_WORDS[1]},$before,$word in\n    1,*) choices='help --version");
    for (const Command *command = commands; command->name; command++)
        printf(" %s", command->name);
    puts("' ;;");
    for (const Option *option = options; option->name; option++) {
        if (!strchr(option->value, '|'))
            continue;
        printf("    *,%s,*) choices='", option->name);
        put_choices(option->value);
        puts("' ;;");
    }
    for (const Command *command = commands; command->name; command++) {
        printf("    *,%s,*,-*) choices='--help", command->name);
        for (const Option *option = options; option->name; option++)
            if (takes(command, option))
                printf(" %s", option->name);
        puts("' ;;");
    }
    puts("    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n}\n"
         "complete -o default -F _cu2port cu2port");
}

static void put_zsh(const char *text) {
    put(text, "'[]:", (const char *const[]){"'\\''", "\\[", "\\]", "\\:"});
}

static void print_zsh_option(const Option *option, const char *name, const char *joint) {
    printf(" \\\n        '%s%s[", name, *option->value ? joint : "");
    put_zsh(option->help);
    putchar(']');
    if (strchr(option->value, '|')) {
        printf(":value:(");
        put_choices(option->value);
        putchar(')');
    } else if (*option->value) {
        printf(":%s:_files", option->value);
    }
    putchar('\'');
}

static void print_zsh(void) {
    printf("#compdef cu2port\nif ((CURRENT == 2)); then\n    local -a names=(");
    for (const Command *command = commands; command->name; command++) {
        printf("\n        '%s:", command->name);
        put_zsh(command->summary);
        putchar('\'');
    }
    puts(")\n    _describe command names\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (const Command *command = commands; command->name; command++) {
        printf("%s)\n    _arguments '--help[print the help]' '*:file:_files'", command->name);
        for (const Option *option = options; option->name; option++) {
            if (takes(command, option))
                print_zsh_option(option, option->name, "=");
            if (takes(command, option) && *option->letter)
                print_zsh_option(option, option->letter, "+");
        }
        puts("\n    ;;");
    }
    puts("esac");
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*print)(void);
    } formats[] = {{"man", print_man_page}, {"bash", print_bash}, {"zsh", print_zsh}};
    for (size_t i = 0; argc == 3 && i < sizeof formats / sizeof *formats; i++) {
        if (strcmp(argv[1], formats[i].name) != 0 || !freopen(argv[2], "w", stdout))
            continue;
        formats[i].print();
        return fflush(stdout) != 0;
    }
    (void)fputs("usage: manual man|bash|zsh OUTPUT\n", stderr);
    return 2;
}
