#include <nvjpeg.h>

int main() {}
