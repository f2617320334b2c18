#include "bsp_to_glb/output/sidecars/physics.hpp"

#include <array>

#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr std::uint32_t kBinaryVersion = 1;
constexpr std::size_t kHeaderSize = 64;
constexpr std::size_t kShapeSize = 72;
constexpr std::size_t kConvexSize = 20;
constexpr std::size_t kVertexSize = 12;
constexpr std::size_t kFaceSize = 16;
constexpr std::uint32_t kNoAxisMap = 0xFFFFFFFF;

/// The limits of the reader keep every count and offset within 32 bits.
std::uint32_t u32(std::size_t number) {
  return static_cast<std::uint32_t>(number);
}

/// Fills one table of a buffer that already has its final size.
class TableWriter {
 public:
  explicit TableWriter(std::uint8_t* start) : next_(start) {}

  /// Appends one record.
  template <class... Fields>
  void add(const Fields&... fields) {
    ((std::memcpy(next_, &fields, sizeof(fields)), next_ += sizeof(fields)), ...);
    ++count_;
  }
  std::uint32_t count() const { return count_; }

 private:
  std::uint8_t* next_;
  std::uint32_t count_ = 0;
};

struct Tables {
  TableWriter shapes;
  TableWriter convexes;
  TableWriter vertices;
  TableWriter faces;

  void add(std::int32_t modelIndex, std::size_t solidIndex, const phy::Solid& solid) {
    shapes.add(modelIndex, u32(solidIndex), u32(solid.isLegacy ? 1 : 0), convexes.count(),
               u32(solid.convexes.size()), u32(solid.dragAxisAreas ? 1 : 0), solid.centerOfMass,
               solid.rotationInertia, solid.upperLimitRadius, solid.dragAxisAreas.value_or(Vec3(0)),
               solid.axisMapSize.value_or(kNoAxisMap), u32(solid.maxSurfaceDeviation));
    for (const phy::Convex& convex : solid.convexes) {
      convexes.add(vertices.count() + convex.firstVertex, convex.vertexCount,
                   faces.count() + convex.firstFace, convex.faceCount, convex.clientData);
    }
    for (const Vec3& vertex : solid.vertices) vertices.add(vertex);
    for (const phy::Face& face : solid.faces) {
      faces.add(face.indices, u32(face.materialIndex | (face.isVirtual ? 0x100 : 0)));
    }
  }
};

std::string_view nameOf(phy::SolidKind kind) {
  switch (kind) {
    case phy::SolidKind::Mopp:
      return "mopp";
    case phy::SolidKind::Ball:
      return "ball";
    case phy::SolidKind::Virtual:
      return "virtual";
    case phy::SolidKind::SwappedEndian:
      return "swappedEndian";
    default:
      return "unknown";
  }
}

void writeEntries(JsonWriter& json, std::string_view name,
                  const std::vector<phy::KeyEntry>& entries) {
  json.objects(name, entries, [&](const phy::KeyEntry& entry) {
    json.field("type", entry.value ? "scalar" : "block");
    json.field("key", entry.key);
    if (entry.value) {
      json.field("value", *entry.value);
    } else {
      writeEntries(json, "entries", entry.entries);
    }
  });
}

void writeSolidKeys(JsonWriter& json, const phy::SolidKeys& solid) {
  json.field("index", solid.index);
  json.field("name", solid.name);
  json.field("parent", solid.parent);
  json.field("surfaceProp", solid.surfaceProp);
  json.field("mass", solid.mass);
  json.field("massCenterOverride", solid.massCenterOverride);
  json.field("damping", solid.damping);
  json.field("rotationDamping", solid.rotationDamping);
  json.field("drag", solid.drag);
  json.field("inertia", solid.inertia);
  json.field("rotationInertiaLimit", solid.rotationInertiaLimit);
  json.field("volume", solid.volume);
  writeEntries(json, "unknown", solid.unknown);
}

}  // namespace

PhysicsCounts countPhysics(std::span<const phy::Model> models) {
  PhysicsCounts counts{.models = models.size()};
  for (const phy::Model& model : models) {
    counts.solids += model.solids.size();
    for (const phy::Solid& solid : model.solids) {
      counts.shapes += solid.isDecoded() ? 1 : 0;
      counts.convexes += solid.convexes.size();
      counts.vertices += solid.vertices.size();
      counts.faces += solid.faces.size();
    }
  }
  return counts;
}

Blob encodePhysicsBinary(std::span<const phy::Model> models) {
  const PhysicsCounts counts = countPhysics(models);
  const std::size_t convexesAt = kHeaderSize + counts.shapes * kShapeSize;
  const std::size_t verticesAt = convexesAt + counts.convexes * kConvexSize;
  const std::size_t facesAt = verticesAt + counts.vertices * kVertexSize;
  return Blob::filled(facesAt + counts.faces * kFaceSize, [&](std::span<std::uint8_t> bytes) {
    std::uint8_t* start = bytes.data();
    TableWriter(start).add("BSPPHYS", kBinaryVersion, u32(kHeaderSize), u32(bytes.size()),
                           u32(counts.shapes), u32(counts.convexes), u32(counts.vertices),
                           u32(counts.faces), u32(kHeaderSize), u32(convexesAt), u32(verticesAt),
                           u32(facesAt), std::array<std::uint32_t, 3>{});
    Tables tables{TableWriter(start + kHeaderSize), TableWriter(start + convexesAt),
                  TableWriter(start + verticesAt), TableWriter(start + facesAt)};
    for (const phy::Model& model : models) {
      for (std::size_t i = 0; i < model.solids.size(); ++i) {
        if (model.solids[i].isDecoded()) tables.add(model.modelIndex, i, model.solids[i]);
      }
    }
  });
}

void writePhysicsManifest(JsonWriter& json, std::span<const phy::Model> models, ByteSpan binary,
                          std::int32_t bspVersion) {
  json.object([&] {
    json.field("schema", "bsp-to-glb/static-physics");
    json.field("schemaVersion", 1);
    json.field("sourceBspVersion", bspVersion);
    json.field("coordinateSystem", "Source XYZ");
    writePhysicsBinaryInfo(json.key("binary"), binary);
    writePhysicsStats(json.key("stats"), countPhysics(models));
    std::size_t shapes = 0;
    json.objects("models", models, [&](const phy::Model& model) {
      json.field("modelIndex", model.modelIndex);
      writeKeyData(json.key("keyData"), model.keyData);
      json.objects("solids", model.solids, [&](const phy::Solid& solid, std::size_t index) {
        json.field("solidIndex", index);
        writeSolidStatus(json.key("status"), solid);
        json.field("shapeIndex", solid.isDecoded() ? std::optional(shapes++) : std::nullopt);
      });
    });
  });
}

void writePhysics(const Job& job, const Path& path) {
  const bsp::Map& map = job.source().lumps();
  const std::vector<phy::Model> models =
      phy::readLump(map.data(bsp::Lump::PhysCollide).bytes(), job.pool(), job.warnings());
  const Blob binary = encodePhysicsBinary(models);
  job.sink().write(*job.pathOf(flag::kPhysicsBinary), binary.bytes());
  job.sink().writeJson(path, [&](JsonWriter& json) {
    writePhysicsManifest(json, models, binary.bytes(), map.version());
  });
  job.figures().statistics.staticPhysics =
      jsonText([&](JsonWriter& json) { writePhysicsStats(json, countPhysics(models)); });
}

void writePhysicsStats(JsonWriter& json, const PhysicsCounts& counts) {
  json.object([&] {
    json.field("models", counts.models);
    json.field("solids", counts.solids);
    json.field("decodedSolids", counts.shapes);
    json.field("unsupportedSolids", counts.solids - counts.shapes);
    json.field("shapes", counts.shapes);
    json.field("convexes", counts.convexes);
    json.field("vertices", counts.vertices);
    json.field("faces", counts.faces);
  });
}

void writePhysicsBinaryInfo(JsonWriter& json, ByteSpan binary) {
  json.object([&] {
    json.field("format", "bsp-to-glb/static-physics-binary");
    json.field("version", kBinaryVersion);
    json.field("byteLength", binary.size());
    json.field("sha256", sha256Hex(binary));
  });
}

void writeSolidStatus(JsonWriter& json, const phy::Solid& solid) {
  json.object([&] {
    json.field("status", solid.isDecoded() ? "decoded" : "unsupported");
    if (!solid.isDecoded()) json.field("kind", nameOf(solid.kind));
  });
}

void writeKeyData(JsonWriter& json, const phy::KeyData& keyData) {
  json.object([&] {
    json.objects("solids", keyData.solids,
                 [&](const phy::SolidKeys& solid) { writeSolidKeys(json, solid); });
    json.objects("unknownBlocks", keyData.unknownBlocks, [&](const phy::KeyEntry& block) {
      json.field("name", block.key);
      writeEntries(json, "entries", block.entries);
    });
  });
}

}  // namespace bsp_to_glb::output
