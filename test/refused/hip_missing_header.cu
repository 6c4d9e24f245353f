// args: translate --to hip
#include <nvjpeg.h>
