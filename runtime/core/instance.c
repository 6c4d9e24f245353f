// One state for the whole process. Each library and program that links the runtime has a copy of its code,
// and an ELF note that points to that copy's state. All of them use the state of the first that was loaded.
// Symbols could not do this: RTLD_LOCAL, version scripts and executables hide them from each other.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <string.h>

#include "state.h"

#define NOTE_OWNER "cu2port"
#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(macro) QUOTE(macro)
#define NOTE_TYPE EXPAND_AND_QUOTE(STATE_VERSION)

// This form must hold in every version.
typedef struct {
    ElfW(Nhdr) header; // whose type is STATE_VERSION
    char owner[sizeof NOTE_OWNER];
    int32_t distance; // from here to the state
} Note;

__asm__(".pushsection .note.cu2port, \"a\", %note\n"
        ".balign 4\n"
        ".long 8, 4, " NOTE_TYPE "\n"
        ".asciz \"" NOTE_OWNER "\"\n"
        ".long cu2port_own_state - .\n"
        ".popsection");

static Thread *own_thread(void) {
    static __thread Thread thread;
    return &thread;
}

// No code has to run before it is used, so the order of constructors does not matter. The lock tells when
// its own holder asks for it, as a signal handler that calls exit may.
__attribute__((used, visibility("hidden"))) Runtime cu2port_own_state = {
    .lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP,
    .changed = PTHREAD_COND_INITIALIZER,
    .this_thread = own_thread,
    .builds.lock = PTHREAD_MUTEX_INITIALIZER,
    .warp_size = 32};

static const Note *note_in(const char *at, size_t size, size_t alignment) {
    for (const char *end = at + size; at + sizeof(Note) <= end;) {
        const Note *note = (const Note *)at;
        if (note->header.n_namesz == sizeof note->owner &&
            !memcmp(note->owner, NOTE_OWNER, sizeof note->owner))
            return note;
        at +=
            round_up(round_up(sizeof note->header + note->header.n_namesz, alignment) + note->header.n_descsz,
                     alignment);
    }
    return NULL;
}

static int find_note(struct dl_phdr_info *object, size_t size, void *result) {
    (void)size;
    const Note **note = (const Note **)result;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum && !*note;
         part++)
        if (part->p_type == PT_NOTE)
            *note = note_in((const char *)(object->dlpi_addr + part->p_vaddr), part->p_memsz,
                            larger(part->p_align, 4));
    return *note != NULL;
}

static const Note *first_note(void) {
    const Note *note = NULL;
    dl_iterate_phdr(find_note, (void *)&note);
    return note;
}

// Threads that race here find the same answer.
Runtime *cu2port_instance(void) {
    static Runtime *found;
    Runtime *runtime = __atomic_load_n(&found, __ATOMIC_RELAXED);
    if (runtime)
        return runtime;
    const Note *note = first_note();
    runtime = note && note->header.n_type == STATE_VERSION
                  ? (Runtime *)((uintptr_t)&note->distance + note->distance)
                  : &cu2port_own_state;
    __atomic_store_n(&found, runtime, __ATOMIC_RELAXED);
    return runtime;
}

static const char *file_of(const void *address) {
    Dl_info info;
    return dladdr(address, &info) && info.dli_fname ? info.dli_fname : "the program";
}

bool cu2port_instance_conflicts(void) {
    const Note *note = first_note();
    if (!note || note->header.n_type == STATE_VERSION)
        return false;
    cu2port_warn("error: %s has version %d of the runtime and %s has version %u, but a process has only one. "
                 "Build both with one release of cu2port",
                 file_of(&cu2port_own_state), STATE_VERSION, file_of(note), note->header.n_type);
    return true;
}

void cu2port_keep_loaded(const void *address) {
    Dl_info info;
    struct link_map *object = NULL;
    if (dladdr1(address, &info, (void **)&object, RTLD_DL_LINKMAP) && *object->l_name)
        dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

// Other copies may come to use this one's state, and graphs and streams its code.
__attribute__((constructor)) static void stay_loaded(void) {
    cu2port_keep_loaded(&cu2port_own_state);
}
