// args: translate --to hip
#include <nvml.h>
