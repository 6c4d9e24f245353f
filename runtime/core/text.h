// The text that a driver's compiler is given for a module.
#ifndef CU2PORT_CORE_TEXT_H
#define CU2PORT_CORE_TEXT_H

#include <cu2port/abi.h>

// The helpers take the place of their #include, and every line keeps its file's name and its number.
// The caller frees it.
char *cu2port_module_text(const cu2port_module *module, const char *prefix);

#endif
