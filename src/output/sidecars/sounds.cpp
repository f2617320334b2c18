#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/sidecars/gameplay.hpp"

namespace bsp_to_glb::output {
namespace {

void writeSound(JsonWriter& json, const level::Sound& sound) {
  json.field("files", sound.files);
  json.field("volume", sound.volume);
  json.field("pitch", sound.pitch);
  json.field("level", sound.level);
  if (sound.isFromScript) json.field("fromScript", true);
  if (!sound.caption.empty()) json.field("caption", sound.caption);
}

void writeLoop(JsonWriter& json, const Audio& audio) {
  if (!audio.loop) return;
  json.field("loop", Vec2(DVec2(audio.loop->start, audio.loop->end) /
                          static_cast<double>(audio.framesPerSecond)));
}

std::string soundFileName(const level::SoundFile& file, std::size_t index) {
  return fmt::format("sound_{}.{}", index, file.mp3.empty() ? "wav" : "mp3");
}

}  // namespace

void writeSoundFields(JsonWriter& json, const level::Sounds& sounds, const WriteLink& file) {
  json.objects("files", sounds.files, [&](const level::SoundFile& each, std::size_t index) {
    json.field("path", each.path);
    writeLoop(json, each.audio);
    file(index);
  });
  json.objects("sounds", sounds.named, [&](const auto& named) {
    json.field("name", named.first);
    writeSound(json, named.second);
  });
  json.objects("soundscapes", sounds.soundscapes, [&](const auto& named) {
    json.field("name", named.first);
    json.objects("layers", named.second, [&](const level::SoundscapeLayer& layer) {
      writeSound(json, layer.sound);
      json.fieldIfSet("interval", layer.interval);
      json.field("position", layer.position);
    });
  });
  json.objects("footsteps", sounds.footsteps, [&](const auto& named) {
    json.field("surface", named.first);
    json.field("sounds", named.second);
  });
}

void writeSounds(const Job& job, const Path& folder) {
  const level::Sounds& sounds = job.input().level().sounds;
  job.pool().forEach(sounds.files.size(), [&](std::size_t i) {
    const level::SoundFile& file = sounds.files[i];
    job.sink().write(folder / soundFileName(file, i),
                     (file.mp3.empty() ? Blob(encodeWav(file.audio)) : file.mp3).bytes());
  });
  job.sink().writeJson(folder / "sounds.json", [&](JsonWriter& json) {
    json.object([&] {
      json.field("schema", "bsp-to-glb/sounds");
      json.field("schemaVersion", 1);
      writeSoundFields(json, sounds, [&](std::size_t i) {
        json.field("file", soundFileName(sounds.files[i], i));
      });
    });
  });
}

}  // namespace bsp_to_glb::output
