// The wind, the fountain, the bell and footsteps, and the scripts that name them.
#include "bsp_to_glb/core/audio.hpp"
#include "level.hpp"
#include "noise.hpp"

namespace bsp_to_glb::demo {
namespace {

constexpr int kFramesPerSecond = 11'025;

/// `wave` takes seconds, and gives a value from -1 to 1.
void packSound(Level& level, const std::string& name, float seconds, bool loops,
               const std::function<float(float)>& wave) {
  Audio audio{.framesPerSecond = kFramesPerSecond};
  for (int frame = 0; frame < static_cast<int>(seconds * kFramesPerSecond); ++frame) {
    const float value = std::clamp(wave(static_cast<float>(frame) / kFramesPerSecond), -1.0F, 1.0F);
    // Ten bits are enough, and pack well.
    audio.samples.push_back(static_cast<std::int16_t>(std::lround(value * 511) * 64));
  }
  if (loops) audio.loop = {.start = 0, .end = audio.frames()};
  level.map.pak.add("sound/demo/" + name + ".wav", encodeWav(audio), test::ZipMethod::Lzma);
}

/// From -1 to 1, with this many bumps in each period, where it repeats.
float hiss(float share, int bumps, int seed) {
  return 2 * noise({share, 0}, {bumps, 1}, seed) - 1;
}

float bellAt(float seconds) {
  // The hum, the prime, the tierce, the quint and the nominal of a bell in A.
  float sum = 0;
  for (const float ratio : {0.5F, 1.0F, 1.2F, 1.5F, 2.0F, 2.67F})
    sum += onCircle(440 * ratio * seconds).y * std::exp(-(1 + 1.2F * ratio) * seconds);
  return 0.16F * sum * saturate(seconds * 400) * saturate(2 * (2.5F - seconds));
}

void packScripts(Level& level) {
  test::ZipBuilder& pak = level.map.pak;
  pak.add("scripts/game_sounds_manifest.txt",
          "game_sounds_manifest { precache_file scripts/demo_sounds.txt }\n");
  pak.add("scripts/demo_sounds.txt", R"("Demo.Bell" { soundlevel SNDLVL_100dB wave demo/bell.wav }
"Demo.Step" { volume 0.35 pitch "85, 115" wave demo/step.wav }
)");
  pak.add("scripts/surfaceproperties_manifest.txt",
          "surfaceproperties_manifest { file scripts/demo_surfaces.txt }\n");
  pak.add("scripts/demo_surfaces.txt", "default { stepleft Demo.Step stepright Demo.Step }\n");
  pak.add("scripts/soundscapes_manifest.txt",
          "soundscapes_manifest { file scripts/demo_soundscapes.txt }\n");
  pak.add("scripts/demo_soundscapes.txt",
          "\"demo.garden\" { playlooping { volume 0.3 wave demo/wind.wav } }\n");
}

}  // namespace

void addSounds(Level& level) {
  constexpr float kWindSeconds = 4;
  packSound(level, "wind", kWindSeconds, true, [](float seconds) {
    const float share = seconds / kWindSeconds;
    return (0.5F * hiss(share, 1400, 1) + 0.2F * hiss(share, 3600, 2)) *
           (0.6F + 0.35F * hiss(share, 4, 3));
  });
  packSound(level, "splash", 1, true, [](float share) {
    return (0.3F * hiss(share, 7000, 4) + 0.25F * hiss(share, 2200, 5)) *
           (0.7F + 0.3F * hiss(share, 37, 6));
  });
  packSound(level, "bell", 2.5F, false, bellAt);
  packSound(level, "step", 0.12F, false, [](float seconds) {
    return (0.7F * hiss(seconds, 500, 7) + 0.25F * hiss(seconds, 3000, 8)) *
           std::exp(-45 * seconds);
  });
  packScripts(level);
  test::MapBuilder& map = level.map;
  map.addEntity("env_soundscape",
                {{"origin", "0 -160 240"}, {"radius", "-1"}, {"soundscape", "demo.garden"}});
  map.addEntity(
      "ambient_generic",
      {{"origin", "0 0 60"}, {"message", "demo/splash.wav"}, {"health", "5"}, {"radius", "700"}});
  map.addEntity("ambient_generic", {{"targetname", "bell_sound"},
                                    {"origin", "300 388 480"},
                                    {"message", "Demo.Bell"},
                                    {"spawnflags", "48"}});
}

}  // namespace bsp_to_glb::demo
