#include <array>

#include "bsp_to_glb/assets/game_content.hpp"
#include "bsp_to_glb/convert/conversion.hpp"
#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/output/studio/package.hpp"
#include "builders/memory_files.hpp"
#include "fuzz/invariants.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

constexpr std::array kModelFiles{
    "models/box.mdl",   "models/box.vvd", "models/box.dx90.vtx",          "models/box.phy",
    "models/other.mdl", "a.ani",          "materials/models/test/box.vmt"};

void requireSoundGlb(std::string_view bytes) {
  const std::string breach = findBreach("model.glb", bytes);
  if (!breach.empty()) throw std::logic_error(breach);
}

Blob convertModel(const std::vector<Blob>& files) {
  test::MemorySource source;
  for (std::size_t i = 0; i < kModelFiles.size(); ++i) {
    if (!files[i].empty()) source.add(Path("/game") / kModelFiles[i], files[i]);
  }
  convert::Request request{.input = Path("/game") / kModelFiles[0],
                           .outputs = {{output::flag::kOut, "/model.glb"}}};
  request.settings.importer.colliders = true;
  convert::settle(request);

  test::MemorySink sink;
  ThreadPool pool(1);
  Timings timings;
  Warnings warnings;
  const assets::GameContent content =
      mountContent(source, request.settings.mounts, request.input, warnings);
  convert::Conversion(request, {.mounts = content.mounts,
                                .sink = sink,
                                .pool = pool,
                                .timings = timings,
                                .warnings = warnings})
      .run();
  const std::string& glb = sink.committed().at("/model.glb");
  requireSoundGlb(glb);
  return Blob(Bytes(glb.begin(), glb.end()));
}

void packageModel(const std::vector<Blob>& files) {
  namespace studio = output::studio;
  ThreadPool pool(1);
  const studio::Package package = studio::readPackage({.mdl = files[0],
                                                       .vvd = files[1],
                                                       .vtx = files[2],
                                                       .ani = files[5],
                                                       .sourcePath = kModelFiles[0]},
                                                      pool);
  std::string glb;
  studio::WrinkleAccessors wrinkles;
  writePackageGlb(
      package, "fuzz", pool, [&](ByteSpan piece) { glb += asText(piece); },
      [&](const studio::WrinkleAccessors& found) { wrinkles = found; });
  requireSoundGlb(glb);
  jsonText([&](JsonWriter& json) {
    json.object([&] { writePackageManifest(json, package, wrinkles); });
  });
}

/// The files of `kModelFiles`, converted as a model and then as the Rust exporter's package.
Blob fuzzSourceModel(const Blob& input) {
  const std::vector<Blob> files = splitFiles(input, kModelFiles.size());
  Blob glb;
  tryEach({[&] { glb = convertModel(files); }, [&] { packageModel(files); }});
  return glb;
}

const Registration sourceModelTarget("source_model", fuzzSourceModel);

}  // namespace
}  // namespace bsp_to_glb::fuzz
