/* The same as cusparse.h. */
#include "cusparse.h"
