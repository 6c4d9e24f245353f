// Every error is listed, not only the first.
__global__ void fill(int *out) {
	out[0] = missing;
    /* é */ out[1] = ;
}
