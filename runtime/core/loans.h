// Host memory that a device cannot use while the host does is lent for the length of one command, which is
// then synchronous.
#ifndef CU2PORT_CORE_LOANS_H
#define CU2PORT_CORE_LOANS_H

#include "memory.h"

struct Kernel;

// Starts as zeros, but for the stream.
typedef struct {
    Stream *stream;
    bool keeps_addresses; // the command may meet a pointer to the same memory that it is not given
    List allocations;
    char *arguments;
} Loans;

// Returns the address under which the command sees `address`. The first loan waits for the stream, and lets
// the lock go meanwhile. From then on the lock must be kept until the memory is taken back.
char *cu2port_lend(Loans *loans, const void *address);
// Lends all that a launch may reach. Returns the arguments to bind, which last as long as the loans.
const char *cu2port_lend_to_kernel(Loans *loans, const struct Kernel *kernel, const char *arguments);
// Tells the driver what the next launch may reach through stored pointers.
void cu2port_loans_declare(const Loans *loans, cl_kernel kernel);
// Waits for the stream if anything was lent.
void cu2port_take_back(Loans *loans);

// The memory stays mapped until the stream has reached this point.
void cu2port_loans_note_copy(Allocation *allocation, const Stream *stream);

#endif
