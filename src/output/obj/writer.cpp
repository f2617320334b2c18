#include "bsp_to_glb/output/obj/writer.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/obj/materials.hpp"

namespace bsp_to_glb::output {
namespace {

template <class Number>
void appendNumber(std::string& text, char before, Number number) {
  std::array<char, 64> digits{before};
  char* const last = digits.data() + digits.size();
  if constexpr (std::is_integral_v<Number>) {
    text.append(digits.data(), std::to_chars(digits.data() + 1, last, number).ptr);
  } else {
    // Not every reader knows exponents.
    text.append(digits.data(),
                std::to_chars(digits.data() + 1, last, number, std::chars_format::fixed).ptr);
  }
}

/// The lines of one kind (v, vt or vn). Equal values share a line, so that faces stay joined.
template <class Vector>
class Pool {
 public:
  explicit Pool(std::string_view keyword) : keyword_(keyword) {}

  /// Starts an object of at most `count` values. It shares none with those before it, as some
  /// readers give an object every vertex from its first to its last.
  void restart(std::size_t count) { slots_.assign(std::bit_ceil(2 * count + 1), {}); }

  /// The line's number, from 1.
  std::uint32_t add(Vector value) {
    std::uint64_t hash = 0;
    for (int i = 0; i < Vector::length(); ++i) {
      constexpr float kNoise = 1e-7F;  // and -0, and NaN
      if (!(std::abs(value[i]) > kNoise)) value[i] = 0;
      hash = (hash ^ std::bit_cast<std::uint32_t>(value[i])) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    }
    std::size_t at = hash & (slots_.size() - 1);
    while (slots_[at].line != 0 && slots_[at].value != value) at = (at + 1) & (slots_.size() - 1);
    if (slots_[at].line == 0) {
      slots_[at] = {value, ++lines_};
      text_ += keyword_;
      for (int i = 0; i < Vector::length(); ++i) appendNumber(text_, ' ', value[i]);
      text_ += '\n';
    }
    return slots_[at].line;
  }

  const std::string& text() const { return text_; }

 private:
  struct Slot {
    Vector value{0};
    std::uint32_t line = 0;
  };
  std::string_view keyword_;
  std::vector<Slot> slots_;
  std::uint32_t lines_ = 0;
  std::string text_;
};

struct Placed {
  const scene::Primitive* primitive;
  Transform transform;
};
/// One entity's primitives, by the name of their material.
using Object = std::map<std::string_view, std::vector<Placed>>;

/// Such as terrain's second texture, which would hide the first in a format without vertex alpha.
bool fadesByVertex(const scene::Primitive& primitive) {
  return std::any_of(
      primitive.colours.begin(), primitive.colours.end(),
      [&](const scene::VertexColour& colour) { return colour.a != primitive.colours[0].a; });
}

void appendQuoted(std::string& text, std::string_view content) {
  text += " \"";
  for (const char c : content) {
    if (c == '"' || c == '\\' || c == '\n' || c == '\r') text += '\\';
    if (c == '\n' || c == '\r') {
      text += c == '\n' ? 'n' : 'r';
    } else {
      text += static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\x1b' ? ' ' : c;
    }
  }
  text += '"';
}

class ObjWriter {
 public:
  ObjWriter(const scene::Scene& scene, std::size_t entityCount, ObjDialect dialect)
      : scene_(scene),
        unity_(dialect == ObjDialect::Unity),
        objects_(std::max<std::size_t>(entityCount, 1)),
        materialNames_(scene.materials.size()) {
    Transform toWorld;
    if (unity_) toWorld.axes[2].z = -1;
    for (const scene::Root& root : scene.roots) {
      for (const std::size_t node : root.nodes) collect(node, toWorld, 0);
      // An importer that makes game objects needs the shapes of triggers. A viewer would show them.
      if (!unity_) break;
    }
  }

  void write(const EntityList& entities, const Path& path, OutputSink& sink) {
    for (std::size_t index = 0; index < objects_.size(); ++index) {
      body_ += fmt::format("o Entity{}\n", index);
      addFaces(objects_[index]);
      if (index < entities.size()) addParameters(entities[index]);
    }
    std::string header = "# bsp-to-glb\n";
    if (!unity_) {
      header += fmt::format("mtllib {}\n", mtlPath(path).filename().string());
      writeMtl(scene_, materials_, mtlPath(path), sink);
    }
    sink.stream(path, [&](const OutputSink::Append& append) {
      append(asBytes(header));
      append(asBytes(positions_.text()));
      append(asBytes(uvs_.text()));
      append(asBytes(normals_.text()));
      append(asBytes(body_));
    });
  }

 private:
  void collect(std::size_t index, const Transform& parent, std::size_t entity) {
    const scene::Node& node = scene_.nodes[index];
    const Transform transform = parent * node.transform;
    if (node.source.entityIndex.value_or(SIZE_MAX) < objects_.size()) {
      entity = *node.source.entityIndex;
    }
    if (node.mesh) {
      for (const scene::Primitive& primitive : scene_.meshes[*node.mesh].primitives) {
        if (fadesByVertex(primitive)) continue;
        objects_[entity][materialName(primitive.material)].push_back({&primitive, transform});
      }
    }
    for (const std::size_t child : node.children) collect(child, transform, entity);
  }

  /// The map's name for it. An MTL file needs another for each further material of that name.
  const std::string& materialName(std::size_t index) {
    std::string& name = materialNames_[index];
    if (!name.empty()) return name;
    const scene::Material& material = scene_.materials[index];
    const std::string plain =
        objWord(material.sourceName.empty() ? material.name : material.sourceName);
    name = plain;
    if (unity_) return name;
    std::size_t& copy = lastCopies_.try_emplace(plain, 1).first->second;
    while (!materials_.emplace(name, index).second) name = fmt::format("{}.{}", plain, ++copy);
    return name;
  }

  void addFaces(const Object& object) {
    std::size_t count = 0;
    for (const auto& group : object) {
      for (const Placed& placed : group.second) {
        const scene::Geometry& geometry = *placed.primitive->geometry;
        count += std::max(geometry.positions.size(), geometry.indices.size() / 3);
      }
    }
    positions_.restart(count);
    uvs_.restart(count);
    normals_.restart(count);
    for (const auto& [material, primitives] : object) {
      body_ += fmt::format("s 0\n{} {}\n", unity_ ? "useMtl" : "usemtl", material);
      for (const Placed& placed : primitives) addTriangles(placed);
    }
  }

  struct Corner {
    Vec3 point;
    std::uint32_t position;
    std::uint32_t uv;
    std::uint32_t normal;  // 0 for that of the triangle
  };

  void addCorners(const scene::Geometry& geometry, const Transform& transform, bool mirrored) {
    const auto& [x, y, z] = transform.axes;
    const Transform cofactors{{glm::cross(y, z), glm::cross(z, x), glm::cross(x, y)}};
    corners_.clear();
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
      const Vec3 point = transform.point(geometry.positions[i]);
      const Vec2 uv = geometry.uvs.empty() ? Vec2(0) : geometry.uvs[i];
      corners_.push_back({point, positions_.add(point), uvs_.add({uv.x, 1 - uv.y}), 0});
      if (unity_ || geometry.normals.empty()) continue;
      const Vec3 normal = cofactors.vector(geometry.normals[i]);
      corners_.back().normal = normals_.add(unitOr(mirrored ? -normal : normal, Vec3(0, 1, 0)));
    }
  }

  void addTriangles(const Placed& placed) {
    const scene::Geometry& geometry = *placed.primitive->geometry;
    const auto& axes = placed.transform.axes;
    const bool mirrored = glm::dot(glm::cross(axes[0], axes[1]), axes[2]) < 0;
    addCorners(geometry, placed.transform, mirrored);
    for (std::size_t at = 0; at < geometry.indices.size(); at += 3) {
      const Corner& a = corners_[geometry.indices[at]];
      const Corner& b = corners_[geometry.indices[at + (mirrored ? 2 : 1)]];
      const Corner& c = corners_[geometry.indices[at + (mirrored ? 1 : 2)]];
      if (a.position == b.position || b.position == c.position || c.position == a.position)
        continue;
      const DVec3 area = glm::cross(DVec3(b.point - a.point), DVec3(c.point - a.point));
      const std::uint32_t flat = a.normal == 0 ? normals_.add(unitOr(area, Vec3(0, 1, 0))) : 0;
      body_ += 'f';
      for (const Corner* corner : {&a, &b, &c}) {
        appendNumber(body_, ' ', corner->position);
        appendNumber(body_, '/', corner->uv);
        appendNumber(body_, '/', flat == 0 ? corner->normal : flat);
      }
      body_ += '\n';
    }
  }

  /// Every pair in order. The Unity importer takes one value for a key, and gets the last.
  void addParameters(const Entity& entity) {
    std::map<std::string_view, const KeyValue*> lastOfKey;
    if (unity_) {
      for (const KeyValue& pair : entity.pairs) lastOfKey[pair.key] = &pair;
    }
    for (const KeyValue& pair : entity.pairs) {
      if (unity_ && lastOfKey[pair.key] != &pair) continue;
      body_ += "eparam";
      appendQuoted(body_, pair.key);
      appendQuoted(body_, pair.value);
      body_ += '\n';
    }
  }

  const scene::Scene& scene_;
  bool unity_;
  std::vector<Object> objects_;
  std::vector<std::string> materialNames_;
  std::map<std::string, std::size_t> materials_;
  /// For each of the map's names, the last number that was tried after it.
  std::map<std::string, std::size_t> lastCopies_;
  Pool<Vec3> positions_{"v"};
  Pool<Vec2> uvs_{"vt"};
  Pool<Vec3> normals_{"vn"};
  std::vector<Corner> corners_;
  std::string body_;
};

}  // namespace

void writeObj(const scene::Scene& scene, const EntityList& entities, ObjDialect dialect,
              const Path& path, OutputSink& sink) {
  ObjWriter(scene, entities.size(), dialect).write(entities, path, sink);
}

std::vector<Path> objCompanions(const Path& path) {
  return {mtlPath(path)};
}

void writeObjFile(const Job& job, const Path& path) {
  writeObj(job.scene().scene, job.input().entities(),
           job.options().objDialect.value_or(ObjDialect::Standard), path, job.sink());
}

}  // namespace bsp_to_glb::output
