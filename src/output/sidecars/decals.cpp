#include "bsp_to_glb/output/sidecars/decals.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/sidecars/entities.hpp"

namespace bsp_to_glb::output {
namespace {

using geometry::Vertex;
using importers::source::DecalRecord;
using importers::source::Fragment;
using State = bsp::OverlayLump::State;

std::string_view nameOf(DecalRecord::Kind kind) {
  switch (kind) {
    case DecalRecord::Kind::Infodecal:
      return "infodecal";
    case DecalRecord::Kind::Overlay:
      return "overlay";
    case DecalRecord::Kind::WaterOverlay:
      return "waterOverlay";
  }
  return {};
}

std::string_view nameOf(DecalRecord::Status status) {
  switch (status) {
    case DecalRecord::Status::Handled:
      return "handled";
    case DecalRecord::Status::Inert:
      return "inert";
    case DecalRecord::Status::Unsupported:
      return "unsupported";
    case DecalRecord::Status::Malformed:
      return "malformed";
  }
  return {};
}

struct UnreadLump {
  std::string_view name;
  bsp::Lump lump;
  State state;
};

std::vector<UnreadLump> findUnreadLumps(const bsp::Map& map) {
  std::vector<UnreadLump> lumps{{"OVERLAYS", bsp::Lump::Overlays},
                                {"WATEROVERLAYS", bsp::Lump::WaterOverlays}};
  for (UnreadLump& each : lumps) each.state = bsp::decodeOverlays(map, each.lump).state;
  std::erase_if(lumps, [](const UnreadLump& each) { return each.state == State::Sound; });
  return lumps;
}

void writeUnreadLump(JsonWriter& json, const bsp::Map& map, const UnreadLump& unread) {
  json.field("name", unread.name);
  json.field("version", map.lumpVersion(unread.lump));
  json.field("byteLength", map.size(unread.lump));
  json.key("bytesBase64").base64(map.data(unread.lump).bytes());
  json.field("status", unread.state == State::UnknownVersion ? "unknown" : "malformed");
  std::string_view reason = "record-fields-malformed";
  if (unread.state == State::UnknownVersion) reason = "lump-version-unknown";
  if (unread.state == State::PartialRecord) reason = "record-size-malformed";
  json.field("reason", reason);
}

void writeInventory(JsonWriter& json, const std::vector<DecalRecord>& records) {
  std::map<DecalRecord::Kind, std::size_t> kinds;
  std::size_t fragments = 0;
  std::size_t vertices = 0;
  std::set<std::size_t> materials;
  for (const DecalRecord& record : records) {
    ++kinds[record.kind];
    fragments += record.fragments.size();
    for (const Fragment& fragment : record.fragments) vertices += fragment.polygon.size();
    if (record.material) materials.insert(*record.material);
  }
  json.field("infodecals", kinds[DecalRecord::Kind::Infodecal]);
  json.field("compiledOverlays", kinds[DecalRecord::Kind::Overlay]);
  json.field("waterOverlays", kinds[DecalRecord::Kind::WaterOverlay]);
  json.field("records", records.size());
  json.field("fragments", fragments);
  json.field("vertices", vertices);
  json.field("triangles", vertices - 2 * fragments);
  json.field("materials", materials.size());
}

void writeCoverage(JsonWriter& json, const std::vector<DecalRecord>& records,
                   const std::vector<UnreadLump>& unreadLumps) {
  using enum DecalRecord::Status;
  std::map<DecalRecord::Status, std::size_t> counts;
  std::size_t unknown = 0;
  for (const DecalRecord& record : records) ++counts[record.outcome.status];
  for (const UnreadLump& lump : unreadLumps) {
    if (lump.state == State::UnknownVersion) {
      ++unknown;
    } else {
      ++counts[Malformed];
    }
  }
  for (const auto status : {Handled, Inert, Unsupported, Malformed})
    json.field(nameOf(status), counts[status]);
  json.field("unknown", unknown);
}

template <class T, class Fields>
void objectOrNull(JsonWriter& json, std::string_view key, const std::optional<T>& maybe,
                  Fields&& fields) {
  if (maybe) {
    json.object(key, [&] { fields(*maybe); });
  } else {
    json.key(key).null();
  }
}

void writeStoredFields(JsonWriter& json, const DecalRecord& record) {
  const std::optional<bsp::Overlay>& overlay = record.overlay;
  const Entity entity = overlay ? Entity() : *record.entity;
  json.field("entityIndex", overlay ? std::nullopt : std::optional(record.sourceIndex));
  json.field("overlayId", overlay ? std::optional(overlay->id) : std::nullopt);
  json.object("uvRange", [&] {
    json.field("u", overlay ? overlay->uRange : Vec2(0, 1));
    json.field("v", overlay ? overlay->vRange : Vec2(0, 1));
  });
  json.field("renderOrder", overlay ? overlay->renderOrder : 0);
  objectOrNull(json, "fade", overlay ? overlay->fadeDistancesSquared : std::nullopt,
               [&](Vec2 fade) {
                 json.field("minimumDistanceSquared", fade[0]);
                 json.field("maximumDistanceSquared", fade[1]);
               });
  json.object("initialState", [&] {
    json.field("enabled", !entity.first("targetname"));
    json.field("dynamic", entity.first("targetname").has_value());
    json.field("lowPriority", entity.first("LowPriority") == "1");
  });
  json.object("raw", [&] { writeKeyValueObject(json, entity); });
  writeKeyValues(json, "rawKeyValues", entity);
}

struct RecordWriter {
  JsonWriter& json;
  const std::vector<std::string>& materials;
  const importers::source::BspFaces& faces;
  const AtlasMapping& atlas;

  void writeFragment(const Fragment& fragment) const {
    const auto& place = atlas.faces[fragment.face];
    const importers::source::LuxelProjection* projection = atlas.projection(fragment.face);
    json.field("bspModelIndex", faces[fragment.face].model);
    json.field("bspFaceIndex", fragment.face);
    json.values("positions", fragment.polygon, &Vertex::position);
    json.values("normals", fragment.polygon, [&](const Vertex&) { return fragment.planeNormal; });
    json.values("uvs", fragment.polygon, &Vertex::uv);
    json.values("lightmapUvs", fragment.polygon, [&](const Vertex& vertex) {
      if (!place) return Vec2(0);
      return atlas.uv(*place,
                      projection != nullptr ? projection->at(vertex.position) : vertex.luxel);
    });
    json.array("indices", [&] {
      for (std::size_t k = 1; k + 1 < fragment.polygon.size(); ++k) {
        for (const std::size_t corner : {std::size_t{0}, k, k + 1}) json.value(corner);
      }
    });
  }

  void operator()(const DecalRecord& record) const {
    json.field("kind", nameOf(record.kind));
    json.field("sourceIndex", record.sourceIndex);
    json.field("status", nameOf(record.outcome.status));
    json.field("reason", record.outcome.reason);
    json.field("materialIndex", record.material);
    json.field("materialName",
               record.material ? std::optional(materials[*record.material]) : std::nullopt);
    json.field("origin", record.origin);
    objectOrNull(json, "basis", record.basis, [&](const geometry::Basis& basis) {
      json.field("u", basis.u);
      json.field("v", basis.v);
      json.field("normal", basis.normal);
    });
    objectOrNull(json, "target", record.targetModel, [&](std::size_t model) {
      json.field("bspModelIndex", model);
      json.field("bspFaceIndices", record.targetFaces);
    });
    const std::size_t model = record.targetModel.value_or(0);
    json.field("parentEntityIndex",
               model == 0 ? std::nullopt : faces.map().placedModels()[model].entityIndex);
    writeStoredFields(json, record);
    json.objects("fragments", record.fragments, [&](const Fragment& each) { writeFragment(each); });
  }
};

}  // namespace

void writeDecalSidecar(JsonWriter& json, const std::vector<DecalRecord>& records,
                       const std::vector<std::string>& materials,
                       const importers::source::BspFaces& faces, const AtlasMapping& atlas) {
  const std::vector<UnreadLump> unreadLumps = findUnreadLumps(faces.map());
  json.object([&] {
    json.field("schema", "bsp-to-glb.decal-overlays");
    json.field("schemaVersion", 1);
    json.field("sourceBspVersion", faces.map().version());
    json.field("coordinateSystem", "Source XYZ");
    json.object("inventory", [&] { writeInventory(json, records); });
    json.object("coverage", [&] { writeCoverage(json, records, unreadLumps); });
    json.objects("records", records, RecordWriter{json, materials, faces, atlas});
    json.objects("unknownLumps", unreadLumps,
                 [&](const UnreadLump& lump) { writeUnreadLump(json, faces.map(), lump); });
  });
}

void writeDecals(const Job& job, const Path& path) {
  const importers::source::BspFaces& faces = job.source().faces();
  const std::vector<DecalRecord> records =
      placeDecals(faces, job.materialNames(), job.source().resolver(),
                  importers::source::UnknownSurfaces::Refuse, job.pool());
  job.sink().writeJson(path, [&](JsonWriter& json) {
    writeDecalSidecar(json, records, job.materialNames(), faces, job.atlasMapping());
  });
}

}  // namespace bsp_to_glb::output
