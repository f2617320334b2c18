#include "fuzz/conversion.hpp"

#include <array>
#include <cstdlib>

#include "bsp_to_glb/assets/game_content.hpp"
#include "bsp_to_glb/cli/convert_forms.hpp"
#include "bsp_to_glb/core/lazy_map.hpp"
#include "bsp_to_glb/core/text.hpp"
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

}  // namespace

void requireSoundOutput(const Path& file, std::string_view content) {
  const std::string breach = findBreach(file, content);
  if (!breach.empty()) reportBreach(file, breach);
}

Blob convertInMemory(const convert::Request& request, const test::MemorySource& source) {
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
    requireSoundOutput(path, bytes);
    if (path.extension() == ".glb") glb = Blob(Bytes(bytes.begin(), bytes.end()));
  }
  return glb;
}

Blob convertMapInGame(const Blob& input, std::string_view flags) {
  static const LazyMap<std::string_view, convert::Request> kRequests;
  const convert::Request& request = kRequests.get(flags, [&] { return parseRequest(flags); });

  const std::vector<Blob> files = splitFiles(input, 1 + kCompanions.size());
  test::MemorySource source;
  source.add(request.input, files[0]);
  source.add("/out/earlier.txt", Blob());  // the pakfile's folder needs a parent
  for (std::size_t i = 0; i < kCompanions.size(); ++i) {
    if (!files[1 + i].empty()) source.add(Path("/game") / kCompanions[i], files[1 + i]);
  }
  return convertInMemory(request, source);
}

}  // namespace bsp_to_glb::fuzz
