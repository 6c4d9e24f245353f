#include "../detail/all.h"
