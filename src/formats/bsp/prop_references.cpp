#include "bsp_to_glb/formats/bsp/prop_references.hpp"

#include <unordered_map>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::bsp {

PropReferences findPropReferences(const Map& map) {
  PropReferences references;
  std::unordered_map<std::string_view, std::size_t> assetOfPath;
  const auto assetOf = [&](std::string_view path) {
    const auto [found, added] = assetOfPath.try_emplace(path, references.assets.size());
    if (added) references.assets.push_back(path);
    return found->second;
  };

  if (map.staticProps()) {
    for (const std::string& path : map.staticProps()->dictionary) {
      references.assetOfDictionaryEntry.push_back(assetOf(path));
    }
  }
  for (const Entity& entity : map.entities()) {
    if (!startsWithNoCase(entity.classname(), "prop_dynamic")) continue;
    DynamicProp prop{map.entities().indexOf(entity), &entity,
                     parseExactVector(entity.first("origin")).value_or(Vec3(0)),
                     parseExactVector(entity.first("angles")).value_or(Vec3(0))};
    const std::optional<std::string_view> model = entity.first("model");
    if (model && !model->starts_with('*')) prop.asset = assetOf(*model);
    references.dynamicProps.push_back(prop);
  }
  return references;
}

}  // namespace bsp_to_glb::bsp
