// Since CUDA 12, the update of an executable graph reports through one structure.
#ifndef CU2PORT_HIP_GRAPHS_H
#define CU2PORT_HIP_GRAPHS_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>

typedef struct cu2port_GraphExecUpdateResultInfo {
    hipGraphExecUpdateResult result;
    hipGraphNode_t errorNode, errorFromNode;
} cu2port_GraphExecUpdateResultInfo;

#ifdef __cplusplus
extern "C++" template <class = void>
inline hipError_t(hipGraphExecUpdate)(hipGraphExec_t executable, hipGraph_t graph,
                                      cu2port_GraphExecUpdateResultInfo *info) {
    info->errorNode = info->errorFromNode = nullptr;
    return hipGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}
#endif
#endif
#endif
