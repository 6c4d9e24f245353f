# Builds the OpenCL runtime that lies beside this file. Link $(CU2PORT_RUNTIME), then the flags in libraries.txt.
CU2PORT_FOLDER := $(dir $(lastword $(MAKEFILE_LIST)))
CU2PORT_RUNTIME := $(CU2PORT_FOLDER)libcu2port.a
CU2PORT_RUNTIME_OBJECTS := $(patsubst %.c,%.o,$(wildcard $(CU2PORT_FOLDER)runtime/*/*.c))
CU2PORT_RUNTIME_HEADERS := $(wildcard $(addprefix $(CU2PORT_FOLDER),runtime/*/*.h runtime-headers/cuda/cu2port/abi.h))
CU2PORT_CFLAGS ?= -O2

$(CU2PORT_RUNTIME): $(CU2PORT_RUNTIME_OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

$(CU2PORT_RUNTIME_OBJECTS): %.o: %.c $(CU2PORT_RUNTIME_HEADERS)
	$(CXX) -x c -fPIC -I$(CU2PORT_FOLDER)runtime-headers/cuda $(CU2PORT_CFLAGS) -c $< -o $@
