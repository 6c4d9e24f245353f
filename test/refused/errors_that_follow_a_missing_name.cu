// The later line is valid CUDA, and fails only because the type is missing.
void share(void *handle) {
    cudaIpcMemHandle_t *first, *second;
    second = first;
}
