// Takes the place of what AMD's device library asks of the host or of other blocks; host_calls.c answers.
#define AMD_DEVICE extern "C" __attribute__((device))
#define AMD_DEFINED AMD_DEVICE __attribute__((weak, used))

typedef unsigned long AmdWord;

AMD_DEVICE AmdWord amd_host_begin(int is_error);
AMD_DEVICE AmdWord amd_host_append(AmdWord message, const AmdWord *words, unsigned count, unsigned is_last);
AMD_DEVICE AmdWord amd_host_allocate(AmdWord size);
AMD_DEVICE void amd_host_free(AmdWord address);

#define AMD_PRINTING(prefix)                                                                                 \
    AMD_DEFINED AmdWord prefix##_append_args(AmdWord message, unsigned count, AmdWord a, AmdWord b,          \
                                             AmdWord c, AmdWord d, AmdWord e, AmdWord f, AmdWord g,          \
                                             unsigned is_last) {                                             \
        AmdWord words[] = {a, b, c, d, e, f, g};                                                             \
        return amd_host_append(message, words, count, is_last);                                              \
    }                                                                                                        \
    AMD_DEFINED AmdWord prefix##_append_string_n(AmdWord message, const char *text, AmdWord,                 \
                                                 unsigned is_last) {                                         \
        AmdWord address = (AmdWord)text;                                                                     \
        return amd_host_append(message, &address, 1, is_last);                                               \
    }

AMD_PRINTING(__ockl_printf)
AMD_PRINTING(__ockl_fprintf)

AMD_DEFINED AmdWord __ockl_printf_begin(AmdWord) {
    return amd_host_begin(0);
}

AMD_DEFINED AmdWord __ockl_fprintf_stderr_begin() {
    return amd_host_begin(1);
}

AMD_DEFINED unsigned long long __ockl_dm_alloc(unsigned long long size) {
    return amd_host_allocate(size);
}

AMD_DEFINED void __ockl_dm_dealloc(unsigned long long address) {
    amd_host_free(address);
}

// A cooperative grid has one block here.
AMD_DEFINED void __ockl_grid_sync() {
    __builtin_amdgcn_s_barrier();
}
