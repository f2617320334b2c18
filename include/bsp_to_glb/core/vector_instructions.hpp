// The program is built for baseline x86-64, which has SSE2. A function that needs SSSE3 is marked
// with `BSP_TO_GLB_SSSE3` and called only if `useSsse3()`. It must give the same bytes as the
// portable code beside it, which serves every other processor. `withAvx2IfPresent` has the
// compiler make the second version itself.
#pragma once

#include <atomic>

#if defined(__x86_64__) || defined(_M_X64)
#define BSP_TO_GLB_X86 1
#include <tmmintrin.h>
#ifdef __GNUC__
#define BSP_TO_GLB_SSSE3 __attribute__((target("ssse3")))
#else
#include <intrin.h>
#define BSP_TO_GLB_SSSE3
#endif
#endif

namespace bsp_to_glb {

/// Tests clear this, to compare the two paths.
inline std::atomic<bool> vectorInstructionsAllowed = true;

#ifdef BSP_TO_GLB_X86
inline bool useSsse3() {
#ifdef __GNUC__
  const bool present = __builtin_cpu_supports("ssse3") != 0;
#else
  static const bool present = [] {
    int registers[4];
    __cpuid(registers, 1);
    return (registers[2] >> 9 & 1) != 0;
  }();
#endif
  return present && vectorInstructionsAllowed;
}

inline __m128i loadVector(const void* bytes) {
  return _mm_loadu_si128(static_cast<const __m128i*>(bytes));
}

inline void storeVector(void* bytes, __m128i vector) {
  _mm_storeu_si128(static_cast<__m128i*>(bytes), vector);
}
#endif

#if defined(BSP_TO_GLB_X86) && defined(__GNUC__)
/// Everything that `work` calls is inlined here, and so compiled for these instructions.
template <class Work>
__attribute__((target("avx2,bmi,bmi2"), flatten)) void withAvx2(Work& work) {
  work();
}
#endif

/// Calls `work`, which must do only integer or exact arithmetic, in the version that suits the
/// processor.
template <class Work>
void withAvx2IfPresent(Work&& work) {
#if defined(BSP_TO_GLB_X86) && defined(__GNUC__)
  if (vectorInstructionsAllowed && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
    withAvx2(work);
    return;
  }
#endif
  work();
}

}  // namespace bsp_to_glb
