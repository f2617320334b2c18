#include "bsp_to_glb/formats/qsmat/qsmat.hpp"

#include <algorithm>
#include <array>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/json_reader.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::qsmat {
namespace {

constexpr double kMaxTiling = 1e6;

struct Flag {
  std::string_view name;
  bool Material::*field;
};
constexpr std::array<Flag, 5> kFlags{{{"MF_TRANSPARENT", &Material::transparent},
                                      {"MF_SKY", &Material::sky},
                                      {"MF_TURBULENT", &Material::turbulent},
                                      {"MF_FULLBRIGHT", &Material::fullbright},
                                      {"MF_SKIP", &Material::skip}}};

/// Null if it is absent or null.
const Json* member(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::string pathAt(const Json& entry, const char* key) {
  const Json* value = member(entry, key);
  if (value == nullptr) return {};
  if (!value->is_string()) fail("{} must be a path", key);
  return value->get<std::string>();
}

std::optional<float> tilingAt(const Json& entry, const char* key) {
  const Json* value = member(entry, key);
  if (value == nullptr) return std::nullopt;
  const double texels = value->is_number() ? value->get<double>() : -1;
  if (texels == 0) return std::nullopt;
  if (texels < 1 || texels > kMaxTiling) fail("{} must be a number from 1 to {}", key, kMaxTiling);
  return static_cast<float>(texels);
}

void readFlags(const Json& flags, Material& material) {
  for (const Json& flag : flags) {
    if (!flag.is_string()) fail("flags must be a list of names");
    const auto& name = flag.get_ref<const std::string&>();
    // NOLINTNEXTLINE(readability-qualified-auto): MSVC's iterator is not a pointer
    const auto known = std::find_if(kFlags.begin(), kFlags.end(), [&](const Flag& candidate) {
      return equalsNoCase(candidate.name, name);
    });
    if (known == kFlags.end()) {
      material.unknownFlags.push_back(name);
    } else {
      material.*known->field = true;
    }
  }
}

Material readMaterial(const std::string& name, const Json& entry) {
  if (!entry.is_object()) fail("it must be an object");
  Material material;
  material.name = name;
  material.diffuse = pathAt(entry, "diffuse");
  material.normal = pathAt(entry, "normal");
  material.specular = pathAt(entry, "specular");
  material.luminance = pathAt(entry, "luminance");
  material.width = tilingAt(entry, "width");
  material.height = tilingAt(entry, "height");
  if (const Json* flags = member(entry, "flags")) readFlags(*flags, material);
  return material;
}

}  // namespace

std::vector<Material> parse(std::string_view text) {
  if (text.size() > limits::kJsonBytes)
    fail("it is over the limit of {} MiB", limits::kJsonBytes / kMiB);
  const Json document = parseJson(text, JsonComments::Ignored);
  const Json* entries = member(document, "materials");
  if (entries == nullptr || !entries->is_object()) fail("it has no \"materials\" object");
  const Json* version = member(document, "version");
  if (version != nullptr && (!version->is_number() || version->get<double>() != 1)) {
    fail(ErrorKind::Unsupported, "only version 1 is supported");
  }
  std::vector<Material> materials;
  for (auto entry = entries->begin(); entry != entries->end(); ++entry) {
    materials.push_back(
        within(printable(entry.key()), [&] { return readMaterial(entry.key(), entry.value()); }));
  }
  return materials;
}

}  // namespace bsp_to_glb::qsmat
