// The calls that a loaded library makes to others. Needs _GNU_SOURCE.
#ifndef CU2PORT_CORE_IMPORTS_H
#define CU2PORT_CORE_IMPORTS_H

#include <link.h>

// From now on this library alone calls `replacement` for the function of that name.
void cu2port_import_redirect(const struct dl_phdr_info *library, const char *name, void (*replacement)(void));

#endif
