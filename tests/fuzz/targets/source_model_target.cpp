#include <array>

#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/output/studio/package.hpp"
#include "fuzz/conversion.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

constexpr std::array kModelFiles{
    "models/box.mdl",   "models/box.vvd", "models/box.dx90.vtx",          "models/box.phy",
    "models/other.mdl", "a.ani",          "materials/models/test/box.vmt"};

Blob convertModel(const std::vector<Blob>& files) {
  test::MemorySource source;
  for (std::size_t i = 0; i < kModelFiles.size(); ++i) {
    if (!files[i].empty()) source.add(Path("/game") / kModelFiles[i], files[i]);
  }
  convert::Request request{.input = Path("/game") / kModelFiles[0],
                           .outputs = {{output::flag::kOut, "/out/model.glb"}}};
  request.settings.importer.colliders = true;
  convert::settle(request);
  return convertInMemory(request, source);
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
  requireSoundOutput("model.glb", glb);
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
