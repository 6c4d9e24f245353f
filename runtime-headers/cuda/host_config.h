/* Programs include this name; its declarations are in host_defines.h. */
#include "host_defines.h"
