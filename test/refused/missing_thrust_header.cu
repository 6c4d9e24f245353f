#include <thrust/async/reduce.h>

int main() {}
