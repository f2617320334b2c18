#pragma once

#include <array>
#include <cstdint>

#include "bsp_to_glb/core/vector_instructions.hpp"

namespace bsp_to_glb {

/// Four numbers that are worked on together. Every processor gives the same results, as long as
/// `least` and `most` meet no NaN.
struct alignas(16) Float4 {
  std::array<float, 4> lanes;

  static Float4 all(float value) { return {{value, value, value, value}}; }
};

#ifdef BSP_TO_GLB_X86

inline __m128 inRegister(const Float4& a) {
  return _mm_load_ps(a.lanes.data());
}
inline Float4 fromRegister(__m128 vector) {
  Float4 result;
  _mm_store_ps(result.lanes.data(), vector);
  return result;
}

inline Float4 operator+(const Float4& a, const Float4& b) {
  return fromRegister(_mm_add_ps(inRegister(a), inRegister(b)));
}
inline Float4 operator-(const Float4& a, const Float4& b) {
  return fromRegister(_mm_sub_ps(inRegister(a), inRegister(b)));
}
inline Float4 operator*(const Float4& a, const Float4& b) {
  return fromRegister(_mm_mul_ps(inRegister(a), inRegister(b)));
}
inline Float4 operator/(const Float4& a, const Float4& b) {
  return fromRegister(_mm_div_ps(inRegister(a), inRegister(b)));
}
inline Float4 least(const Float4& a, const Float4& b) {
  return fromRegister(_mm_min_ps(inRegister(a), inRegister(b)));
}
inline Float4 most(const Float4& a, const Float4& b) {
  return fromRegister(_mm_max_ps(inRegister(a), inRegister(b)));
}
/// A bit for each lane in which `a` is at most `b`.
inline std::uint32_t lanesAtMost(const Float4& a, const Float4& b) {
  return _mm_movemask_ps(_mm_cmple_ps(inRegister(a), inRegister(b)));
}

#else

template <class Operation>
Float4 inEachLane(const Float4& a, const Float4& b, Operation operation) {
  Float4 result;
  for (int i = 0; i < 4; ++i) result.lanes[i] = operation(a.lanes[i], b.lanes[i]);
  return result;
}

inline Float4 operator+(const Float4& a, const Float4& b) {
  return inEachLane(a, b, [](float x, float y) { return x + y; });
}
inline Float4 operator-(const Float4& a, const Float4& b) {
  return inEachLane(a, b, [](float x, float y) { return x - y; });
}
inline Float4 operator*(const Float4& a, const Float4& b) {
  return inEachLane(a, b, [](float x, float y) { return x * y; });
}
inline Float4 operator/(const Float4& a, const Float4& b) {
  return inEachLane(a, b, [](float x, float y) { return x / y; });
}
inline Float4 least(const Float4& a, const Float4& b) {
  return inEachLane(a, b, [](float x, float y) { return x < y ? x : y; });
}
inline Float4 most(const Float4& a, const Float4& b) {
  return inEachLane(a, b, [](float x, float y) { return x > y ? x : y; });
}
inline std::uint32_t lanesAtMost(const Float4& a, const Float4& b) {
  std::uint32_t bits = 0;
  for (int i = 0; i < 4; ++i) bits |= (a.lanes[i] <= b.lanes[i] ? 1U : 0U) << i;
  return bits;
}

#endif

}  // namespace bsp_to_glb
