# Pattern rules that build or translate CUDA with cu2port. Set the variables, then: include cu2port.mk
#   NAME.o, $(CU2PORT_BUILD)/NAME.o     from NAME.cu; link them with $(CU2PORT_CC)
#   $(CU2PORT_BUILD)/PATH.translated    translates the file or tree PATH into $(CU2PORT_BUILD)/PATH.out/
CU2PORT_HERE := $(dir $(lastword $(MAKEFILE_LIST)))
CU2PORT ?= $(firstword $(wildcard $(CU2PORT_HERE)../bin/cu2port $(CU2PORT_HERE)../../bin/cu2port) cu2port)
CU2PORT_TARGET ?= opencl
CU2PORT_BUILD ?= build/$(CU2PORT_TARGET)
CU2PORT_FLAGS ?= $(CPPFLAGS) $(NVCCFLAGS)
CU2PORT_CC = $(CU2PORT) cc --to $(CU2PORT_TARGET) $(CU2PORT_FLAGS)

# Every rule depends on a file that is named after the command, so another target or flag rebuilds.
CU2PORT_COMMAND := $(CU2PORT_BUILD)/.cu2port/command-$(firstword \
	$(shell printf %s '$(subst ','\'',$(CU2PORT_CC))' | cksum))
CU2PORT_DEPFILE = $(CU2PORT_BUILD)/.cu2port/$(subst /,+,$@).d
CU2PORT_GOAL := $(.DEFAULT_GOAL)

$(CU2PORT_COMMAND):
	@mkdir -p $(@D) && rm -f $(@D)/command-* && touch $@

%.o: %.cu $(CU2PORT_COMMAND)
	$(CU2PORT_CC) -MMD -MP -MF $(CU2PORT_DEPFILE) -c $< -o $@

$(CU2PORT_BUILD)/%.o: %.cu $(CU2PORT_COMMAND)
	@mkdir -p $(@D)
	$(CU2PORT_CC) -MMD -MP -MF $(CU2PORT_DEPFILE) -c $< -o $@

$(CU2PORT_BUILD)/%.translated: % $(CU2PORT_COMMAND)
	$(CU2PORT) translate --quiet --to $(CU2PORT_TARGET) --depfile $(CU2PORT_DEPFILE) --depfile-target $@ \
		$< -o $(basename $@).out -- $(CU2PORT_FLAGS)
	@touch $@

include $(wildcard $(CU2PORT_BUILD)/.cu2port/*.d)
.DEFAULT_GOAL := $(CU2PORT_GOAL)
