// PTX text is either refused with a reason, or becomes one line of C++.
#include "fuzz.h"
#include "mapping/ptx.h"

#include <string.h>

void fuzz_one(Arena *arena, FileText input) {
    PtxOperand operands[] = {{"=r", "a"}, {"+f", "b"}, {"r", "c"}, {"l", "d"},
                             {"n", "4"},  {"h", "e"},  {"d", "f"}, {"f", "g"}};
    PtxTranslation result =
        ptx_translate(arena, input.bytes, (PtxOperands){operands, COUNT_OF(operands), COUNT_OF(operands)});
    REQUIRE(!result.code != !result.refusal);
    REQUIRE(!result.code || !strchr(result.code, '\n'));
}
