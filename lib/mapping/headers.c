#include "mapping/headers.h"

#include <fnmatch.h>

static const HeaderRow rows[] = {
#define HEADER(cuda, hip, library) {cuda, hip, LIBRARY_##library, ""},
#define NO_HEADER(cuda, advice) {cuda, "", LIBRARY_RUNTIME, advice},
#include "mapping/headers.def"
#undef HEADER
#undef NO_HEADER
    {0}};

const HeaderRow *header_find(const char *name) {
    for (const HeaderRow *row = rows; row->cuda; row++)
        if (row->cuda[0] == name[0] && fnmatch(row->cuda, name, 0) == 0)
            return row;
    return NULL;
}
