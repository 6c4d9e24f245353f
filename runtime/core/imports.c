// Rewrites a slot of a library's global offset table, as the System V ABI lays it out for 64 bits.
#define _GNU_SOURCE
#include "imports.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const Elf64_Phdr *find_segment(const struct dl_phdr_info *library, Elf64_Word type) {
    for (size_t i = 0; i < library->dlpi_phnum; i++)
        if (library->dlpi_phdr[i].p_type == type)
            return &library->dlpi_phdr[i];
    return NULL;
}

static uintptr_t dynamic_value(const struct dl_phdr_info *library, Elf64_Sxword tag) {
    const Elf64_Phdr *segment = find_segment(library, PT_DYNAMIC);
    const Elf64_Dyn *entry = segment ? (const Elf64_Dyn *)(library->dlpi_addr + segment->p_vaddr) : NULL;
    while (entry && entry->d_tag != DT_NULL && entry->d_tag != tag)
        entry++;
    return entry ? entry->d_un.d_val : 0;
}

// The loader has made these absolute, except where the dynamic section is read-only.
static const void *dynamic_address(const struct dl_phdr_info *library, Elf64_Sxword tag) {
    uintptr_t value = dynamic_value(library, tag);
    return (const void *)(value < library->dlpi_addr ? library->dlpi_addr + value : value);
}

static void write_slot(const struct dl_phdr_info *library, uintptr_t offset, void (*function)(void)) {
    uintptr_t page_size = (uintptr_t)sysconf(_SC_PAGESIZE);
    const Elf64_Phdr *sealed = find_segment(library, PT_GNU_RELRO);
    bool is_sealed = sealed && offset / page_size >= sealed->p_vaddr / page_size &&
                     offset / page_size < (sealed->p_vaddr + sealed->p_memsz) / page_size;
    uintptr_t slot = library->dlpi_addr + offset;
    void *page = (void *)(slot / page_size * page_size);
    if (is_sealed && mprotect(page, page_size, PROT_READ | PROT_WRITE) != 0)
        return;
    *(void (**)(void))slot = function;
    if (is_sealed)
        mprotect(page, page_size, PROT_READ);
}

void cu2port_import_redirect(const struct dl_phdr_info *library, const char *name,
                             void (*replacement)(void)) {
    // The procedure linkage table's, and the others less the relative ones that lead them.
    const struct {
        const Elf64_Rela *entries;
        size_t first, count;
    } tables[] = {
        {dynamic_address(library, DT_JMPREL), 0, dynamic_value(library, DT_PLTRELSZ) / sizeof(Elf64_Rela)},
        {dynamic_address(library, DT_RELA), dynamic_value(library, DT_RELACOUNT),
         dynamic_value(library, DT_RELASZ) / sizeof(Elf64_Rela)}};
    const Elf64_Sym *symbols = dynamic_address(library, DT_SYMTAB);
    const char *names = dynamic_address(library, DT_STRTAB);
    for (size_t t = 0; t < sizeof tables / sizeof *tables; t++) {
        for (size_t i = tables[t].first; i < tables[t].count; i++) {
            const Elf64_Rela *entry = &tables[t].entries[i];
            const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(entry->r_info)];
            if (symbol->st_shndx == SHN_UNDEF && strcmp(names + symbol->st_name, name) == 0)
                write_slot(library, entry->r_offset, replacement);
        }
    }
}
