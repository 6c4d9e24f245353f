#include "../../detail/all.h"
