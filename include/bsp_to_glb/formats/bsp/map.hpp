#pragma once

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/formats/bsp/records.hpp"
#include "bsp_to_glb/formats/bsp/static_props.hpp"
#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::bsp {

/// A brush model with the entity that places it.
struct PlacedModel {
  Model record;
  const Entity* entity;  // null if none names it
  std::optional<std::size_t> entityIndex;
  std::string_view classname;
  Vec3 origin;
  Vec3 angles;
  /// By the data preset's rule, which knows a few classes only.
  bool initiallyRendered;

  std::optional<std::string_view> value(std::string_view key) const {
    return entity != nullptr ? entity->first(key) : std::nullopt;
  }
  Transform transform() const { return Transform::fromAngles(origin, angles); }
};

/// A compiled Source map. What takes work to decode is decoded once, on first use, by any thread.
class Map : public BspFile {
 public:
  Map(const Blob& file, Warnings& warnings) : BspFile(file), warnings_(warnings) {}

  const EntityList& entities() const;
  const std::vector<PlacedModel>& placedModels() const;
  /// Nothing if the map has no such lump.
  const std::optional<StaticProps>& staticProps() const;
  std::span<const StaticProp> staticPropList() const {
    return staticProps() ? staticProps()->props : std::span<const StaticProp>();
  }
  Warnings& warnings() const { return warnings_; }

 private:
  Warnings& warnings_;
  Lazy<EntityList> entities_;
  Lazy<std::vector<PlacedModel>> placedModels_;
  Lazy<std::optional<StaticProps>> staticProps_;
};

}  // namespace bsp_to_glb::bsp
