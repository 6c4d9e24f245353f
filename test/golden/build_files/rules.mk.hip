# Added by cu2port. To build for another machine: make HIPFLAGS=--offload-arch=gfx90a
ROCM_PATH ?= /opt/rocm
CU2PORT_HIPFLAGS = -std=gnu++17 -Wno-c++11-narrowing -Xclang -no-enable-noundef-analysis -Wno-unused-result -Wno-unused-value -fgpu-rdc $(HIPFLAGS)
CU2PORT_HOSTFLAGS = -D__HIP_PLATFORM_AMD__ -Wno-unused-result -I$(ROCM_PATH)/include -L$(ROCM_PATH)/lib
# A source counts as changed when what it includes is, or its kernels or its makefile.
export CU2PORT_FRESH := $(shell $(dir $(lastword $(MAKEFILE_LIST)))cu2port/refresh $(CU2PORT_FRESH))

# nvcc -arch=sm_70, in a comment, stays.
CUDA_PATH ?= $(ROCM_PATH)
COMPILER := $(shell which hipcc)
SMS = 70 80
$(foreach sm,$(SMS),$(eval GENCODE +=))
FLAGS = -O3 -std=c++14 $(GENCODE) \
        -Wall -fPIC -fgpu-flush-denormals-to-zero -fcuda-approx-transcendentals -DSIZE=4
FLAGS += $(if $(DEBUG),,) $(addprefix ,$(WARNINGS)) -ffp-contract=off
FLAGS += -fgpu-default-stream=per-thread -Wl,-rpath,/opt/lib
LIBS = -L$(ROCM_PATH)/lib -lhipblas -lamdhip64 -lnppc -lm
FLAGS += -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_HIP -D__HIP_NO_HALF_OPERATORS__
TAR_FLAGS = -t -G

app: main.cu util.o
	@echo nvcc -arch=sm_70 builds $@
	$(Q)$(COMPILER) $(CU2PORT_HIPFLAGS) $(FLAGS) $(addprefix -x none ,$^) $(LIBS) -o $@

%.o: %.cpp
	mkdir -p out && ccache hipcc $(CU2PORT_HIPFLAGS) $(FLAGS) -x hip -fgpu-rdc -c $< -o $@; tar $(TAR_FLAGS) -f $@

%.o: %.c
	$(COMPILER) $(CU2PORT_HIPFLAGS) $(FLAGS) -c $< -o $@ -std=gnu17

kernel.o: kernel.c
	$(COMPILER) $(CU2PORT_HIPFLAGS) -x hip -c $<

linked.o: util.o
	hipcc $(CU2PORT_HIPFLAGS) -dlink $^ -o $@

host: util.o linked.o
	g++ $(CU2PORT_HOSTFLAGS) $^ $(LIBS) -o $@
