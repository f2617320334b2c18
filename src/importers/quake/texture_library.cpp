#include "bsp_to_glb/importers/quake/texture_library.hpp"

#include <algorithm>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/importers/gradient_sky.hpp"
#include "bsp_to_glb/importers/point_decals.hpp"
#include "bsp_to_glb/importers/quake/sky.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kGuessedSize{"guessedTextureSize",
                                   "textures of unknown size were mapped as if they were 64x64"};
constexpr WarningKind kBadQsmat{"unusableQsmat", "QSMAT files that the map names were left out"};
constexpr WarningKind kUnknownFlag{"unknownQsmatFlag", "unknown QSMAT flags were ignored"};

constexpr float kGuessedSide = 64;

/// What the world's `wateralpha` and its kin give a liquid.
float liquidOpacity(const Entity& world, std::string_view name) {
  const auto read = [&](std::string_view kind) {
    return world.number(fmt::format("_{}alpha", kind), world.number(fmt::format("{}alpha", kind)));
  };
  float opacity = read("water");
  for (const std::string_view kind : {"slime", "lava", "tele"}) {
    if (name.empty() || !startsWithNoCase(name.substr(1), kind)) continue;
    if (kind != "slime" || read(kind) > 0) opacity = read(kind);
  }
  return opacity > 0 ? saturate(opacity) : 1;
}

}  // namespace

QuakeTextureLibrary::QuakeTextureLibrary(const QuakeInput& input, level::Level& level)
    : entities_(input.entities()),
      world_(input.entities().size() == 0 ? Entity() : input.entities()[0]),
      family_(input.family()),
      warnings_(input.context().warnings),
      level_(level),
      textures_(input.files(), world_, warnings_),
      allowWal_(world_.text("_qs_wal") == "1" || trim(world_.text("_qs_mat")).empty()),
      withShading_(input.context().options.shading) {
  for (const std::string_view written : split(world_.text("_qs_mat"), ';')) {
    const std::string_view path = trim(written);
    if (path.empty()) continue;
    try {
      const std::optional<Blob> file = input.files().read(path);
      if (!file) fail("it is not in the game folder");
      readOverrides(file->text());
    } catch (const Error& error) {
      warnings_.add(kBadQsmat, fmt::format("{} ({})", path, error.what()));
    }
  }
  for (const Path& path : input.context().options.qsmatFiles) {
    const Blob file = input.files().source().read(path);
    within(path.string(), [&] { readOverrides(file.text()); });
  }
}

void QuakeTextureLibrary::readOverrides(std::string_view text) {
  for (qsmat::Material& material : qsmat::parse(text)) {
    for (const std::string& flag : material.unknownFlags) warnings_.add(kUnknownFlag, flag);
    const std::string key = toLower(material.name);
    overrides_[key] = std::move(material);
  }
}

std::string QuakeTextureLibrary::embed(quake::IndexedTexture texture) {
  std::string name(texture.name);
  // Faces pick their textures by number, so two may share a name.
  const auto earlier = embedded_.find(toLower(name));
  const bool differs =
      earlier != embedded_.end() && (earlier->second.size != texture.size ||
                                     asText(earlier->second.indices) != asText(texture.indices) ||
                                     asText(earlier->second.palette) != asText(texture.palette));
  if (differs && traits(name, 0).drawn() && !overrides_.contains(toLower(name)))
    name += fmt::format(" (namesake {})", ++renamed_);
  texture.name = embedded_.emplace(toLower(name), texture).first->first;
  textures_.embed(texture);
  return name;
}

std::pair<std::uint32_t, std::uint32_t> QuakeTextureLibrary::storedBits(std::string_view name) {
  const Entry& found = entry(name);
  return {found.surfaceFlags, found.contents};
}

QuakeTraits QuakeTextureLibrary::traits(std::string_view name, std::uint32_t surfaceFlags) const {
  QuakeTraits traits = traitsOfName(name, surfaceFlags, family_);
  if (const auto found = overrides_.find(toLower(name)); found != overrides_.end()) {
    traits.invisible |= found->second.skip;
    traits.sky |= found->second.sky;
    traits.liquid |= found->second.turbulent;
    traits.blended |= found->second.transparent;
  }
  if (traits.liquid && traits.opacity == 1) traits.opacity = liquidOpacity(world_, name);
  return traits;
}

std::optional<QuakeImage> QuakeTextureLibrary::usable(
    std::string_view name, std::optional<assets::QuakeTexture> texture) const {
  if (!texture) return std::nullopt;
  QuakeImage image{toLower(name), std::move(*texture), {}};
  if (image.texture.kind == assets::QuakeTexture::Kind::ImageFile) return image;
  const std::optional<quake::Palette> palette = textures_.paletteOf(image.texture);
  if (!palette) return std::nullopt;
  image.palette = *palette;
  return image;
}

std::optional<QuakeImage> QuakeTextureLibrary::overrideImage(const std::string& path) {
  if (path.empty()) return std::nullopt;
  std::optional<QuakeImage> image = usable(path, textures_.findImageFile(path));
  if (!image) level_.missing.push_back({"texture", toLower(path)});
  return image;
}

const QuakeTextureLibrary::Entry& QuakeTextureLibrary::entry(std::string_view name) {
  const auto [place, added] = entries_.try_emplace(toLower(name));
  const std::string& key = place->first;
  Entry& entry = place->second;
  if (!added) return entry;

  const std::optional<assets::QuakeTexture> original = textures_.find(name, allowWal_);
  // A compiled map's coordinates are for the size that it states, whatever image is found.
  if (const auto own = embedded_.find(key); own != embedded_.end()) entry.size = own->second.size;
  if (original) {
    entry.surfaceFlags = original->indexed.surfaceFlags;
    entry.contents = original->indexed.contents;
  }
  if (entry.size.x == 0 && original) entry.size = original->size;
  QuakeImages& images = entry.images;
  if (const auto found = overrides_.find(key); found != overrides_.end()) {
    const qsmat::Material& material = found->second;
    images = {overrideImage(material.diffuse), overrideImage(material.normal),
              overrideImage(material.specular), overrideImage(material.luminance),
              material.fullbright};
    if (entry.size.x == 0 && images.diffuse) entry.size = images.diffuse->texture.size;
    entry.size = {material.width.value_or(entry.size.x), material.height.value_or(entry.size.y)};
  }
  if (!images.diffuse) images.diffuse = usable(name, original);
  if (!images.diffuse && !original && traits(name, 0).drawn()) {
    level_.missing.push_back({"texture", key});
    textures_.warnOfMissingWads();
  }
  return entry;
}

Vec2 QuakeTextureLibrary::size(std::string_view name) {
  const Vec2 known = entry(name).size;
  if ((known.x == 0 || known.y == 0) && traits(name, 0).drawn())
    warnings_.add(kGuessedSize, toLower(name));
  return {known.x == 0 ? kGuessedSide : known.x, known.y == 0 ? kGuessedSide : known.y};
}

std::size_t QuakeTextureLibrary::material(std::string_view name, std::uint32_t surfaceFlags,
                                          const game::QuakeRendering& rendering) {
  const QuakeTraits all = traits(name, surfaceFlags);
  game::QuakeRendering combined = rendering;
  if (combined.opacity == 1) combined.opacity = all.opacity;
  // The rates are those of gl_warp.c and gl_rsurf.c in Quake II.
  if (all.flows) combined.flow = all.liquid ? 0.5F : 1.6F;
  if (combined.conveyorSpeed != 0 && family_ == quake::Family::GoldSrc &&
      startsWithNoCase(name, "scroll"))
    combined.flow = static_cast<float>(combined.conveyorSpeed) / size(name).x;
  combined.conveyorSpeed = 0;
  const auto [place, added] =
      materials_.try_emplace({toLower(name), all.fence, all.liquid, combined});
  if (added) {
    const QuakeImages& images = entry(name).images;
    level::Material made = makeQuakeMaterial(name, images, all, combined, level_.images);
    if (withShading_ && images.diffuse && !combined.flatColour) {
      const std::vector<QuakeImage> frames = framesOf(name);
      addQuakeShading(made, frames.empty() ? std::vector{*images.diffuse} : frames, all, combined,
                      level_.images);
    }
    place->second = level_.add(std::move(made));
  }
  return place->second;
}

/// "+0button", "+1button" and so on are the frames of one texture. Those from "+a" on are shown
/// while its entity is switched. Empty for a texture that is still.
std::vector<QuakeImage> QuakeTextureLibrary::framesOf(std::string_view name) const {
  std::string frameName = toLower(name);
  if (frameName.size() < 3 || frameName[0] != '+' || overrides_.contains(frameName)) return {};
  const char first = frameName[1] >= 'a' ? 'a' : '0';
  constexpr int kMostFrames = 10;
  std::vector<QuakeImage> frames;
  for (int frame = 0; frame < kMostFrames; ++frame) {
    frameName[1] = static_cast<char>(first + frame);
    std::optional<QuakeImage> image = usable(frameName, textures_.find(frameName, allowWal_));
    if (!image) break;
    frames.push_back(std::move(*image));
  }
  return frames;
}

/// Engines differ in the folder, the format, and whether a `_` comes before the suffix.
std::optional<QuakeImage> QuakeTextureLibrary::findSkySide(std::string_view name,
                                                           std::string_view suffix) const {
  for (const char* folder : {"gfx/env/", "env/"}) {
    for (const char* extension : {"tga", "png", "jpg", "bmp", "pcx"}) {
      for (const char* joint : {"", "_"}) {
        const std::string path = fmt::format("{}{}{}{}.{}", folder, name, joint, suffix, extension);
        if (auto image = usable(path, textures_.findImageFile(path))) return image;
      }
    }
  }
  return std::nullopt;
}

bool QuakeTextureLibrary::addSkybox() {
  std::string_view name;
  // The later games have a default.
  if (family_ != quake::Family::Quake)
    name = family_ == quake::Family::Quake2 ? "unit1_" : "desert";
  // The last of these that the world has counts.
  for (const char* key : {"_qlsky", "qlsky", "_skyname", "_sky", "skyname", "sky"}) {
    if (!trim(world_.text(key)).empty()) name = trim(world_.text(key));
  }
  if (name.empty()) return false;

  std::array<std::optional<QuakeImage>, kSkyboxSuffixes.size()> sides;
  bool any = false;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    sides[side] = findSkySide(name, kSkyboxSuffixes[side]);
    if (!sides[side] && name.ends_with('_'))
      sides[side] = findSkySide(name.substr(0, name.size() - 1), kSkyboxSuffixes[side]);
    if (!sides[side]) {
      const char* folder = family_ == quake::Family::Quake2 ? "env/" : "gfx/env/";
      level_.missing.push_back(
          {"texture", toLower(fmt::format("{}{}{}.tga", folder, name, kSkyboxSuffixes[side]))});
    }
    any |= sides[side].has_value();
  }
  if (any) addQuakeSkybox(sides, level_);
  return any;
}

void QuakeTextureLibrary::addSky(std::string_view name) {
  if (addSkybox()) return;
  // The other games' sky textures are only markers for the compiler.
  const bool isPicture = family_ == quake::Family::Quake || overrides_.contains(toLower(name));
  const std::optional<QuakeImage> clouds = isPicture ? entry(name).images.diffuse : std::nullopt;
  if (clouds) {
    addQuakeClouds(*clouds, level_, withShading_);
  } else {
    addGradientSky(level_, entities_, warnings_);
  }
}

void QuakeTextureLibrary::addDecals() {
  if (family_ != quake::Family::GoldSrc) return;
  std::map<std::string, std::optional<PointDecal>> byName;
  std::vector<PointDecal> decals;
  for (const Entity& entity : entities_) {
    // A named decal waits for a trigger.
    if (!entity.isA("infodecal") || !entity.text("targetname").empty()) continue;
    const auto [known, isNew] = byName.try_emplace(toLower(trim(entity.text("texture"))));
    auto& [name, decal] = *known;
    if (isNew) {
      if (const std::optional<QuakeImage> image = usable(name, textures_.findDecal(name))) {
        decal = {.size = image->texture.size,
                 .material = level_.add(makeGoldSrcDecal(*image, level_.images))};
      } else {
        level_.missing.push_back({"texture", name});
      }
    }
    if (decal)
      decals.push_back(
          {.origin = entity.vector("origin"), .size = decal->size, .material = decal->material});
  }
  addPointDecals(
      level_, decals, DecalOrientation::AlongTexture, [](const level::Material& material) {
        return material.shader.name == "surface" && !startsWithNoCase(material.name, "scroll");
      });
}

}  // namespace bsp_to_glb::importers
