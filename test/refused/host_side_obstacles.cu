// One run lists all that the host side cannot keep.
#define COUNTER(name) __managed__ int name
COUNTER(hits);

template <class T> __global__ void clear(T *x) { *x = T(); }
__global__ void plain() {}

#define OPEN <<<1,
void split_launch() { plain OPEN 1>>>(); }

class Owner {
    struct Secret { int n; };

  public:
    void run() { clear<<<1, 1>>>((Secret *)0); }
};

void local_type() {
    struct Cell { int n; };
    clear<<<1, 1>>>((Cell *)0);
}
