/* Under `cu2port env`, NVIDIA's own nvcc includes this in every source. */
#error "This is the nvcc of NVIDIA, which the build names by its path. Under cu2port env, give the build $CUDA_HOME in place of that path, as in: make CUDA_PATH=$CUDA_HOME"
