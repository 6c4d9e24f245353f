// Surfaces are read and written as bytes, whatever the array's format; layers are apart; and a gather counts
// its channels from 0.
// modes: opencl ir wave64 wave32
// always: wave64
#include "checks.h"
#include <cuda_fp16.h>

const int W = 4, H = 3, LAYERS = 2;

__global__ void paint(cudaSurfaceObject_t colours, cudaSurfaceObject_t halves, cudaSurfaceObject_t lines) {
  int x = threadIdx.x, y = threadIdx.y, layer = threadIdx.z;
  surf2DLayeredwrite(0xf0302010u + x + 4 * y + 0x100 * layer, colours, 4 * x, y, layer);
  if (x == 0 && layer == 0) surf2Dwrite(make_ushort4(0x3c00, 0xc000, 0x4200 + y, 1), halves, 0, y);
  if (y == 0) surf1DLayeredwrite((short)(-x - 10 * layer), lines, 2 * x, layer);
}

__global__ void look(cudaSurfaceObject_t colours, cudaSurfaceObject_t halves, cudaSurfaceObject_t lines,
                     cudaTextureObject_t layered, cudaTextureObject_t flat, int *out) {
  uchar4 colour;
  surf2DLayeredread(&colour, colours, 4, 2, 1);
  *out++ = colour.x, *out++ = colour.y, *out++ = colour.w;
  *out++ = surf2DLayeredread<unsigned char>(colours, 4 + 2, 0, 0);
  *out++ = surf2DLayeredread<uint2>(colours, 8, 1, 0).y & 0xff;
  *out++ = surf2Dread<unsigned>(halves, 4, 2);
  *out++ = surf1DLayeredread<short>(lines, 100, 1, cudaBoundaryModeClamp);
  *out++ = surf1DLayeredread<short>(lines, 100, 1, cudaBoundaryModeZero);
  tex2DLayered(&colour, layered, 3.5f, 0.5f, 1);
  *out++ = colour.x + colour.y;
  int4 first = tex2Dgather<int4>(flat, 1, 1), second;
  tex2Dgather(&second, flat, 1, 1, 1);
  *out++ = first.x, *out++ = first.y, *out++ = first.z, *out++ = first.w, *out++ = second.y;
}

cudaResourceDesc array_of(cudaChannelFormatDesc format, size_t height, size_t layers, unsigned flags) {
  cudaResourceDesc resource = {cudaResourceTypeArray};
  cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(W, height, layers),
                    flags | (layers ? cudaArrayLayered : 0));
  return resource;
}

int main() {
  cudaResourceDesc arrays[] = {
      array_of(cudaCreateChannelDesc<uchar4>(), H, LAYERS, cudaArraySurfaceLoadStore),
      array_of(cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat), H, 0, cudaArraySurfaceLoadStore),
      array_of(cudaCreateChannelDesc<short>(), 0, LAYERS, cudaArraySurfaceLoadStore),
      array_of(cudaCreateChannelDesc<int2>(), H, 0, cudaArrayTextureGather)};
  int2 pairs[H][W];
  for (int i = 0; i < H * W; i++) pairs[i / W][i % W] = make_int2(i, -i);
  cudaMemcpy2DToArray(arrays[3].res.array.array, 0, 0, pairs, sizeof *pairs, sizeof *pairs, H, cudaMemcpyHostToDevice);
  cudaSurfaceObject_t surfaces[3];
  cudaTextureObject_t layered, flat;
  cudaTextureDesc sampling = {{cudaAddressModeClamp, cudaAddressModeClamp}};
  for (int i = 0; i < 3; i++) cudaCreateSurfaceObject(&surfaces[i], &arrays[i]);
  cudaCreateTextureObject(&layered, &arrays[0], &sampling, nullptr);
  cudaCreateTextureObject(&flat, &arrays[3], &sampling, nullptr);

  DeviceArray<int> out(14);
  paint<<<1, dim3(W, H, LAYERS)>>>(surfaces[0], surfaces[1], surfaces[2]);
  look<<<1, 1>>>(surfaces[0], surfaces[1], surfaces[2], layered, flat, out.data);
  std::vector<int> got = out.read(), wanted = {0x19, 0x21, 0xf0, 0x30, 0x17, 0x14202, -13, 0, 0x34, 4, 5, 1, 0, -5};
  for (size_t i = 0; i < got.size(); i++) EXPECT(got[i] == wanted[i], "result %zu is %#x", i, got[i]);
  return verdict();
}
