#include "bsp_to_glb/convert/info/sections.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/bsp/lights.hpp"
#include "bsp_to_glb/formats/zip/zip.hpp"
#include "bsp_to_glb/game/likely_game.hpp"
#include "bsp_to_glb/importers/source_bsp/needed_files.hpp"
#include "bsp_to_glb/importers/source_bsp/source_map.hpp"

namespace bsp_to_glb::convert {
namespace {

using importers::InputKind;

std::optional<game::LikelyGame> likelyGameOf(const importers::Input& map,
                                             const assets::GameContent& content) {
  const bool isSource = map.kind() == InputKind::SourceBsp || map.kind() == InputKind::Vmf;
  if (isSource && !content.games.empty() && !content.games.front().title.empty())
    return game::LikelyGame{.name = content.games.front().title,
                            .evidence = "the gameinfo.txt that is mounted"};
  if (isSource) return game::guessSourceGame(map.entities(), map.bspVersion());
  if (map.kind() == InputKind::QuakeMap) return std::nullopt;
  std::string name = map.kind() == InputKind::QuakeBsp ? "Quake" : "Quake II";
  if (map.kind() == InputKind::GoldSrcBsp) name = "Half-Life";
  return game::LikelyGame{.name = name + " or a mod of it", .evidence = "its format"};
}

void writeIdentity(JsonWriter& json, const importers::Input& map,
                   const assets::GameContent& content) {
  json.field("bspVersion", map.bspVersion() != 0 ? std::optional(map.bspVersion()) : std::nullopt);
  const std::optional<game::LikelyGame> likely = likelyGameOf(map, content);
  if (!likely) return json.key("likelyGame").null();
  json.object("likelyGame", [&] {
    json.field("name", likely->name);
    json.field("evidence", likely->evidence);
  });
}

/// From the lumps alone, as building its level would take a tenth of a second or more.
void writeSourceFigures(JsonWriter& json, const importers::source::SourceMap& source) {
  const bsp::Map& map = source.lumps();
  const Table<bsp::Model> models = bsp::models(map);
  writeBounds(json, models.empty() ? Box() : Box{.min = models[0].mins, .max = models[0].maxs});
  json.object("counts", [&] {
    json.field("entities", map.entities().size());
    json.field("faces", bsp::faces(map, source.lightSet().faces).size());
    json.field("brushes", bsp::brushes(map).size());
    json.field("displacements", bsp::dispInfos(map).size());
    json.field("materials", bsp::texDatas(map).size());
    json.field("staticProps", map.staticPropList().size());
  });
  json.object("light", [&] {
    json.array("lightmaps", [&] {
      if (map.has(bsp::Lump::Lighting)) json.value("ldr");
      if (map.has(bsp::Lump::LightingHdr)) json.value("hdr");
    });
    json.field("sources", bsp::decodeWorldLights(map, source.lightSet().isHdr()).size());
  });
  writeMissingAssets(json, importers::source::findMissingFiles(source));
}

void writeLevelFigures(JsonWriter& json, const importers::Input& map) {
  const level::Level& level = map.level();
  Box bounds;
  std::size_t triangles = 0;
  for (const level::Surface& surface : level.surfaces) {
    const level::Node& node = level.nodes[surface.node];
    if (node.group == level::Group::Sky) continue;
    triangles += surface.mesh.triangles.size();
    if (node.group == level::Group::World && !surface.mesh.vertices.empty())
      bounds.add(node.placement.transform().bounds(surface.mesh.bounds()));
  }
  writeBounds(json, bounds);
  json.object("counts", [&] {
    json.field("entities", map.entities().size());
    json.field("triangles", triangles);
    json.field("materials", level.materials.size());
  });
  json.object("light", [&] {
    json.array("lightmaps", [&] {
      if (level.lightmaps && level.lightmaps->size() != 0) json.value("ldr");
    });
    json.field("sources", level.lights.size());
  });
  writeMissingAssets(json, level.missing);
}

void writePackedFiles(JsonWriter& json, const importers::source::SourceMap* source) {
  const bool isPacked = source != nullptr && !source->lumps().isCut(bsp::Lump::Pakfile);
  const zip::Archive pakfile(isPacked ? source->lumps().data(bsp::Lump::Pakfile) : Blob());
  json.objects("packedFiles", pakfile.entries(), [&](const zip::Entry& entry) {
    json.field("path", entry.name);
    json.field("byteLength", entry.size);
  });
}

}  // namespace

void writeMapInfo(JsonWriter& json, const importers::Input& map,
                  const assets::GameContent& content) {
  writeIdentity(json, map, content);
  if (const importers::source::SourceMap* source = map.asSourceMap()) {
    writeSourceFigures(json, *source);
  } else {
    writeLevelFigures(json, map);
  }
  std::map<std::string, std::size_t> classes;
  for (const Entity& entity : map.entities()) ++classes[toLower(entity.classname())];
  writeTally(json, "entityClasses", classes);
  writePackedFiles(json, map.asSourceMap());
}

}  // namespace bsp_to_glb::convert
