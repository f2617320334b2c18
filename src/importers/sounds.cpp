#include "bsp_to_glb/importers/sounds.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/sound/captions.hpp"
#include "bsp_to_glb/formats/sound/scripts.hpp"
#include "bsp_to_glb/formats/sound/wav.hpp"
#include "bsp_to_glb/importers/game_scripts.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kBadSound{"damagedSound", "sounds or captions could not be read"};

std::vector<std::string> withOwnFileFirst(std::string own, std::vector<std::string> others) {
  others.insert(others.begin(), std::move(own));
  return others;
}

class SoundFinder {
 public:
  SoundFinder(level::Level& level, const Input& input)
      : level_(level),
        input_(input),
        scripts_(input, withOwnFileFirst(fmt::format("maps/{}_level_sounds.txt", mapNameOf(input)),
                                         readManifest(input, "scripts/game_sounds_manifest.txt"))),
        captionFile_(input.readGameFile("resource/closecaption_english.dat")) {}

  /// `isStated` tells a name that the map gives from one that the game has in its code. Only the
  /// first kind is missed.
  void addNamed(const std::string& name, bool isStated) {
    if (!tried_.emplace(name, isStated).second || name.starts_with('!')) return;
    level::Sound sound;
    if (name.ends_with(".wav") || name.ends_with(".mp3")) {
      sound = soundOf({.waves = {name}}, isStated);
    } else if (const keyvalues::Node* block = scripts_.find(name)) {
      sound = soundOf(sound::readEntry(*block), isStated);
      sound.isFromScript = true;
    } else if (isStated) {
      level_.missing.push_back({"sound", name});
    }
    sound.caption = captionOf(name);
    if (!sound.files.empty() || !sound.caption.empty())
      level_.sounds.named[name] = std::move(sound);
  }

  void addSoundscapes(const std::set<std::string>& names) {
    if (names.empty()) return;
    const GameScripts scripts(
        input_, withOwnFileFirst(fmt::format("scripts/soundscapes_{}.txt", mapNameOf(input_)),
                                 readManifest(input_, "scripts/soundscapes_manifest.txt")));
    const auto find = [&](std::string_view name) { return scripts.find(name); };
    for (const std::string& name : names) {
      const keyvalues::Node* block = find(name);
      if (block == nullptr) {
        level_.missing.push_back({"sound", name});
        continue;
      }
      std::vector<level::SoundscapeLayer>& layers = level_.sounds.soundscapes[name];
      for (const sound::Layer& layer : sound::readSoundscape(*block, find)) {
        layers.push_back({.sound = soundOf(layer.entry, true),
                          .interval = layer.interval,
                          .position = layer.position});
        if (layers.back().sound.files.empty()) layers.pop_back();
      }
    }
  }

  void addFootsteps() {
    const game::Engine engine = input_.rules().engine();
    if (engine == game::Engine::GoldSrc)
      addSteps("default", {"player/pl_step1.wav", "player/pl_step2.wav"});
    if (engine == game::Engine::Quake2)
      addSteps("default", {"player/step1.wav", "player/step2.wav"});
    if (engine != game::Engine::Source) return;
    const GameScripts properties(input_,
                                 readManifest(input_, "scripts/surfaceproperties_manifest.txt"));
    std::set<std::string> surfaces{"default", "ladder", "water"};
    for (const level::Material& material : level_.materials) surfaces.insert(material.surface());
    for (const std::string& surface : surfaces)
      addSteps(surface, {inherited(properties, surface, "stepleft"),
                         inherited(properties, surface, "stepright")});
  }

 private:
  /// A surface takes what it does not state from its base.
  static std::string inherited(const GameScripts& properties, std::string_view surface,
                               std::string_view key) {
    const keyvalues::Node* block = properties.find(surface);
    for (std::size_t depth = 0; block != nullptr && depth < limits::kNesting; ++depth) {
      if (const std::optional<std::string_view> value = block->text(key))
        return toLower(trim(*value));
      block = properties.find(block->text("base").value_or(""));
    }
    return {};
  }

  void addSteps(const std::string& surface, const std::array<std::string, 2>& names) {
    for (const std::string& name : names) addNamed(name, false);
    if (level_.sounds.named.contains(names[0]) && level_.sounds.named.contains(names[1]))
      level_.sounds.footsteps[surface] = names;
  }

  level::Sound soundOf(const sound::Entry& entry, bool isStated) {
    level::Sound sound{.volume = entry.volume, .pitch = entry.pitch, .level = entry.level};
    for (const std::string_view wave : entry.waves) {
      const std::string path = sound::pathOfWave(wave);
      const auto [found, isNew] = files_.try_emplace(path);
      if (isNew) found->second = load(path, isStated);
      if (const std::optional<std::size_t> file = found->second) sound.files.push_back(*file);
    }
    return sound;
  }

  std::optional<std::size_t> load(const std::string& path, bool isStated) {
    const std::optional<Blob> content = input_.readGameFile(path);
    if (!content) {
      if (isStated) level_.missing.push_back({"sound", path});
      return std::nullopt;
    }
    try {
      level::SoundFile file{.path = path};
      if (sound::isMp3(content->bytes())) {
        file.mp3 = *content;
      } else {
        file.audio = sound::readWav(content->bytes());
      }
      samples_.spend(file.audio.samples.size() + file.mp3.size());
      level_.sounds.files.push_back(std::move(file));
      return level_.sounds.files.size() - 1;
    } catch (const Error& error) {
      input_.context().warnings.add(kBadSound, fmt::format("{} ({})", path, error.what()));
      return std::nullopt;
    }
  }

  std::string captionOf(std::string_view name) const {
    try {
      return captionFile_ ? sound::Captions(captionFile_->bytes()).find(name) : "";
    } catch (const Error& error) {
      input_.context().warnings.add(
          kBadSound, fmt::format("resource/closecaption_english.dat ({})", error.what()));
      return {};
    }
  }

  level::Level& level_;
  const Input& input_;
  GameScripts scripts_;
  std::optional<Blob> captionFile_;
  std::set<std::pair<std::string, bool>> tried_;
  std::map<std::string, std::optional<std::size_t>> files_;
  Budget samples_{"samples in the sounds of the map", limits::kMapSoundSamples};
};

}  // namespace

void addSounds(level::Level& level, const level::Logic& logic, const Input& input) {
  SoundFinder finder(level, input);
  std::set<std::string> soundscapes;
  for (const level::Actor& actor : logic.actors) {
    const bool isStated =
        actor.classname == "ambient_generic" || actor.classname == "target_speaker";
    for (const auto& [occasion, name] : actor.sounds) finder.addNamed(name, isStated);
    if (actor.kind == "soundscape")
      soundscapes.insert(std::get<std::string>(actor.settings.at("soundscape")));
  }
  soundscapes.erase("");
  finder.addSoundscapes(soundscapes);
  finder.addFootsteps();
}

}  // namespace bsp_to_glb::importers
