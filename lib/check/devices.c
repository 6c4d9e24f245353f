#include "check/devices.h"

#include "support/strings.h"
#include "support/text.h"

// The words of the two tables.
enum {
    DOUBLES = 1 << NEED_DOUBLES,
    WIDE_ATOMICS = 1 << NEED_WIDE_ATOMICS,
    STORED_POINTERS = 1 << NEED_STORED_POINTERS,
    FLOAT_ATOMICS = 1 << NEED_FLOAT_ATOMICS,
    OWN_WARPS = 1 << NEED_OWN_WARPS,
    LANES_WAIT = 1 << NEED_LANES_THAT_WAIT,
    FULL_BLOCKS = 0,
    ROW_BY_ROW = 0,
};

enum {
#define TARGET(name, macro, extension, traits, ...) TRAITS_##name = (traits),
#include <cu2port/targets.def>
#undef TARGET
};

static const struct {
    const char *name, *row;
    unsigned features, shared_bytes, threads;
} kinds[] = {
#define DEVICE(name, row, features, shared, threads)                                                         \
    {#name, #row, (features) | TRAITS_##row, (shared) << 10, threads},
#include "check/devices.def"
#undef DEVICE
};

Devices devices_named(const char *name) {
    Devices of_row = 0;
    for (unsigned i = 0; i < COUNT_OF(kinds); i++) {
        if (text_equal(name, kinds[i].name))
            return 1U << i;
        of_row |= (unsigned)text_equal(name, kinds[i].row) << i;
    }
    return of_row;
}

bool devices_read(Strings names, Location location, Devices *devices, Diagnostics *diags) {
    Strings known = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        STRINGS_ADD(diags->arena, &known, kinds[i].name);
    *devices = 0;
    FOR_EACH (name, names) {
        *devices |= devices_named(*name);
        if (devices_named(*name))
            continue;
        diag_advise(diags, diag_error(diags, RULE_USAGE, location, "unknown device '%s'", *name),
                    "the devices are %s", strings_join(diags->arena, known, ", "));
        return false;
    }
    return true;
}

Lack devices_lack(Devices devices, Need need, uint64_t amount) {
    Lack lack = {.has = amount};
    for (unsigned i = 0; i < COUNT_OF(kinds); i++) {
        uint64_t has = need == NEED_SHARED_BYTES ? kinds[i].shared_bytes
                       : need == NEED_THREADS    ? kinds[i].threads
                                                 : kinds[i].features >> need & 1;
        if ((!devices || devices >> i & 1) && has < lack.has)
            lack = (Lack){kinds[i].name, has};
    }
    return lack;
}
