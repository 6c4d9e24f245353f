// The runtime's tree of spans, against a plain array; and its depth, which is what a free costs.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "../../runtime/core/tree.h"

static void it_agrees_with_an_array(void **state) {
    (void)state;
    enum { PLACES = 200 };
    static char places[PLACES];
    size_t sizes[PLACES] = {0};
    Tree tree = {0};
    uint32_t seed = 1;
    for (int turn = 0; turn < 5000; turn++) {
        seed = seed * 1664525U + 1013904223U;
        size_t at = (seed >> 8) % PLACES;
        size_t size = 1 + (seed >> 24);
        assert_int_equal(cu2port_tree_remove(&tree, places + at), sizes[at] != 0);
        sizes[at] = sizes[at] ? 0 : size;
        if (sizes[at])
            cu2port_tree_put(&tree, places + at, size, NULL);

        const char *before = NULL, *after = NULL, *fitting = NULL;
        for (size_t i = 0; i < PLACES; i++) {
            before = sizes[i] && i <= at ? places + i : before;
            after = sizes[i] && i > at && !after ? places + i : after;
            fitting = sizes[i] >= size && !fitting ? places + i : fitting;
        }
        const Span *found[] = {cu2port_tree_at_or_before(&tree, places + at),
                               cu2port_tree_after(&tree, places + at),
                               cu2port_tree_first_of_size(&tree, size)};
        const char *wanted[] = {before, after, fitting};
        for (size_t i = 0; i < 3; i++)
            assert_ptr_equal(found[i] ? found[i]->address : NULL, wanted[i]);
    }
    cu2port_tree_clear(&tree);
}

static int depth_of(const Span *span) {
    if (!span)
        return 0;
    int low = depth_of(span->sides[0]), high = depth_of(span->sides[1]);
    return 1 + (low > high ? low : high);
}

static void rising_addresses_keep_it_shallow(void **state) {
    (void)state;
    Tree tree = {0};
    for (uintptr_t i = 1; i <= 1 << 16; i++)
        cu2port_tree_put(&tree, (const void *)(i * 256), 256, NULL);
    assert_in_range(depth_of(tree.root), 17, 48);
    cu2port_tree_clear(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_agrees_with_an_array),
                                       cmocka_unit_test(rising_addresses_keep_it_shallow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
