#include "masonry.hpp"

#include "noise.hpp"

namespace bsp_to_glb::demo {

Vec3 Wall::place(const Vec3& local) const {
  return {start_ + along_ * local.x + inward_ * local.y, local.z};
}

void Wall::block(const Vec3& a, const Vec3& b, const test::MapSurface& surface) const {
  solids_.push_back(Solid::box(place(a), place(b), surface));
}

void Wall::band(float from, float to, float bottom, float top, float overhang) const {
  block({from - overhang, -overhang, bottom}, {to + overhang, kThickness + overhang, top}, kTrim);
}

void Wall::slab(const std::vector<Vec2>& outline, float overhang,
                const test::MapSurface& surface) const {
  std::vector<Vec3> front;
  std::vector<Vec3> back;
  for (const Vec2& corner : outline) {
    front.push_back(place({corner.x, -overhang, corner.y}));
    back.push_back(place({corner.x, kThickness + overhang, corner.y}));
  }
  solids_.push_back(Solid::between(front, back, surface));
}

void Wall::bay(float from, const Bay& bay) const {
  constexpr int kVoussoirs = 9;
  const float middle = from + bay.width / 2;
  const auto fill = [&](float left, float right, float bottom, float top) {
    block({middle + left, 0, bottom}, {middle + right, kThickness, top}, bay.surface);
  };
  const auto arc = [&](int step, float beyond) {
    const Vec2 offset = onCircle(static_cast<float>(step) / kVoussoirs / 2) * (bay.radius + beyond);
    return glm::round((Vec2(middle, bay.spring) + offset) * 16.0F) / 16.0F;
  };
  fill(-bay.width / 2, -bay.radius, bay.bottom, bay.top);
  fill(bay.radius, bay.width / 2, bay.bottom, bay.top);
  if (bay.sill > bay.bottom) {
    fill(-bay.radius, bay.radius, bay.bottom, bay.sill - 4);
    band(middle - bay.radius, middle + bay.radius, bay.sill - 4, bay.sill, 3);
  }
  for (int step = 0; step < kVoussoirs; ++step) {
    const Vec2 a = arc(step, 0);
    const Vec2 b = arc(step + 1, 0);
    slab({a, b, {b.x, bay.top}, {a.x, bay.top}}, 0, bay.surface);
    slab({arc(step, -2), arc(step + 1, -2), arc(step + 1, 8), arc(step, 8)}, 2, kTrim);
  }
}

void Wall::arcade(int count, const Bay& shape) const {
  const float reach = shape.width / 2 - shape.radius;
  for (int index = 0; index <= count; ++index) {
    const float pier = static_cast<float>(index) * shape.width;
    if (index < count) bay(pier, shape);
    const float from = index > 0 ? pier - reach : pier + 4;
    const float to = index < count ? pier + reach : pier - 4;
    band(from, to, shape.spring - 7, shape.spring, 4);
    if (shape.sill == shape.bottom) band(from, to, shape.bottom, shape.bottom + 20, 3);
  }
}

void Wall::roof(float from, float to, const Vec2& eaves, const Vec2& ridge) const {
  const auto section = [&](float along) {
    return std::vector{place({along, eaves.x, eaves.y}), place({along, eaves.x, eaves.y + 6}),
                       place({along, ridge.x, ridge.y}), place({along, ridge.x, eaves.y})};
  };
  solids_.push_back(Solid::between(section(from), section(to), kRoof));
}

}  // namespace bsp_to_glb::demo
