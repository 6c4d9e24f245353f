# nvcc -arch=sm_70, in a comment, stays.
CUDA_PATH ?= /usr/local/cuda-12.4
COMPILER := $(shell which nvcc)
SMS = 70 80
$(foreach sm,$(SMS),$(eval GENCODE += -gencode arch=compute_$(sm),code=sm_$(sm)))
FLAGS = -O3 --std c++14 -ccbin g++ $(GENCODE) \
        -Xcompiler "-Wall -fPIC" -Xptxas -v,-dlcm=cg --use_fast_math --define-macro SIZE=4
FLAGS += $(if $(DEBUG),-G,) $(addprefix -Xcompiler ,$(WARNINGS)) -fmad=false -Werror all-warnings
FLAGS += --default-stream per-thread -Xlinker -rpath,/opt/lib
LIBS = -L$(CUDA_PATH)/lib64 -lcublas -lcudart_static -lnppc -lm
FLAGS += -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CUDA -D__CUDA_NO_HALF_OPERATORS__
TAR_FLAGS = -t -G

app: main.cu util.o
	@echo nvcc -arch=sm_70 builds $@
	$(Q)$(COMPILER) $(FLAGS) $^ $(LIBS) -o $@

%.o: %.cpp
	mkdir -p out && ccache $(CUDA_PATH)/bin/nvcc $(FLAGS) -x cu -dc $< -o $@; tar $(TAR_FLAGS) -f $@

%.o: %.c
	$(COMPILER) $(FLAGS) -c $< -o $@

kernel.o: kernel.c
	$(COMPILER) -x cu -c $<

linked.o: util.o
	nvcc -dlink $^ -o $@

host: util.o linked.o
	g++ $^ $(LIBS) -o $@
