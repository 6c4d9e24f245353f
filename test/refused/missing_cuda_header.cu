#include <nvml.h>

int main() {}
