// For parsing only. From GCC 14 on, the checks in constexpr functions such as std::clamp call a host
// function, which clang refuses in a kernel. They act only in constant expressions, which the host compiler
// still checks.
#include_next <bits/c++config.h>

#if _GLIBCXX_RELEASE >= 14 && !defined(_GLIBCXX_ASSERTIONS)
#undef __glibcxx_assert
#define __glibcxx_assert(condition)
#endif
