#include "bsp_to_glb/formats/sound/captions.hpp"
#include "bsp_to_glb/formats/sound/scripts.hpp"
#include "bsp_to_glb/formats/sound/wav.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

void readSoundScripts(std::string_view text) {
  const keyvalues::Document document(text);
  for (const keyvalues::Node& block : document.root().children()) {
    for (const std::string_view wave : sound::readEntry(block).waves) sound::pathOfWave(wave);
    sound::readSoundscape(block,
                          [&](std::string_view name) { return document.root().block(name); });
  }
}

/// A WAV, compiled captions, or a script of sounds and soundscapes.
Blob fuzzSound(const Blob& input) {
  if (input.text().starts_with("VCCD")) {
    sound::Captions(input.bytes()).find("a.b");
  } else if (input.text().starts_with("RIFF")) {
    encodeWav(sound::readWav(input.bytes()));
  } else if (!sound::isMp3(input.bytes())) {
    readSoundScripts(input.text());
  }
  return {};
}

const Registration soundTarget("sound", fuzzSound);

}  // namespace
}  // namespace bsp_to_glb::fuzz
