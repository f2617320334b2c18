#include "bsp_to_glb/formats/bsp/map.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::bsp {
namespace {

bool isInitiallyRendered(const PlacedModel& model) {
  if (startsWithNoCase(model.classname, "trigger_") ||
      equalsNoCase(model.classname, "func_occluder")) {
    return false;
  }
  if (equalsNoCase(model.classname, "func_brush") && model.value("StartDisabled") == "1")
    return false;
  const bool startsInvisible = (leadingInt(model.value("spawnflags").value_or("")) & 1) != 0;
  if (equalsNoCase(model.classname, "func_wall_toggle") && startsInvisible) return false;
  const std::int32_t renderMode = parseInt(model.value("rendermode").value_or("")).value_or(0);
  return renderMode != 6 && renderMode != 10;
}

std::vector<PlacedModel> placeModels(const Table<Model>& records, const EntityList& entities) {
  std::vector<const Entity*> owners(records.size());
  if (!owners.empty()) owners[0] = entities.find("worldspawn");
  for (const Entity& entity : entities) {
    const std::size_t index = entity.brushModel().value_or(0);
    if (index != 0 && index < owners.size() && owners[index] == nullptr) owners[index] = &entity;
  }

  std::vector<PlacedModel> placed;
  placed.reserve(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    PlacedModel model{records[i], owners[i]};
    if (!isFinite(model.record.origin)) fail("model {}: its origin is not a number", i);
    if (owners[i] != nullptr) model.entityIndex = entities.indexOf(*owners[i]);
    model.classname = model.value("classname").value_or(i == 0 ? "worldspawn" : "brush_model");
    model.origin =
        parseExactVector(model.value("origin")).value_or(i == 0 ? Vec3(0) : model.record.origin);
    model.angles = parseExactVector(model.value("angles")).value_or(Vec3(0));
    model.initiallyRendered = isInitiallyRendered(model);
    placed.push_back(model);
  }
  return placed;
}

}  // namespace

const EntityList& Map::entities() const {
  return entities_.get([&] {
    return parseEntityLump(data(Lump::Entities),
                           isWide(Lump::Entities) ? Backslashes::Escapes : Backslashes::Literal);
  });
}

const std::vector<PlacedModel>& Map::placedModels() const {
  return placedModels_.get([&] { return placeModels(models(*this), entities()); });
}

const std::optional<StaticProps>& Map::staticProps() const {
  return staticProps_.get([&]() -> std::optional<StaticProps> {
    const std::optional<GameLump> lump = gameLump("sprp");
    if (!lump || lump->data.empty()) return std::nullopt;
    return decodeStaticProps(*lump, version(), warnings_);
  });
}

}  // namespace bsp_to_glb::bsp
