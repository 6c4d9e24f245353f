#include "detail/all.h"
