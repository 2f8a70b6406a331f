// The kernels of sum.ll, as HIP or OpenCL. Each address is uniform only once it is inlined.
#ifdef __HIP__
#define DEVICE __attribute__((device))
#define KERNEL extern "C" __attribute__((global))
#define GLOBAL __attribute__((address_space(1)))
#else
#define DEVICE
#define KERNEL kernel
#define GLOBAL global
#endif

static DEVICE void add(GLOBAL unsigned *total) {
  __atomic_fetch_add(total, __builtin_amdgcn_workitem_id_x(), __ATOMIC_RELAXED);
}

static DEVICE void add_volatile(GLOBAL volatile unsigned *total) {
  __atomic_fetch_add(total, __builtin_amdgcn_workitem_id_x(), __ATOMIC_RELAXED);
}

KERNEL void sum(GLOBAL unsigned *total) { add(total); }
KERNEL void kept(GLOBAL unsigned *total) { add_volatile(total); }
