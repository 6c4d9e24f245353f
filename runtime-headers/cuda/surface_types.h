/* Programs include this name; its declarations are in texture_types.h. */
#include "texture_types.h"
