# Pattern rules that build or translate CUDA with cu2port. Set the variables, then: include cu2port.mk
#   NAME.o, $(CU2PORT_BUILD)/NAME.o     from NAME.cu; link them with $(CU2PORT_CC)
#   $(CU2PORT_BUILD)/PATH.translated    translates the file or tree PATH into $(CU2PORT_BUILD)/PATH.out/
CU2PORT_HERE := $(dir $(lastword $(MAKEFILE_LIST)))
CU2PORT ?= $(firstword $(wildcard $(CU2PORT_HERE)../bin/cu2port $(CU2PORT_HERE)../../bin/cu2port) cu2port)
CU2PORT_TARGET ?= opencl
CU2PORT_BUILD ?= build/$(CU2PORT_TARGET)
CU2PORT_FLAGS ?= $(CPPFLAGS) $(NVCCFLAGS)
CU2PORT_CC = $(CU2PORT) cc --to $(CU2PORT_TARGET) $(CU2PORT_FLAGS)

CU2PORT_QUOTE = '$(subst ','\'',$1)'

# Every rule depends on a file that is named after the command, so another target or flag rebuilds.
CU2PORT_COMMAND := $(CU2PORT_BUILD)/.cu2port/command-$(firstword \
	$(shell printf %s $(call CU2PORT_QUOTE,$(CU2PORT_CC)) | cksum))
CU2PORT_DEPFILE = $(call CU2PORT_QUOTE,$(CU2PORT_BUILD)/.cu2port/$(subst $() ,+,$(subst /,+,$@)).d)
CU2PORT_SOURCE = $(call CU2PORT_QUOTE,$(if $(filter -%,$(firstword $<)),./)$<)
CU2PORT_COMPILE = $(CU2PORT_CC) -MMD -MP -MF $(CU2PORT_DEPFILE) -c $(CU2PORT_SOURCE) -o $(call CU2PORT_QUOTE,$@)
CU2PORT_OUT = $(call CU2PORT_QUOTE,$(CU2PORT_BUILD)/$*.out)
# This rule made the folder before, and yet it has no manifest: what differs there is saved, and replaced.
CU2PORT_ADOPT = $(shell [ ! -e $(call CU2PORT_QUOTE,$@) ] || [ -d $(CU2PORT_OUT)/.cu2port ] || echo --conflicts=replace)
CU2PORT_GOAL := $(.DEFAULT_GOAL)

$(CU2PORT_COMMAND):
	@mkdir -p $(@D) && rm -f $(@D)/command-* && touch $@

%.o: %.cu $(CU2PORT_COMMAND)
	$(CU2PORT_COMPILE)

$(CU2PORT_BUILD)/%.o: %.cu $(CU2PORT_COMMAND)
	@mkdir -p -- "$$(dirname -- $(call CU2PORT_QUOTE,$@))"
	$(CU2PORT_COMPILE)

$(CU2PORT_BUILD)/%.translated: % $(CU2PORT_COMMAND)
	$(CU2PORT) translate --quiet --to $(CU2PORT_TARGET) --depfile $(CU2PORT_DEPFILE) \
		--depfile-target $(call CU2PORT_QUOTE,$@) $(CU2PORT_SOURCE) -o $(CU2PORT_OUT) $(CU2PORT_ADOPT) -- $(CU2PORT_FLAGS)
	@touch -- $(call CU2PORT_QUOTE,$@)

include $(wildcard $(CU2PORT_BUILD)/.cu2port/*.d)
.DEFAULT_GOAL := $(CU2PORT_GOAL)
