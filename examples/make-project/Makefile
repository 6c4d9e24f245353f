# A CUDA project as they are usually written: nvcc for the kernels, g++ for the rest.
CUDA_HOME ?= /usr/local/cuda
NVCC := $(CUDA_HOME)/bin/nvcc
NVCCFLAGS := -O2 -std=c++17 -gencode arch=compute_80,code=sm_80 -Xcompiler -Wall,-fPIC -lineinfo
CXXFLAGS := -O2 -I$(CUDA_HOME)/include
LDLIBS := -L$(CUDA_HOME)/lib64 -lcudart

OBJECTS := $(patsubst %.cu,%.o,$(wildcard src/*.cu)) $(patsubst %.cpp,%.o,$(wildcard src/*.cpp))

count_evens: $(OBJECTS)
	$(CXX) $^ $(LDLIBS) -o $@

%.o: %.cu src/count.h
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

%.o: %.cpp src/count.h
	$(CXX) $(CXXFLAGS) -c $< -o $@

.PHONY: clean
clean:
	rm -f count_evens $(OBJECTS)
