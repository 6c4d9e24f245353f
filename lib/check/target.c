#include "check/target.h"

#include "support/text.h"

Targets target_named(const char *name) {
    return text_equal(name, "hip") ? FOR_HIP : text_equal(name, "opencl") ? FOR_OPENCL : 0;
}

const char *target_name(Targets target) {
    return target == FOR_HIP ? "hip" : "opencl";
}

const char *target_names(Targets targets) {
    return targets == FOR_BOTH ? "hip and opencl" : target_name(targets);
}
