#include "bsp_to_glb/scene/clip_tracks.hpp"

#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

const scene::Skeleton kTwoJoints{.firstJoint = 5, .rest = Pose(2), .scale = 2};

/// Lifts the second bone, at 10 frames a second.
Clip liftingClip(const std::vector<float>& heights) {
  Clip clip{.framesPerSecond = 10};
  for (const float height : heights) clip.poses.push_back({{}, {.position = {0, 0, height}}});
  return clip;
}

}  // namespace

TEST_CASE("a track keeps only the keys at which its motion changes") {
  const std::vector<scene::Track> tracks = jointTracks(kTwoJoints, liftingClip({0, 1, 2, 3, 3, 3}));
  REQUIRE(tracks.size() == 1);
  CHECK(tracks[0].nodes == std::vector<std::size_t>{6});
  CHECK(*tracks[0].times == std::vector{0.0F, 0.3F, 0.5F});
  CHECK(tracks[0].values == std::vector<float>{0, 0, 0, 0, 6, 0, 0, 6, 0});
}

TEST_CASE("a clip in which nothing moves still lasts its time") {
  const float height = GENERATE(0.0F, 4.0F);
  const std::vector<scene::Track> tracks =
      jointTracks(kTwoJoints, liftingClip({height, height, height}));
  REQUIRE(tracks.size() == 1);
  CHECK(*tracks[0].times == std::vector{0.0F, 0.2F});
}

TEST_CASE("a full turn survives, with neighbouring keys in one hemisphere") {
  Clip clip;
  for (int degrees = 0; degrees <= 360; degrees += 2) {
    const glm::quat turn(Vec3(0, 0, glm::radians(static_cast<float>(degrees))));
    clip.poses.push_back({{.rotation = degrees % 4 == 0 ? turn : -turn}, {}});
  }
  const std::vector<float> values = jointTracks(kTwoJoints, clip).at(0).values;
  CHECK(values.size() / 4 < clip.poses.size() / 2);
  CHECK(values.back() == Approx(-1));
  for (std::size_t w = 7; w < values.size(); w += 4) CHECK(values[w] < values[w - 4]);
}

TEST_CASE("a morph track shows one target at each key, and drops those inside a hold") {
  const scene::Track track =
      scene::morphTrack({.framesPerSecond = 10, .morphTargets = {1, 1, 1, 0}}, 2, {3});
  CHECK(*track.times == std::vector{0.0F, 0.2F, 0.3F});
  CHECK(track.values == std::vector<float>{0, 1, 0, 1, 1, 0});
}

TEST_CASE("an absurd frame rate gives way to the default") {
  CHECK(scene::frameRateOf({.framesPerSecond = 10}) == 10);
  for (const float rate : {0.0F, 1e-30F, 1e30F, NAN})
    CHECK(scene::frameRateOf({.framesPerSecond = rate}) == 30);
}

TEST_CASE("a vertex names each joint once, with weights that sum to 1") {
  const SkinnedMesh mesh{
      .positions = {Vec3(0)},
      .weights = {{.weights = {0, 0.25F, 0.25F}, .bones = {1, 7, 7}, .count = 3}}};
  scene::Geometry geometry;
  scene::addJointWeights(geometry, mesh);
  CHECK(geometry.joints.at(0) == glm::u16vec4(7, 0, 0, 0));
  CHECK(geometry.weights.at(0) == Vec4(1, 0, 0, 0));
}

}  // namespace bsp_to_glb::test
