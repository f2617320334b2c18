#include "bsp_to_glb/scene/ambient_loop.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/core.h>

namespace bsp_to_glb::scene {
namespace {

using Times = std::shared_ptr<const std::vector<float>>;

float repeatsIn(float duration, float period) {
  return std::max(std::round(duration / period), 1.0F);
}

Times repeatedTimes(const std::vector<float>& times, std::size_t repeats, float duration) {
  std::vector<float> all{0};
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    for (std::size_t key = 1; key < times.size(); ++key) {
      const double share =
          (static_cast<double>(repeat) + times[key] / times.back()) / static_cast<double>(repeats);
      // Keys that were close together may round to one time.
      all.push_back(
          std::max(static_cast<float>(share * duration), std::nextafter(all.back(), INFINITY)));
    }
  }
  return std::make_shared<const std::vector<float>>(std::move(all));
}

std::vector<float> repeatedValues(const Track& track, std::size_t repeats) {
  const std::vector<float>& values = track.values;
  const auto width = static_cast<std::ptrdiff_t>(values.size() / track.times->size());
  // After an odd number of turns a quaternion is its own negative, and must go on from there.
  const bool flips =
      track.property == Track::Property::Rotation &&
      std::inner_product(values.end() - width, values.end(), values.begin(), 0.0F) < 0;
  std::vector<float> all(values.begin(), values.begin() + width);
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    const float sign = flips && repeat % 2 == 1 ? -1 : 1;
    for (auto value = values.begin() + width; value != values.end(); ++value)
      all.push_back(sign * *value);
  }
  return all;
}

/// Whole repeats, so that the texture ends where it began.
void setScroll(Track& track, const Vec2& velocity, float duration) {
  const Vec2 end = glm::round(velocity * duration);
  track.times = std::make_shared<const std::vector<float>>(std::vector{0.0F, duration});
  track.values = {0, 0, end.x, end.y};
}

}  // namespace

void AmbientLoop::add(Animation cycle) {
  Part part{.period = cycle.tracks.front().times->back()};
  for (const Track& track : cycle.tracks)
    part.bytes += (track.values.size() + track.times->size()) * sizeof(float);
  part.cycle = std::move(cycle);
  parts_.push_back(std::move(part));
}

void AmbientLoop::addScroll(Track::Property property, std::size_t material, const Vec2& velocity) {
  parts_.push_back(
      {.period = 1 / std::max(std::abs(velocity.x), std::abs(velocity.y)),
       .cycle = {.name = fmt::format(
                     "material_{}.{}", material,
                     property == Track::Property::BaseTextureOffset ? "scroll" : "scroll_emission"),
                 .tracks = {{.property = property, .nodes = {material}}},
                 .action = "scroll",
                 .loops = true},
       .velocity = velocity});
}

/// What the repeats add to the file, beyond one period of each part.
double AmbientLoop::bytesFor(std::size_t partCount, float duration) const {
  double bytes = 0;
  for (std::size_t i = 0; i < partCount; ++i)
    bytes += static_cast<double>(parts_[i].bytes) * (repeatsIn(duration, parts_[i].period) - 1);
  return bytes;
}

/// The shortest multiple of the longest period at which every speed is within 1% of the game's, or
/// else the best that adds little to the file.
float AmbientLoop::chooseDuration(std::size_t partCount) const {
  constexpr float kGoodEnough = 0.01F;
  constexpr double kSpareBytes = 128 * 1024;
  constexpr int kMostMultiples = 50;
  const float longest = parts_[partCount - 1].period;
  const double allowed = bytesFor(partCount, longest) + kSpareBytes;
  float best = longest;
  float leastError = INFINITY;
  for (int multiple = 1; multiple <= kMostMultiples && leastError > kGoodEnough; ++multiple) {
    const float duration = longest * static_cast<float>(multiple);
    if (bytesFor(partCount, duration) > allowed) break;
    float error = 0;
    for (std::size_t i = 0; i < partCount; ++i) {
      const Part& part = parts_[i];
      const float repeats = duration / part.period;
      error = std::max(error, std::abs(repeatsIn(duration, part.period) / repeats - 1));
      // A scroll's slower axis sets its direction.
      if (part.velocity)
        error = std::max(
            error, glm::distance(glm::round(*part.velocity * duration), *part.velocity * duration) /
                       repeats);
    }
    if (error < leastError) {
      leastError = error;
      best = duration;
    }
  }
  return best;
}

std::vector<Animation> AmbientLoop::finish() && {
  constexpr double kMostRepeatedBytes = 2 * 1024 * 1024;
  if (parts_.empty()) return {};
  std::stable_sort(parts_.begin(), parts_.end(),
                   [](const Part& a, const Part& b) { return a.period < b.period; });
  const auto fits = [&](const Part& part) {
    return bytesFor(&part - parts_.data(), part.period) <= kMostRepeatedBytes;
  };
  const std::size_t shared =
      std::partition_point(parts_.begin(), parts_.end(), fits) - parts_.begin();
  const float duration = chooseDuration(shared);

  std::vector<Animation> animations{{.name = "ambient", .action = "ambient", .loops = true}};
  std::map<Times, Times> repeatedOf;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    Part& part = parts_[i];
    if (part.velocity)
      setScroll(part.cycle.tracks.front(), *part.velocity, i < shared ? duration : part.period);
    if (i >= shared) {
      animations.push_back(std::move(part.cycle));
      continue;
    }
    for (Track& track : part.cycle.tracks) {
      if (!part.velocity) {
        const auto repeats = static_cast<std::size_t>(repeatsIn(duration, part.period));
        Times& times = repeatedOf[track.times];
        if (!times) times = repeatedTimes(*track.times, repeats, duration);
        track.values = repeatedValues(track, repeats);
        track.times = times;
      }
      animations.front().tracks.push_back(std::move(track));
    }
  }
  return animations;
}

}  // namespace bsp_to_glb::scene
