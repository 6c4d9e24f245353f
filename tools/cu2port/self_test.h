// cu2port doctor --self-test
#pragma once

#include "command.h"

// Runs the programs that the command's words name, or all of them. Returns the exit status.
int self_test_run(Command *command);
