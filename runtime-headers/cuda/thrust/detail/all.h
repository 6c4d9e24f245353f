// Thrust's headers include one another freely and programs lean on that, so each of ours brings in this.
#ifndef CU2PORT_THRUST_ALL_H
#define CU2PORT_THRUST_ALL_H

#include "ordering.h"
#include "outputs.h"
#include "selections.h"
#include "sets.h"
#include "vectors.h"
#include "zip.h"

// These come with NVIDIA's too.
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>

#endif
