#include "../../../detail/all.h"
