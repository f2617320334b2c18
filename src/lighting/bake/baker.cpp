#include "bsp_to_glb/lighting/bake/baker.hpp"

#include <algorithm>
#include <atomic>
#include <numbers>

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::lighting {
namespace {

using geometry::RayCaster;

struct Effort {
  /// As for `DirectLight`.
  float faint;
  /// The luxels between two samples of the coarse grid, and the rays from each.
  int stride;
  int rays;
  int bounces;
};

Effort effortOf(Quality quality) {
  if (quality == Quality::Final) return {.faint = 0.0005F, .stride = 2, .rays = 256, .bounces = 16};
  if (quality == Quality::Normal) return {.faint = 0.004F, .stride = 3, .rays = 80, .bounces = 8};
  return {.faint = 0.04F, .stride = 4, .rays = 20, .bounces = 3};
}

/// Rays for all samples together. A map that would need more gets fewer for each sample.
constexpr std::size_t kMostKeptRays = 1 << 27;
constexpr std::size_t kFewestRays = 8;

/// Spread over the half sphere around +Z in a spiral, as densely as the cosine weighs them.
std::vector<Vec3> cosineDirections(std::size_t count) {
  constexpr float kGoldenAngle = 2.39996323F;
  std::vector<Vec3> directions;
  for (std::size_t i = 0; i < count; ++i) {
    const float squared = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
    const float angle = kGoldenAngle * static_cast<float>(i) + 0.3F;
    directions.emplace_back(std::sqrt(squared) * Vec2(std::cos(angle), std::sin(angle)),
                            std::sqrt(1 - squared));
  }
  return directions;
}

Transform frameAround(const Vec3& normal) {
  const Vec3 across =
      glm::normalize(glm::cross(std::abs(normal.z) < 0.9F ? Vec3(0, 0, 1) : Vec3(1, 0, 0), normal));
  return {.axes = {across, glm::cross(normal, across), normal}};
}

std::size_t nearestIn(const SampleGrid& grid, const Vec2& luxel) {
  const glm::ivec2 at =
      glm::clamp(glm::ivec2(grid.fromLuxel(luxel) + 0.5F), glm::ivec2(0), grid.size - 1);
  return static_cast<std::size_t>(at.y) * grid.size.x + at.x;
}

/// In the order of an `AmbientCube`.
Vec3 normalOfSide(std::size_t side) {
  Vec3 normal(0);
  normal[static_cast<int>(side / 2)] = side % 2 == 0 ? 1 : -1;
  return normal;
}

/// The middle of a prop may lie in a wall. Then it takes the light before one of its sides,
/// starting with the top.
Vec3 probePointOf(const Box& bounds, const RayCaster& walls) {
  constexpr std::size_t kTop = 4;
  const auto isInWall = [&](const Vec3& point) {
    // The ray slants, so that it does not run along a wall.
    const auto hit = walls.cast(point, Vec3(0.2F, 0.1F, 1) * kAcrossAnyMap);
    return hit && hit->isFromBehind;
  };
  Vec3 point = bounds.centre();
  for (std::size_t side = 0; side < 6 && isInWall(point); ++side)
    point = bounds.centre() + normalOfSide((side + kTop) % 6) * (bounds.size() / 2.0F + 1.0F);
  return point;
}

/// The mean of the luxels around each sample of a coarser grid.
std::vector<Vec3> coarsened(const LightGrid& fine, const SampleGrid& grid) {
  std::vector<Vec4> sums(grid.count());
  for (std::size_t i = 0; i < fine.luxels.size(); ++i)
    sums[nearestIn(grid, Vec2(i % fine.size.x, i / fine.size.x))] += Vec4(fine.luxels[i], 1);
  std::vector<Vec3> means(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const Vec2 luxel = (Vec2(i % grid.size.x, i / grid.size.x) - grid.shift) / grid.scale;
    means[i] = glm::max(sums[i].w > 0 ? Vec3(sums[i]) / sums[i].w : fine.sample(luxel), 0.0F);
  }
  return means;
}

}  // namespace

/// For each sample of a chart's coarse grid.
struct Baker::Gathered {
  std::vector<SamplePoint> samples;
  std::vector<Vec3> sky;
  /// The mean way to a wall as a share of the dirt's depth, in each channel.
  std::vector<Vec3> openness;
  /// The samples that the rays have met, and where those of each sample end.
  std::vector<std::uint32_t> hits;
  std::vector<std::size_t> ends;
  float rayWeight = 0;
  std::vector<Vec3> direct;
  std::vector<Vec3> indirect;
};

Baker::Baker(BakeScene scene, Quality quality, ThreadPool& pool,
             const std::function<void(float)>& report)
    : scene_(std::move(scene)), walls_(gatherTargets(true)), light_(scene_.charts.size()) {
  const Effort effort = effortOf(quality);
  firstSamples_.push_back(0);
  for (const Chart& chart : scene_.charts) {
    const SampleGrid& grid = coarseGrids_.emplace_back(chart, effort.stride);
    firstSamples_.push_back(firstSamples_.back() + static_cast<std::uint32_t>(grid.count()));
  }
  reflected_.resize(firstSamples_.back());
  const bool gathers =
      rig().bounce > 0 || rig().dirt > 0 || rig().skyAbove + rig().skyBelow != Vec3(0);
  const std::vector<Vec3> directions =
      cosineDirections(gathers ? std::clamp<std::size_t>(kMostKeptRays / (reflected_.size() + 1),
                                                         kFewestRays, effort.rays)
                               : 0);
  // Light that is summed as it is displayed is seen less in the dark.
  const DirectLight direct(rig(), walls_, effort.faint * (rig().displayPower ? 2.0F : 1.0F));
  std::vector<Gathered> gathered(light_.size());
  std::atomic<std::size_t> done = 0;
  pool.run({[&] {
              if (!scene_.props.empty()) wallsWithoutProps_.emplace(gatherTargets(false));
            },
            [&] {
              pool.forEach(light_.size(), 8, [&](std::size_t i) {
                light_[i] = direct.onChart(scene_.charts[i], quality != Quality::Draft);
                if (gathers) gathered[i] = gather(i, directions);
                report(static_cast<float>(done += coarseGrids_[i].count()) /
                       static_cast<float>(reflected_.size()));
              });
            }});
  if (gathers) bounce(gathered, rig().bounce > 0 ? effort.bounces : 0, pool);
  pool.forEach(light_.size(), 64, [&](std::size_t i) {
    if (gathers) addGathered(i, gathered[i]);
    const Vec3 minimum = glm::max(rig().minimum, scene_.charts[i].minimum);
    for (Vec3& luxel : light_[i].front().grid.luxels) luxel = glm::max(luxel, minimum);
  });
}

std::vector<RayCaster::Target> Baker::gatherTargets(bool withProps) {
  std::vector<RayCaster::Target> targets;
  for (std::uint32_t index = 0; index < scene_.charts.size(); ++index) {
    const Chart& chart = scene_.charts[index];
    if (!chart.castsShadows) continue;
    for (std::uint32_t i = 0; i < chart.mesh.triangles.size(); ++i) {
      targets.push_back({geometry::cornersOf(chart.mesh, chart.mesh.triangles[i]), false});
      if (withProps) owners_.emplace_back(index, i);
    }
  }
  targets.insert(targets.end(), scene_.unseenWalls.begin(), scene_.unseenWalls.end());
  if (withProps) targets.insert(targets.end(), scene_.props.begin(), scene_.props.end());
  return targets;
}

std::optional<std::uint32_t> Baker::sampleHit(const RayCaster::Hit& hit) const {
  if (hit.target >= owners_.size() || hit.isFromBehind) return std::nullopt;
  const auto [chart, triangle] = owners_[hit.target];
  const geometry::Mesh& mesh = scene_.charts[chart].mesh;
  const auto [a, b, c] = mesh.triangles[triangle];
  const Vec2& first = mesh.vertices[a].luxel;
  const Vec2 luxel = first + (mesh.vertices[b].luxel - first) * hit.weights.x +
                     (mesh.vertices[c].luxel - first) * hit.weights.y;
  return firstSamples_[chart] + static_cast<std::uint32_t>(nearestIn(coarseGrids_[chart], luxel));
}

Baker::Gathered Baker::gather(std::size_t chart, std::span<const Vec3> directions) const {
  Gathered found{.samples = placeSamples(scene_.charts[chart], coarseGrids_[chart], walls_),
                 .rayWeight = 1 / static_cast<float>(directions.size()),
                 .direct = coarsened(light_[chart].front().grid, coarseGrids_[chart])};
  const bool looksFar = rig().bounce > 0 || rig().skyAbove + rig().skyBelow != Vec3(0);
  const float reach = looksFar ? kAcrossAnyMap : rig().dirtDepth;
  for (const SamplePoint& sample : found.samples) {
    Vec3 sky(0);
    float openness = sample.isValid ? 0 : 1 / found.rayWeight;
    const Transform frame = frameAround(sample.isValid ? sample.flatNormal : Vec3(0, 0, 1));
    for (const Vec3& local : directions.first(sample.isValid ? directions.size() : 0)) {
      const Vec3 direction = frame.vector(local);
      const std::optional<RayCaster::Hit> hit = walls_.cast(sample.position, direction * reach);
      const bool isSky = !hit || walls_[hit->target].isSky;
      openness += isSky ? 1 : std::min(hit->fraction * reach / rig().dirtDepth, 1.0F);
      if (isSky) sky += skyAlong(direction);
      if (isSky || rig().bounce == 0) continue;
      if (const std::optional<std::uint32_t> met = sampleHit(*hit)) found.hits.push_back(*met);
    }
    found.sky.push_back(sky * found.rayWeight);
    found.openness.emplace_back(openness * found.rayWeight);
    found.ends.push_back(found.hits.size());
  }
  found.hits.shrink_to_fit();
  for (std::vector<Vec3>* values : {&found.sky, &found.openness})
    fillGaps(*values, found.samples, coarseGrids_[chart].size);
  found.indirect = found.sky;
  return found;
}

void Baker::bounce(std::vector<Gathered>& gathered, int bounces, ThreadPool& pool) {
  for (int round = 0; round <= bounces; ++round) {
    pool.forEach(gathered.size(), 256, [&](std::size_t chart) {
      const Gathered& own = gathered[chart];
      // A white room would grow brighter without end.
      const Vec3 albedo = glm::min(
          rig().bounce * glm::mix(Vec3(0.5F), scene_.charts[chart].albedo, rig().bounceColour),
          0.9F);
      for (std::size_t i = 0; i < own.samples.size(); ++i)
        reflected_[firstSamples_[chart] + i] = albedo * (own.direct[i] + own.indirect[i]);
    });
    // Quake's compiler bounces once.
    if (round == bounces || (round == 1 && rig().bounceColour < 1)) break;
    pool.forEach(gathered.size(), 256, [&](std::size_t chart) {
      Gathered& own = gathered[chart];
      for (std::size_t i = 0, ray = 0; i < own.samples.size(); ++i) {
        Vec3 sum(0);
        for (; ray < own.ends[i]; ++ray) sum += reflected_[own.hits[ray]];
        own.indirect[i] = own.sky[i] + sum * own.rayWeight;
      }
      fillGaps(own.indirect, own.samples, coarseGrids_[chart].size);
    });
  }
}

void Baker::addGathered(std::size_t chart, const Gathered& gathered) {
  const SampleGrid& grid = coarseGrids_[chart];
  const LightGrid indirect{.size = grid.size, .luxels = gathered.indirect};
  const LightGrid openness{.size = grid.size, .luxels = gathered.openness};
  for (StyledLight& light : light_[chart]) {
    const glm::uvec2 size = light.grid.size;
    for (std::size_t i = 0; i < light.grid.luxels.size(); ++i) {
      const Vec2 at = grid.fromLuxel(Vec2(i % size.x, i / size.x));
      if (light.style == 0) light.grid.luxels[i] += indirect.sample(at);
      if (rig().dirt > 0)
        light.grid.luxels[i] *= saturate(1.0F - rig().dirt * (1.0F - openness.sample(at)));
    }
  }
}

AmbientCube Baker::indirectLightAt(const Vec3& point, const RayCaster& walls) const {
  constexpr std::size_t kRaysOnSide = 24;
  static const std::vector<Vec3> kDirections = cosineDirections(kRaysOnSide);
  AmbientCube cube{};
  for (std::size_t side = 0; side < 6; ++side) {
    const Transform frame = frameAround(normalOfSide(side));
    for (const Vec3& local : kDirections) {
      const auto hit = walls.cast(point, frame.vector(local) * kAcrossAnyMap);
      const std::optional<std::uint32_t> met = hit ? sampleHit(*hit) : std::nullopt;
      if (!hit || walls[hit->target].isSky) cube[side] += skyAlong(frame.vector(local));
      if (met) cube[side] += reflected_[*met];
    }
    cube[side] /= float{kRaysOnSide};
  }
  return cube;
}

LightProbe Baker::probe(const Box& bounds, const std::function<bool(std::uint16_t)>& isOn) const {
  constexpr std::size_t kMostLamps = 4;
  constexpr float kFaintest = 2e-4F;
  const RayCaster& walls = wallsWithoutProps_ ? *wallsWithoutProps_ : walls_;
  const Vec3 point = probePointOf(bounds, walls);
  LightProbe probe{.ambient = indirectLightAt(point, walls)};
  // The strongest lamps stay lamps, and the others join the ambient light.
  const DirectLight direct(rig(), walls, 0);
  std::vector<std::pair<float, const Lamp*>> lamps;
  for (const Lamp& lamp : rig().lamps) {
    const float strength =
        brightestChannel(DirectLight::unshadowed(lamp, point, lamp.emitter.directionFrom(point)));
    if (strength > kFaintest && isOn(lamp.style) && direct.reaches(lamp, point))
      lamps.emplace_back(-strength, &lamp);
  }
  std::sort(lamps.begin(), lamps.end());
  for (const auto& [strength, lamp] : lamps) {
    if (probe.lights.size() < kMostLamps && !rig().displayPower && lamp->area == 0) {
      probe.lights.push_back(lamp->emitter);
      continue;
    }
    for (std::size_t side = 0; side < 6; ++side)
      probe.ambient[side] += DirectLight::unshadowed(*lamp, point, normalOfSide(side));
  }
  // The Quake family lights a model nearly alike from all sides.
  Vec3 mean(0);
  for (const Vec3& side : probe.ambient) mean += side / 6.0F;
  for (Vec3& side : probe.ambient)
    side = rig().toLinear(glm::max(rig().displayPower ? mean + side / 3.0F : side, rig().minimum));
  return probe;
}

}  // namespace bsp_to_glb::lighting
