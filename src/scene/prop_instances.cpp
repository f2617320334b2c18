#include "bsp_to_glb/scene/prop_instances.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/lighting/light_encoding.hpp"

namespace bsp_to_glb::scene {
namespace {

/// One prop on its way to being an instance.
struct LitProp {
  const level::Node* node = nullptr;
  lighting::LightProbe probe;
  /// For each primitive, if the map stores this prop's light.
  std::vector<std::vector<Rgba8>> colours;
  Vec3 meanLight{0};
};

/// The light of every vertex, if all have the same, as on a tuft of grass.
std::optional<Vec3> evenLightOf(const VertexLight& baked) {
  std::optional<Vec3> first;
  for (const std::vector<Vec3>& mesh : baked) {
    for (const Vec3& light : mesh) {
      if (first && light != *first) return std::nullopt;
      first = light;
    }
  }
  return first;
}

/// Finds the light on each prop. Any thread may call.
class PropLighter {
 public:
  explicit PropLighter(const PreparedLevel& prepared)
      : prepared_(prepared), exposure_(prepared.presentation.exposure) {}

  void light(LitProp& prop, const PropGroup& group) {
    const level::ModelInstance& model = *prop.node->model;
    const Box bounds = prop.node->placement.transform().bounds(prepared_.models.of(model).bounds);
    level::ModelLight light = model.light(bounds);
    if (const std::optional<Vec3> even = evenLightOf(light.baked)) {
      prop.probe.ambient.fill(*even);
    } else if (light.baked.empty()) {
      prop.probe = std::move(light.probe);
    } else {
      takeColours(prop, group, light.baked);
      return;
    }
    for (const Vec3& axis : Transform().axes) {
      for (const Vec3& normal : {axis, -axis})
        prop.meanLight += lighting::expose(prop.probe.shade(bounds.centre(), normal), exposure_);
    }
    prop.meanLight = saturate(prop.meanLight / 6.0F);
  }

 private:
  void takeColours(LitProp& prop, const PropGroup& group, const VertexLight& baked) {
    prop.colours.resize(group.primitives.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < group.primitives.size(); ++i) {
      if (!group.primitives[i].litByInstance) continue;
      const std::vector<Vec3>& values = baked[group.modelMeshes[i]];
      if ((storedVertices_ += values.size()) > limits::kLitPropVertices) {
        fail(
            "its props have stored light for more than {} vertices; try --lighting none or "
            "--no-props",
            limits::kLitPropVertices);
      }
      prop.colours[i].reserve(values.size());
      for (const Vec3& value : values) {
        prop.colours[i].push_back(lighting::encodeLight(value * exposure_));
        prop.meanLight += lighting::expose(value, exposure_);
      }
      count += values.size();
    }
    prop.meanLight = saturate(prop.meanLight / static_cast<float>(count));
  }

  const PreparedLevel& prepared_;
  float exposure_;
  std::atomic<std::size_t> storedVertices_ = 0;
};

/// Numbers distinct lights in the order of their first use.
class LightTable {
 public:
  explicit LightTable(const Presentation& presentation) : presentation_(presentation) {}

  std::uint16_t indexOf(const lighting::Emitter& light) {
    const Key key{static_cast<float>(light.kind), light.innerCosine, light.outerCosine,
                  light.exponent, light.radius};
    const auto bits =
        std::pair(std::bit_cast<std::array<std::uint32_t, 12>>(std::array{
                      light.origin, light.intensity, light.direction, light.attenuation}),
                  key);
    if (const auto found = indices_.find(bits); found != indices_.end()) return found->second;
    if (lights_.size() == Instances::kNoLight) return Instances::kNoLight;
    lights_.push_back(converted(light));
    return indices_[bits] = static_cast<std::uint16_t>(lights_.size() - 1);
  }

  std::vector<InstanceLight> lights() && { return std::move(lights_); }

 private:
  using Key = std::array<float, 5>;

  InstanceLight converted(lighting::Emitter light) const {
    const float scale = presentation_.scale;
    light.origin = toGltfAxes(light.origin) * scale;
    light.direction = toGltfAxes(light.direction);
    light.intensity *= presentation_.exposure;
    light.radius *= scale;
    if (light.kind == lighting::Emitter::Kind::Linear) {
      light.intensity /= scale;
      light.attenuation.y *= scale;
    } else if (light.kind == lighting::Emitter::Kind::Surface) {
      light.intensity *= scale * scale;
    } else {
      light.attenuation /= Vec3(1, scale, scale * scale);
    }
    return {.emitter = light, .nearest = scale};
  }

  Presentation presentation_;
  std::map<std::pair<std::array<std::uint32_t, 12>, Key>, std::uint16_t> indices_;
  std::vector<InstanceLight> lights_;
};

void addPlace(Instances& instances, const level::Node& node, float scale) {
  const Transform pose = toGltfAxes(node.placement.unscaled());
  const glm::quat turn = glm::quat_cast(glm::mat3(pose.axes[0], pose.axes[1], pose.axes[2]));
  const Vec3& size = node.placement.scale;
  instances.translations.push_back(pose.origin * scale);
  instances.rotations.emplace_back(turn.x, turn.y, turn.z, turn.w);
  instances.scales.emplace_back(size.x, size.z, size.y);
  if (node.source.staticProp) instances.staticProps.push_back(*node.source.staticProp);
}

void addProbe(Instances& instances, const LitProp& prop, float exposure, LightTable& table) {
  // glTF's +Y is the map's +Z, and its +Z the map's -Y.
  for (const std::size_t side : {0, 1, 4, 5, 3, 2}) {
    const Vec3 light = prop.probe.ambient[side] * exposure;
    instances.ambient.push_back(isFinite(light) ? light : Vec3(0));
  }
  const std::vector<lighting::Emitter>& lights = prop.probe.lights;
  for (std::size_t i = 0; i < Instances::kLightsEach; ++i)
    instances.lights.push_back(i < lights.size() ? table.indexOf(lights[i]) : Instances::kNoLight);
  instances.meanLight.push_back(prop.meanLight);
}

bool takesLight(const PropGroup& group) {
  return std::any_of(group.primitives.begin(), group.primitives.end(),
                     [](const Primitive& primitive) { return primitive.litByInstance; });
}

}  // namespace

bool canBeInstance(const level::Node& node) {
  const level::NodeSource& source = node.source;
  return source.entity == nullptr && !source.entityIndex && !node.parent &&
         (source.staticProp || node.group != level::Group::Props);
}

std::vector<InstanceLight> placeInstances(std::span<PropGroup> groups,
                                          const PreparedLevel& prepared, ThreadPool& pool) {
  PropLighter lighter(prepared);
  std::vector<std::vector<LitProp>> propsOfGroup(groups.size());
  pool.forEach(groups.size(), [&](std::size_t index) {
    const PropGroup& group = groups[index];
    std::vector<LitProp>& props = propsOfGroup[index];
    for (const std::size_t node : group.nodes)
      props.push_back({.node = &prepared.level.nodes[node]});
    if (!takesLight(group)) return;
    constexpr std::size_t kPropsPerTask = 64;
    pool.forEach(props.size(), kPropsPerTask,
                 [&](std::size_t i) { lighter.light(props[i], group); });
    std::stable_partition(props.begin(), props.end(),
                          [](const LitProp& prop) { return !prop.colours.empty(); });
  });

  LightTable table(prepared.presentation);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    PropGroup& group = groups[index];
    const bool lit = takesLight(group);
    Instances instances;
    for (LitProp& prop : propsOfGroup[index]) {
      addPlace(instances, *prop.node, prepared.presentation.scale);
      if (lit) addProbe(instances, prop, prepared.presentation.exposure, table);
      for (std::size_t i = 0; i < prop.colours.size(); ++i) {
        if (group.primitives[i].litByInstance)
          group.primitives[i].instanceColours.push_back(std::move(prop.colours[i]));
      }
    }
    group.instances = std::make_shared<const Instances>(std::move(instances));
  }
  return std::move(table).lights();
}

}  // namespace bsp_to_glb::scene
