#include <array>
#include <cstdlib>
#include <map>

#include "bsp_to_glb/assets/game_content.hpp"
#include "bsp_to_glb/cli/convert_forms.hpp"
#include "bsp_to_glb/convert/conversion.hpp"
#include "bsp_to_glb/core/lazy_map.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "builders/memory_files.hpp"
#include "fuzz/invariants.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

/// Where the files after the map go, in the game's folder.
constexpr std::array kCompanions{"maps/included.vmf",
                                 "maps/included.map",
                                 "maps/map.wad",
                                 "maps/map.lit",
                                 "gfx/palette.lmp",
                                 "materials.qsmat.json",
                                 "materials/test/wall.vmt",
                                 "materials/test/wall.vtf",
                                 "models/test/box.mdl",
                                 "models/test/box.vvd",
                                 "models/test/box.dx90.vtx"};

/// The first of each pair is for compiled Source maps, which have more outputs.
constexpr std::array<std::array<std::string_view, 2>, 9> kFlags{{
    {"--preset data --sidecars --decal-overlays-out /out/decals.json --texture-output "
     "/out/textures",
     "--preset data --sidecars"},
    {"--sidecars", "--sidecars"},
    {"--lighting lightmap --chunks 3", "--lighting lightmap --chunks 3"},
    {"--lighting dynamic --collision-meshes", "--lighting dynamic --no-csg"},
    {"--preset data --pak-output /out/pak --pak-manifest /out/pak.json", "--lighting baked"},
    {"--out /out/map.obj", "--out /out/map.obj --obj-dialect unity"},
    {"--texture-format jpeg --max-texture-size 2", "--texture-format jpeg --max-texture-size 2"},
    {"--lighting none --units source", "--collision-meshes"},
    {"--preset web --cubemap-output /out/cubemaps", "--preset web"},
}};

[[noreturn]] void reportBreach(const Path& file, std::string_view breach) {
  fmt::print(stderr, "{}: {}\n", file.filename().string(), breach);
  std::abort();
}

convert::Request parseRequest(std::string_view flagText) {
  std::vector<std::string> line{"/game/maps/map.bsp", "--game", "/game", "--out", "/out/map.glb"};
  for (const std::string_view word : words(flagText)) line.emplace_back(word);
  cli::ConvertArguments arguments;
  cli::Flags flags("bsp-to-glb", "");
  cli::declareConvertFlags(flags, arguments);
  flags.parse(line);
  cli::applyOverPreset(flags, arguments);
  return cli::singleRequest(arguments, flags.given());
}

/// A map of any format, then `kCompanions`. The input's size chooses the flags.
Blob fuzzPipeline(const Blob& input) {
  static const LazyMap<std::string_view, convert::Request> kRequests;
  const std::string_view flags =
      kFlags[input.size() % kFlags.size()][input.text().starts_with("VBSP") ? 0 : 1];
  const convert::Request& request = kRequests.get(flags, [&] { return parseRequest(flags); });

  const std::vector<Blob> files = splitFiles(input, 1 + kCompanions.size());
  test::MemorySource source;
  source.add(request.input, files[0]);
  source.add("/out/earlier.txt", Blob());  // the pakfile's folder needs a parent
  for (std::size_t i = 0; i < kCompanions.size(); ++i) {
    if (!files[1 + i].empty()) source.add(Path("/game") / kCompanions[i], files[1 + i]);
  }

  test::MemorySink sink;
  ThreadPool pool(1);
  Timings timings;
  Warnings warnings;
  const assets::GameContent content =
      mountContent(source, request.settings.mounts, request.input, warnings);
  try {
    convert::Conversion(request, {.mounts = content.mounts,
                                  .sink = sink,
                                  .pool = pool,
                                  .timings = timings,
                                  .warnings = warnings})
        .run();
  } catch (const Error&) {
    if (!sink.committed().empty()) reportBreach("/out", "a failed run left files");
    throw;
  }

  Blob glb;
  for (const auto& [path, bytes] : sink.committed()) {
    if (path.parent_path() != "/out") continue;  // the pakfile's files may hold anything
    if (const std::string breach = findBreach(path, bytes); !breach.empty())
      reportBreach(path, breach);
    if (path.extension() == ".glb") glb = Blob(Bytes(bytes.begin(), bytes.end()));
  }
  return glb;
}

const Registration pipelineTarget("pipeline", fuzzPipeline);

}  // namespace
}  // namespace bsp_to_glb::fuzz
