#include "bsp_to_glb/output/gltf/gameplay.hpp"

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/output/sidecars/gameplay.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr GltfExtension kLogic{.name = "BSPTOGLB_logic"};
constexpr GltfExtension kCollision{.name = "BSPTOGLB_collision"};
constexpr GltfExtension kSounds{.name = "BSPTOGLB_sounds"};
constexpr GltfExtension kParticles{.name = "BSPTOGLB_particles"};

constexpr std::array<std::string_view, 4> kCollisionTables{"corners", "triangles", "pieces",
                                                           "bodies"};

/// A patch of terrain has 289 corners, and only a vast one of Quake 3's has more than this.
bool isPackable(const level::Collider& piece) {
  return !piece.triangles.empty() && piece.positions.size() <= UINT16_MAX &&
         std::all_of(piece.positions.begin(), piece.positions.end(), isFinite<3, float>);
}

std::uint32_t flagsOf(const level::Collider& piece) {
  constexpr std::uint32_t kStopsPlayers = 1;
  constexpr std::uint32_t kLadder = 2;
  constexpr std::uint32_t kWater = 4;
  constexpr std::uint32_t kTrigger = 8;
  constexpr std::uint32_t kOpenSurface = 16;
  std::uint32_t flags = 0;
  if (piece.stopsPlayers) flags |= kStopsPlayers;
  if (piece.contents == level::Contents::Ladder) flags |= kLadder;
  if (piece.contents == level::Contents::Water) flags |= kWater;
  if (piece.contents == level::Contents::Trigger) flags |= kTrigger;
  if (!piece.convex) flags |= kOpenSurface;
  return flags;
}

}  // namespace

GltfGameplay::GltfGameplay(const scene::Environment& environment, GltfBuffer& buffer,
                           ThreadPool& pool)
    : environment_(environment),
      level_(*environment.level),
      sounds_(environment.hasSounds ? level_.sounds.files.size() : 0) {
  pool.forEach(1 + sounds_.size(), [&](std::size_t task) {
    if (task == 0) return packCollision();
    const level::SoundFile& file = level_.sounds.files[task - 1];
    sounds_[task - 1] = file.mp3.empty() ? Blob(encodeVorbis(file.audio)) : file.mp3;
  });
  firstView_ = buffer.addView(tables_.front().bytes());
  for (const Blob& table : std::span(tables_).subspan(1)) buffer.addView(table.bytes());
  for (const Blob& sound : sounds_) buffer.addView(sound.bytes());
}

void GltfGameplay::packCollision() {
  const auto u32 = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
  std::array<ByteWriter, 4> tables;
  auto& [corners, triangles, pieces, bodies] = tables;
  std::map<std::string, std::size_t> surfaces;
  for (std::size_t shape = 0; shape < level_.collision.shapes.size(); ++shape) {
    for (const level::Collider& piece : level_.collision.shapes[shape]) {
      if (!isPackable(piece)) continue;
      const auto [surface, isNew] = surfaces.try_emplace(piece.surface, surfaces_.size());
      if (isNew) surfaces_.push_back(piece.surface);
      pieces.put(u32(shape), u32(piece.positions.size()), u32(piece.triangles.size()),
                 flagsOf(piece), u32(surface->second));
      corners.append(asBytes(piece.positions));
      for (const auto& [a, b, c] : piece.triangles) triangles.put(glm::u16vec3(a, b, c));
    }
  }
  for (const level::Collision::Body& body : level_.collision.bodies) {
    const float entity = body.entityIndex ? static_cast<float>(*body.entityIndex) : -1;
    bodies.put(static_cast<float>(body.shape), entity, body.transform.axes, body.transform.origin);
  }
  for (std::size_t i = 0; i < tables.size(); ++i) tables_[i] = encodeZlib(tables[i].bytes(), 1);
}

void GltfGameplay::writeCollision(JsonWriter& json) const {
  json.field("surfaces", surfaces_);
  for (std::size_t i = 0; i < tables_.size(); ++i) json.field(kCollisionTables[i], firstView_ + i);
}

void GltfGameplay::write(JsonWriter& json, GltfExtensions& extensions) const {
  if (const std::optional<level::Logic>& logic = level_.logic)
    extensions.write(json, kLogic, [&] { writeLogicFields(json, *logic); });
  extensions.write(json, kCollision, [&] { writeCollision(json); });
  const auto linkFile = [&](std::size_t index) {
    json.field("bufferView", firstView_ + tables_.size() + index);
    json.field("mimeType", level_.sounds.files[index].mp3.empty() ? "audio/ogg" : "audio/mpeg");
  };
  if (environment_.hasSounds && !(sounds_.empty() && level_.sounds.named.empty()))
    extensions.write(json, kSounds, [&] { writeSoundFields(json, level_.sounds, linkFile); });
  const auto linkMaterial = [&](std::size_t index) {
    const auto found = environment_.effectMaterials.find(index);
    if (found != environment_.effectMaterials.end()) json.field("material", found->second);
  };
  if (!level_.particles.empty())
    extensions.write(json, kParticles,
                     [&] { writeParticleFields(json, level_.particles, linkMaterial); });
}

}  // namespace bsp_to_glb::output
