#include "fuzz/invariants.hpp"

#include <cmath>
#include <cstring>
#include <fstream>
#include <set>
#include <stdexcept>
#include <string_view>

#include <nlohmann/json.hpp>

namespace bsp_to_glb::fuzz {
namespace {

using Json = nlohmann::json;

void demand(bool holds, const char* breach) {
  if (!holds) throw std::runtime_error(breach);
}

template <class T>
T numberAt(std::string_view bytes, std::size_t at) {
  demand(at <= bytes.size() && sizeof(T) <= bytes.size() - at, "data lies outside its view");
  T number;
  std::memcpy(&number, bytes.data() + at, sizeof(T));
  return number;
}

/// The converter writes null for a number that is not finite. Only extras may hold one, and the
/// list of faces' cubemaps.
void checkNoNull(const Json& value) {
  demand(!value.is_null(), "a number of the document is not finite");
  if (value.is_primitive()) return;
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (value.is_array() || (item.key() != "extras" && item.key() != "faceCubemaps"))
      checkNoNull(*item);
  }
}

class GlbChecker {
 public:
  explicit GlbChecker(std::string_view file) {
    demand(file.starts_with("glTF") && numberAt<std::uint32_t>(file, 8) == file.size(),
           "it is not a whole GLB");
    const std::size_t jsonSize = numberAt<std::uint32_t>(file, 12);
    document_ = Json::parse(file.substr(20, jsonSize));
    binary_ = file.substr(std::min(28 + jsonSize, file.size()));
  }

  void check() {
    checkNoNull(document_);
    // The Khronos validator cannot unpack such meshes either; tests of the player do.
    const Json required = document_.value("extensionsRequired", Json::array());
    const bool isPacked =
        std::count(required.begin(), required.end(), "EXT_meshopt_compression") != 0;
    if (!document_.contains("meshes") || isPacked) return;
    for (const Json& mesh : document_.at("meshes")) {
      demand(!mesh.at("primitives").empty(), "a mesh is empty");
      for (const Json& primitive : mesh.at("primitives")) checkPrimitive(primitive);
    }
  }

 private:
  const Json& accessorAt(const Json& index) const {
    return document_.at("accessors").at(index.get<std::size_t>());
  }

  std::string_view bytesOf(const Json& accessor) const {
    const Json& view = document_.at("bufferViews").at(accessor.at("bufferView").get<std::size_t>());
    const std::string_view bytes = binary_.substr(view.at("byteOffset"), view.at("byteLength"));
    demand(bytes.size() == view.at("byteLength"), "a view lies outside the buffer");
    return bytes;
  }

  void checkPrimitive(const Json& primitive) {
    demand(primitive.at("material") < document_.at("materials").size(), "a material is absent");
    const Json& attributes = primitive.at("attributes");
    const std::size_t vertices = accessorAt(attributes.at("POSITION")).at("count");
    for (auto attribute = attributes.begin(); attribute != attributes.end(); ++attribute) {
      const Json& accessor = accessorAt(*attribute);
      demand(accessor.at("count") == vertices, "attributes differ in length");
      if (!checked_.insert(&accessor).second) continue;
      if (accessor.at("componentType") == kFloat) checkFinite(bytesOf(accessor));
      if (attribute.key() == "NORMAL") checkNormals(bytesOf(accessor));
    }
    const Json& indices = accessorAt(primitive.at("indices"));
    if (checked_.insert(&indices).second) checkIndices(indices, vertices);
  }

  static void checkFinite(std::string_view floats) {
    for (std::size_t at = 0; at < floats.size(); at += 4) {
      demand(std::isfinite(numberAt<float>(floats, at)),
             "a vertex has a number that is not finite");
    }
  }

  static void checkNormals(std::string_view normals) {
    for (std::size_t at = 0; at < normals.size(); at += 12) {
      const auto axis = [&](std::size_t k) { return numberAt<float>(normals, at + 4 * k); };
      demand(std::abs(std::hypot(axis(0), axis(1), axis(2)) - 1) < 0.001F,
             "a normal is not of unit length");
    }
  }

  void checkIndices(const Json& accessor, std::size_t vertices) const {
    const std::size_t count = accessor.at("count");
    demand(count > 0 && count % 3 == 0, "a primitive has no whole triangles");
    const std::string_view bytes = bytesOf(accessor);
    const bool isShort = accessor.at("componentType") == kUnsignedShort;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t index =
          isShort ? numberAt<std::uint16_t>(bytes, 2 * i) : numberAt<std::uint32_t>(bytes, 4 * i);
      demand(index < vertices, "an index lies past the vertices");
    }
  }

  static constexpr int kUnsignedShort = 5123;
  static constexpr int kFloat = 5126;

  Json document_;
  std::string_view binary_;
  std::set<const Json*> checked_;  // placements of a model share accessors
};

}  // namespace

std::string findBreach(const std::filesystem::path& file) {
  if (file.extension() != ".glb" && file.extension() != ".json") return {};
  std::string content(std::filesystem::file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(content.data(), std::ssize(content));
  return findBreach(file, content);
}

std::string findBreach(const std::filesystem::path& name, std::string_view content) {
  try {
    if (name.extension() == ".glb") {
      GlbChecker(content).check();
    } else if (name.extension() == ".json" || name.extension() == ".gltf") {
      demand(Json::accept(content), "it is not JSON");
    }
    return {};
  } catch (const std::exception& breach) {
    return breach.what();
  }
}

}  // namespace bsp_to_glb::fuzz
