// Graphs, which streams capture and programs build.
#pragma once

#include "runtime.h"

typedef struct Graph Graph;

// Nodes with no dependency run in the order in which they were added. Data of no size is not copied.
void amd_append(Graph *graph, void (*work)(void *data), void *data, size_t size);
// A graph of what `submit` gives to its stream.
Graph *amd_record(hipError_t (*submit)(const void *parameters, hipStream_t stream), const void *parameters,
                  hipError_t *error);
