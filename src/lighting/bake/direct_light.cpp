#include "bsp_to_glb/lighting/bake/direct_light.hpp"

#include <algorithm>
#include <map>

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::lighting {
namespace {

constexpr int kTileSide = 8;
constexpr std::size_t kMostStyles = 4;

float strengthOf(const Vec3& light) {
  return brightestChannel(glm::abs(light));
}

}  // namespace

Vec3 DirectLight::unshadowed(const Lamp& lamp, const Vec3& point, const Vec3& normal) {
  const Emitter& emitter = lamp.emitter;
  const bool isSun = emitter.kind == Emitter::Kind::Sun;
  const Vec3 way = isSun ? -emitter.direction : emitter.origin - point;
  const float height = glm::dot(way, normal);
  if (height <= 0) return Vec3(0);
  const float distance = std::max(glm::length(way), 1.0F);
  float share = lamp.wrap + (1 - lamp.wrap) * height / distance;
  if (isSun) return emitter.intensity * share;
  const float cosine = -glm::dot(way, emitter.direction) / distance;
  // A disc of radius r lights its axis as 1 / (d^2 + r^2), and r^2 is about a third of its area.
  share *= emitter.shareAt(
      lamp.area > 0 ? std::sqrt(distance * distance + lamp.area / 3) : distance, cosine);
  if (lamp.cone)
    share *= saturate((cosine - lamp.cone->x) / std::max(lamp.cone->y - lamp.cone->x, 1e-6F));
  return emitter.intensity * share;
}

bool DirectLight::reaches(const Lamp& lamp, const Vec3& point) const {
  if (lamp.emitter.kind == Emitter::Kind::Sun) {
    const auto hit = walls_.cast(point, -lamp.emitter.direction * kAcrossAnyMap);
    return !hit || walls_[hit->target].isSky;
  }
  // The ray stops short, because a lamp may lie on its ceiling.
  const Vec3 way = lamp.emitter.origin - point;
  return !walls_.isBlocked(point, way * std::max(1 - 0.25F / glm::length(way), 0.0F));
}

bool DirectLight::mayLight(const Lamp& lamp, const Box& box) const {
  const Emitter& emitter = lamp.emitter;
  if (emitter.kind == Emitter::Kind::Sun) return true;
  const float distance =
      glm::distance(glm::clamp(emitter.origin, box.min, box.max), emitter.origin);
  // The patches of a glowing texture are faint one by one.
  const float least = faint_ / (lamp.area > 0 ? 256.0F : 16.0F);
  if (!(strengthOf(emitter.intensity) * emitter.shareAt(std::max(distance, 1.0F), 1) > least))
    return false;
  const bool shinesForward =
      emitter.kind == Emitter::Kind::Surface || emitter.kind == Emitter::Kind::Spot;
  return !shinesForward || glm::dot(box.centre() - emitter.origin, emitter.direction) >
                               -glm::dot(box.size(), glm::abs(emitter.direction)) / 2;
}

Vec3 DirectLight::sumAt(const Lamps& lamps, const Vec3& point, const Vec3& normal) const {
  Vec3 sum(0);
  // The faint light so far, and the lamp that gives most of it.
  Vec3 untested(0);
  std::pair<float, const Lamp*> chief{0, nullptr};
  const auto testFaint = [&] {
    if (chief.second != nullptr && reaches(*chief.second, point)) sum += untested;
    untested = Vec3(0);
    chief = {0, nullptr};
  };
  for (const Lamp* lamp : lamps) {
    const Vec3 light = unshadowed(*lamp, point, normal);
    const float strength = strengthOf(light);
    if (strength >= faint_) {
      if (reaches(*lamp, point)) sum += light;
    } else if (strength > 0) {
      untested += light;
      if (strength > chief.first) chief = {strength, lamp};
      if (strengthOf(untested) >= faint_) testFaint();
    }
  }
  testFaint();
  return sum;
}

LightGrid DirectLight::sumOver(const Chart& chart, std::span<const SamplePoint> samples,
                               const Lamps& lamps) const {
  LightGrid grid{.size = chart.size, .luxels = std::vector(samples.size(), Vec3(0))};
  const glm::ivec2 tiles = (chart.size + kTileSide - 1) / kTileSide;
  std::vector<int> inTile;
  Lamps near;
  for (int tile = 0; tile < tiles.x * tiles.y; ++tile) {
    const glm::ivec2 first = glm::ivec2(tile % tiles.x, tile / tiles.x) * kTileSide;
    const glm::ivec2 size = glm::min(chart.size - first, kTileSide);
    Box box;
    inTile.clear();
    for (int i = 0; i < size.x * size.y; ++i) {
      const int index = (first.y + i / size.x) * chart.size.x + first.x + i % size.x;
      if (!samples[index].isValid) continue;
      inTile.push_back(index);
      box.add(samples[index].position);
    }
    if (inTile.empty()) continue;
    near.clear();
    std::copy_if(lamps.begin(), lamps.end(), std::back_inserter(near),
                 [&](const Lamp* lamp) { return mayLight(*lamp, box); });
    for (const int index : inTile)
      grid.luxels[index] = sumAt(near, samples[index].position, samples[index].normal);
  }
  return grid;
}

void DirectLight::smoothEdges(LightGrid& grid, std::span<const SamplePoint> samples,
                              const Lamps& lamps) const {
  const std::vector<Vec3> rough = grid.luxels;
  const std::size_t width = grid.size.x;
  for (std::size_t i = width; i + width < samples.size(); ++i) {
    // The rim is left alone, as a neighbouring chart must come to the same there.
    if (i % width == 0 || i % width == width - 1 || !samples[i].isValid) continue;
    const std::array around{i - 1, i + 1, i - width, i + width};
    if (!std::all_of(around.begin(), around.end(),
                     [&](std::size_t k) { return samples[k].isValid; }))
      continue;
    const Vec3 mean = (rough[i - 1] + rough[i + 1] + rough[i - width] + rough[i + width]) / 4.0F;
    if (strengthOf(mean - rough[i]) < 0.02F + 0.1F * strengthOf(mean)) continue;
    const Vec3 across = (samples[i + 1].position - samples[i - 1].position) / 2.0F;
    const Vec3 along = (samples[i + width].position - samples[i - width].position) / 2.0F;
    float count = 1;
    // A rotated grid, in luxels.
    for (const Vec2 step : {Vec2(0.4F, 0.2F), {-0.2F, 0.4F}, {-0.4F, -0.2F}, {0.2F, -0.4F}}) {
      const Vec3 way = across * step.x + along * step.y;
      if (walls_.isBlocked(samples[i].position, way)) continue;
      grid.luxels[i] += sumAt(lamps, samples[i].position + way, samples[i].normal);
      ++count;
    }
    grid.luxels[i] /= count;
  }
}

std::vector<StyledLight> DirectLight::onChart(const Chart& chart, bool smoothsEdges) const {
  const std::vector<SamplePoint> samples = placeSamples(chart, SampleGrid(chart, 1), walls_);
  Box box;
  for (const SamplePoint& sample : samples) {
    if (sample.isValid) box.add(sample.position);
  }
  std::map<std::uint16_t, Lamps> byStyle{{0, {}}};
  for (const Lamp& lamp : rig_.lamps) {
    if (!box.empty() && mayLight(lamp, box)) byStyle[lamp.style].push_back(&lamp);
  }
  std::vector<std::pair<float, StyledLight>> styles;
  for (const auto& [style, lamps] : byStyle) {
    LightGrid grid = sumOver(chart, samples, lamps);
    if (smoothsEdges) smoothEdges(grid, samples, lamps);
    fillGaps(grid.luxels, samples, chart.size);
    float peak = style == 0 ? INFINITY : 0;
    for (const Vec3& luxel : grid.luxels) peak = std::max(peak, strengthOf(luxel));
    if (peak > faint_) styles.push_back({peak, {style, std::move(grid)}});
  }
  std::stable_sort(styles.begin(), styles.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<StyledLight> kept;
  for (auto& [peak, light] : std::span(styles).first(std::min(styles.size(), kMostStyles)))
    kept.push_back(std::move(light));
  return kept;
}

}  // namespace bsp_to_glb::lighting
