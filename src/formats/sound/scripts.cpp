// The rules are those of SoundParametersInternal.cpp, soundflags.h and c_soundscape.cpp in the
// Source SDK.
#include "bsp_to_glb/formats/sound/scripts.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::sound {
namespace {

struct NamedNumber {
  std::string_view name;
  float value;
};

constexpr std::array<NamedNumber, 16> kSoundConstants{{{"VOL_NORM", 1},
                                                       {"PITCH_NORM", 100},
                                                       {"PITCH_LOW", 95},
                                                       {"PITCH_HIGH", 120},
                                                       {"SNDLVL_NONE", 0},
                                                       {"SNDLVL_IDLE", 60},
                                                       {"SNDLVL_STATIC", 66},
                                                       {"SNDLVL_NORM", 75},
                                                       {"SNDLVL_TALKING", 80},
                                                       {"SNDLVL_GUNFIRE", 140},
                                                       {"ATTN_NONE", 0},
                                                       {"ATTN_NORM", 0.8F},
                                                       {"ATTN_IDLE", 2},
                                                       {"ATTN_STATIC", 1.25F},
                                                       {"ATTN_RICOCHET", 1.5F},
                                                       {"ATTN_GUNFIRE", 0.27F}}};

float soundNumberOf(std::string_view written, float most) {
  written = trim(written);
  for (const auto& [name, value] : kSoundConstants) {
    if (equalsNoCase(written, name)) return value;
  }
  if (startsWithNoCase(written, "SNDLVL_")) written.remove_prefix(7);
  return std::clamp(leadingFloat(written), 0.0F, most);
}

Vec2 soundRangeOf(std::string_view written, float most) {
  const std::vector<std::string_view> ends = split(written, ',');
  return {soundNumberOf(ends.front(), most), soundNumberOf(ends.back(), most)};
}

float meanOf(const Vec2& range) {
  return (range.x + range.y) / 2;
}

/// What an including soundscape does to the layers of another.
struct Inclusion {
  float volume = 1;
  std::int32_t positionOffset = 0;
  std::optional<std::int32_t> position;
  std::optional<std::int32_t> positionOfAmbient;
  std::size_t depth = 0;
};

std::int32_t positionNumberOf(std::string_view written) {
  return std::clamp(leadingInt(written), 0, 64);
}

class SoundscapeReader {
 public:
  using Find = std::function<const keyvalues::Node*(std::string_view)>;
  explicit SoundscapeReader(const Find& find) : find_(find) {}

  void read(const keyvalues::Node& block, const Inclusion& inclusion) {
    for (const keyvalues::Node& rule : block.children()) {
      if (++rules_ > limits::kSoundscapeRules) return;
      if (isOneOf(toLower(rule.key), {"playlooping", "playrandom"})) addLayer(rule, inclusion);
      if (equalsNoCase(rule.key, "playsoundscape")) include(rule, inclusion);
    }
  }

  std::vector<Layer> take() { return std::move(layers_); }

 private:
  void addLayer(const keyvalues::Node& rule, const Inclusion& inclusion) {
    Layer layer{.entry = readEntry(rule)};
    layer.entry.volume *= inclusion.volume;
    if (equalsNoCase(rule.key, "playrandom"))
      layer.interval = soundRangeOf(rule.text("time").value_or(""), 3600);
    const std::optional<std::string_view> position = rule.text("position");
    if (!position) {
      layer.position = inclusion.positionOfAmbient.value_or(Layer::kEverywhere);
    } else if (equalsNoCase(trim(*position), "random")) {
      layer.position = Layer::kAtRandom;
    } else {
      layer.position =
          inclusion.position.value_or(inclusion.positionOffset + positionNumberOf(*position));
    }
    layers_.push_back(std::move(layer));
  }

  void include(const keyvalues::Node& rule, const Inclusion& outer) {
    constexpr std::size_t kDeepest = 8;
    const keyvalues::Node* other = find_(rule.text("name").value_or(""));
    if (other == nullptr || outer.depth == kDeepest) return;
    Inclusion inner = outer;
    ++inner.depth;
    inner.volume *= meanOf(soundRangeOf(rule.text("volume").value_or("1"), 1));
    inner.positionOffset += positionNumberOf(rule.text("position").value_or(""));
    if (const auto all = rule.text("positionoverride"); all && !inner.position)
      inner.position = inner.positionOfAmbient = outer.positionOffset + positionNumberOf(*all);
    if (const auto ambient = rule.text("ambientpositionoverride");
        ambient && !inner.positionOfAmbient)
      inner.positionOfAmbient = outer.positionOffset + positionNumberOf(*ambient);
    read(*other, inner);
  }

  const Find& find_;
  std::vector<Layer> layers_;
  std::size_t rules_ = 0;
};

}  // namespace

Entry readEntry(const keyvalues::Node& block) {
  constexpr float kLoudest = 255;
  Entry entry;
  for (const keyvalues::Node& node : block.children()) {
    if (!keyvalues::holdsOnWindows(node.condition)) continue;
    const std::string key = toLower(node.key);
    if (key == "wave") entry.waves.push_back(node.value);
    if (key == "rndwave") {
      for (const keyvalues::Node& wave : node.children()) entry.waves.push_back(wave.value);
    }
    if (key == "volume") entry.volume = soundRangeOf(node.value, 1);
    if (key == "pitch") entry.pitch = soundRangeOf(node.value, 255) / 100.0F;
    if (key == "soundlevel") entry.level = meanOf(soundRangeOf(node.value, kLoudest));
    if (key == "attenuation") {
      const float attenuation = meanOf(soundRangeOf(node.value, kLoudest));
      entry.level = attenuation > 0 ? std::min(50 + 20 / attenuation, kLoudest) : 0;
    }
  }
  return entry;
}

std::vector<Layer> readSoundscape(
    const keyvalues::Node& block,
    const std::function<const keyvalues::Node*(std::string_view)>& find) {
  SoundscapeReader reader(find);
  reader.read(block, {});
  return reader.take();
}

std::string pathOfWave(std::string_view written) {
  written = trim(written);
  written.remove_prefix(std::min(written.find_first_not_of("*#@)(^<>}?$+~/\\"), written.size()));
  return "sound/" + toLower(withForwardSlashes(written));
}

}  // namespace bsp_to_glb::sound
