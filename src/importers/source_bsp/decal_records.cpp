#include "bsp_to_glb/importers/source_bsp/decal_records.hpp"

#include <algorithm>
#include <unordered_map>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/importers/source/decal_layout.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using DecalKind = DecalRecord::Kind;
using Outcome = DecalRecord::Outcome;
using Status = DecalRecord::Status;

std::string decalMaterial(const Entity& entity) {
  return withForwardSlashes(trim(entity.first("texture").value_or("")));
}

/// By lower-case name; the first of a name counts.
std::unordered_map<std::string, std::size_t> indexNames(const std::vector<std::string>& names) {
  std::unordered_map<std::string, std::size_t> indices;
  for (std::size_t i = 0; i < names.size(); ++i) indices.try_emplace(toLower(names[i]), i);
  return indices;
}

std::vector<DecalRecord> listRecords(const bsp::Map& map,
                                     const std::vector<std::string>& materials) {
  std::vector<DecalRecord> records;
  const auto materialIndices = indexNames(materials);
  for (const Entity& entity : map.entities()) {
    if (!entity.isA("infodecal")) continue;
    DecalRecord record{.kind = DecalKind::Infodecal,
                       .sourceIndex = map.entities().indexOf(entity),
                       .entity = &entity};
    record.origin = parseExactVector(entity.first("origin"));
    const std::string name = toLower(decalMaterial(entity));
    if (!name.empty()) record.material = materialIndices.at(name);
    records.push_back(std::move(record));
  }
  const Table<bsp::TexInfo> texInfos = bsp::texInfos(map);
  for (const DecalKind kind : {DecalKind::Overlay, DecalKind::WaterOverlay}) {
    const bsp::Lump lump =
        kind == DecalKind::Overlay ? bsp::Lump::Overlays : bsp::Lump::WaterOverlays;
    for (const bsp::Overlay& overlay : bsp::decodeOverlays(map, lump).overlays) {
      DecalRecord record{.kind = kind, .sourceIndex = overlay.index, .overlay = overlay};
      record.origin = overlay.origin;
      record.basis = {overlay.u, overlay.v, overlay.normal};
      const std::size_t texInfo = overlay.texInfo;
      const std::size_t texData = texInfo < texInfos.size() ? texInfos[texInfo].texData : -1;
      if (texData < bsp::texDatas(map).size()) record.material = texData;
      records.push_back(std::move(record));
    }
  }
  if (records.size() > limits::kDecals) fail("it has over the limit of {} decals", limits::kDecals);
  return records;
}

struct Placing {
  const BspFaces& faces;
  const std::vector<std::string>& materials;
  const assets::MaterialResolver& resolver;
  UnknownSurfaces unknownSurfaces;
  ThreadPool& pool;
  Lazy<std::unique_ptr<DecalPlacer>> placer;

  const vmt::Material* material(std::size_t index) const {
    const vmt::Material* found = resolver.material(materials[index]);
    return found != nullptr && found->metadata ? found : nullptr;
  }

  Outcome placeOverlay(DecalRecord& record) const {
    const bsp::Overlay& overlay = *record.overlay;
    if (!hasSoundTargets(overlay, faces)) return {Status::Malformed, "target-face-malformed"};
    record.targetModel = faces[overlay.faces.front()].model;
    record.targetFaces = overlay.faces;
    if (!record.material) return {Status::Malformed, "material-index-malformed"};
    record.fragments = projectOverlay(overlay, faces);
    if (material(*record.material) == nullptr) return {Status::Unsupported, "material-unresolved"};
    if (record.fragments.empty()) return {Status::Unsupported, "compiled-fragments-unavailable"};
    return {Status::Handled, "clipped-to-compiled-faces"};
  }

  /// Nothing if that cannot be told.
  std::optional<bool> acceptsDecals(std::size_t index) const {
    const BspFaces::Face& face = faces[index];
    if (!face.shown() || (face.flags & bsp::kSurfaceNoDecals) != 0) return false;
    if (const vmt::Material* surface = material(face.material)) {
      return !surface->metadata->features.alphaTest && !surface->parameters.flag("$nodecal");
    }
    return unknownSurfaces == UnknownSurfaces::Accept ? std::optional(true) : std::nullopt;
  }

  Outcome keepAccepted(DecalRecord& record, std::vector<Fragment> touched) const {
    const auto unknown = [&](const auto& fragment) { return !acceptsDecals(fragment.face); };
    if (std::any_of(touched.begin(), touched.end(), unknown)) {
      return {Status::Unsupported, "target-material-eligibility-unresolved"};
    }
    if (touched.empty()) return {Status::Unsupported, "target-face-unresolved"};
    std::erase_if(touched, [&](const auto& fragment) { return !*acceptsDecals(fragment.face); });
    if (touched.empty()) return {Status::Inert, "target-surface-does-not-accept-decals"};

    record.fragments = std::move(touched);
    std::vector<std::int32_t>& targets = record.targetFaces;
    targets.clear();
    for (const auto& fragment : record.fragments) targets.push_back(fragment.face);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    return {Status::Handled, "projected-to-compiled-faces"};
  }

  Outcome placeInfodecal(DecalRecord& record) const {
    if (!record.origin || !record.material) return {Status::Malformed, "entity-fields-malformed"};
    const vmt::Material* decal = material(*record.material);
    if (decal == nullptr) return {Status::Unsupported, "material-unresolved"};
    const assets::Texture* texture = resolver.baseTexture(materials[*record.material]);
    if (texture == nullptr) return {Status::Unsupported, "material-dimensions-unavailable"};

    const Vec2 size = decalSize(Vec2(texture->header.width, texture->header.height),
                                decal->parameters.number("$decalscale", 1));
    auto placement = placer.get([&] { return std::make_unique<DecalPlacer>(faces, pool); })
                         ->place(*record.origin, size);
    if (!placement) return {Status::Unsupported, "target-face-unresolved"};
    record.basis = placement->basis;
    record.targetModel = faces[placement->face].model;
    record.targetFaces = {static_cast<std::int32_t>(placement->face)};
    return keepAccepted(record, std::move(placement->fragments));
  }
};

}  // namespace

std::vector<std::string> materialNamesWithDecals(const bsp::Map& map) {
  std::vector<std::string> names = bsp::materialNames(map);
  auto indices = indexNames(names);
  for (const Entity& entity : map.entities()) {
    if (!entity.isA("infodecal")) continue;
    std::string name = decalMaterial(entity);
    if (!name.empty() && indices.try_emplace(toLower(name), names.size()).second) {
      names.push_back(std::move(name));
    }
  }
  return names;
}

std::vector<DecalRecord> placeDecals(const BspFaces& faces,
                                     const std::vector<std::string>& materials,
                                     const assets::MaterialResolver& resolver,
                                     UnknownSurfaces unknownSurfaces, ThreadPool& pool) {
  std::vector<DecalRecord> records = listRecords(faces.map(), materials);
  const Placing placing{faces, materials, resolver, unknownSurfaces, pool};
  const Budget vertices("vertices under overlays", limits::kOverlayVertices);
  for (const DecalRecord& record : records) {
    if (!record.overlay || !hasSoundTargets(*record.overlay, faces)) continue;
    for (const std::int32_t face : record.overlay->faces) vertices.spend(faces[face].vertexCount);
  }
  const Budget fragments("fragments of decals", limits::kDecalFragments);
  pool.forEach(records.size(), [&](std::size_t i) {
    DecalRecord& record = records[i];
    record.outcome = record.overlay ? placing.placeOverlay(record) : placing.placeInfodecal(record);
    fragments.spend(record.fragments.size());
  });
  return records;
}

}  // namespace bsp_to_glb::importers::source
