/* The OpenCL devices of this machine, as the runtime sees them. */
#ifndef CU2PORT_DEVICES_H
#define CU2PORT_DEVICES_H

#include <stddef.h>

typedef enum { CU2PORT_SVM_NONE, CU2PORT_SVM_COARSE, CU2PORT_SVM_FINE } cu2port_svm_level;

typedef struct {
    void *id, *platform_id; /* cl_device_id and cl_platform_id */
    char name[256], platform[128], version[256], driver[128];
    const char *type; /* "gpu", "cpu" or "other" */
    cu2port_svm_level svm;
    int has_doubles, has_atomics_64, has_denormals, has_exact_division, has_svm_atomics;
    unsigned compute_units; /* each runs a block of any size beside the others */
    size_t max_block_size, local_memory_size, global_memory_size, max_allocation_size;
} cu2port_device_info;

enum { CU2PORT_MAX_DEVICES = 32 };

#ifdef __cplusplus
extern "C" {
#endif

/* Describes every device of every platform, and returns how many. */
int cu2port_list_devices(cu2port_device_info devices[CU2PORT_MAX_DEVICES]);

/* Gives the indices of the devices that a program sees when CU2PORT_DEVICE is `request`, which may be NULL.
 * Returns how many: 0 if a part of the request matches nothing, or the parts span platforms. */
int cu2port_choose_devices(const cu2port_device_info *devices, int count, const char *request,
                           int chosen[CU2PORT_MAX_DEVICES]);

#ifdef __cplusplus
}
#endif

#endif
