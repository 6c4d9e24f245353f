// Takes the place of what AMD's device library asks of the host or of other blocks; host_calls.c answers.
#define AMD_DEVICE extern "C" __attribute__((device))
#define AMD_DEFINED AMD_DEVICE __attribute__((weak, used))

#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR < 7
typedef unsigned long AmdWord;
#else
typedef unsigned long long AmdWord;
#endif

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

// Images have the descriptors of images.h, and sampling.c reads them.
#define __ockl_image_load_1D amd_host_image_load_1D
#define __ockl_image_load_1Da amd_host_image_load_1Da
#define __ockl_image_load_2D amd_host_image_load_2D
#define __ockl_image_load_2Da amd_host_image_load_2Da
#define __ockl_image_load_3D amd_host_image_load_3D
#define __ockl_image_store_1D amd_host_image_store_1D
#define __ockl_image_store_1Da amd_host_image_store_1Da
#define __ockl_image_store_2D amd_host_image_store_2D
#define __ockl_image_store_2Da amd_host_image_store_2Da
#define __ockl_image_store_3D amd_host_image_store_3D
#define __ockl_image_sample_1D amd_host_image_sample_1D
#define __ockl_image_sample_1Da amd_host_image_sample_1Da
#define __ockl_image_sample_2D amd_host_image_sample_2D
#define __ockl_image_sample_2Da amd_host_image_sample_2Da
#define __ockl_image_sample_3D amd_host_image_sample_3D
#define __ockl_image_channel_data_type_1D amd_host_image_channel_data_type_1D
#define __ockl_image_channel_data_type_1Da amd_host_image_channel_data_type_1Da
#define __ockl_image_channel_data_type_2D amd_host_image_channel_data_type_2D
#define __ockl_image_channel_data_type_2Da amd_host_image_channel_data_type_2Da
#define __ockl_image_channel_data_type_3D amd_host_image_channel_data_type_3D
#define __ockl_image_channel_order_1D amd_host_image_channel_order_1D
#define __ockl_image_channel_order_1Da amd_host_image_channel_order_1Da
#define __ockl_image_channel_order_2D amd_host_image_channel_order_2D
#define __ockl_image_channel_order_2Da amd_host_image_channel_order_2Da
#define __ockl_image_channel_order_3D amd_host_image_channel_order_3D
#define __ockl_image_width_1D amd_host_image_width_1D
#define __ockl_image_width_1Da amd_host_image_width_1Da
#define __ockl_image_width_2D amd_host_image_width_2D
#define __ockl_image_width_2Da amd_host_image_width_2Da
#define __ockl_image_width_3D amd_host_image_width_3D
#define __ockl_image_load_1Db amd_host_image_load_1Db
#define __ockl_image_height_2D amd_host_image_height_2D
#define __ockl_image_height_2Da amd_host_image_height_2Da
#define __ockl_image_height_3D amd_host_image_height_3D
#define __ockl_image_depth_3D amd_host_image_depth_3D
#define __ockl_image_array_size_1Da amd_host_image_array_size_1Da
#define __ockl_image_array_size_2Da amd_host_image_array_size_2Da
#define __ockl_image_gather4r_2D amd_host_image_gather4r_2D
#define __ockl_image_gather4g_2D amd_host_image_gather4g_2D
#define __ockl_image_gather4b_2D amd_host_image_gather4b_2D
#define __ockl_image_gather4a_2D amd_host_image_gather4a_2D
