#pragma once

#include "bsp_to_glb/formats/bsp/map.hpp"

namespace bsp_to_glb::bsp {

/// An entity whose class starts with prop_dynamic.
struct DynamicProp {
  std::size_t entityIndex;
  const Entity* entity;
  Vec3 origin;
  Vec3 angles;
  std::optional<std::size_t> asset;
};

/// The models that a map's static and dynamic props name.
struct PropReferences {
  /// Distinct paths: those of the static prop dictionary, then those of dynamic props.
  std::vector<std::string_view> assets;
  std::vector<std::size_t> assetOfDictionaryEntry;
  std::vector<DynamicProp> dynamicProps;
};

PropReferences findPropReferences(const Map& map);

}  // namespace bsp_to_glb::bsp
