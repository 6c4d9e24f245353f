#pragma once

// Adds the number of even values to *count. Both pointers are the device's.
void count_evens(const int *values, int size, int *count);
