#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "bsp_to_glb/convert/settings.hpp"
#include "bsp_to_glb/formats/bsp/lumps.hpp"
#include "bsp_to_glb/importers/input_kind.hpp"

namespace bsp_to_glb::output {
class Job;
}

namespace bsp_to_glb::convert {
/// Writes one output, and its companions, to the job's sink.
using Writer = void (*)(const output::Job& job, const Path& path);
/// The files that are written beside an output, as far as they are known beforehand.
using Companions = std::vector<Path> (*)(const Path& path);

/// Where an output's flag stands in the help.
enum class Topic : std::uint8_t { General, Sidecars, Lightmaps, Textures };

enum class Destination : std::uint8_t { File, Folder, NewFolder };

/// When a writer starts. A thread that waits for a product of the job does no other work meanwhile,
/// so a writer starts only once the slow product that it shares with others is there.
enum class Stage : std::uint8_t {
  Input,      // at once
  Faces,      // after a compiled Source map's faces are decoded
  Scene,      // after those, and after the scene is built
  Materials,  // after the data preset's materials are resolved
};

/// The version of a format, by its name in `--version-json`.
struct Component {
  std::string_view name;
  int version = 0;
  /// Under `--contract head`, if that differs.
  int versionAtHead = 0;
};

/// A row of the table of outputs.
struct OutputKind {
  std::string_view flag;
  std::string_view shortFlag;
  Topic topic = Topic::Sidecars;
  std::string_view help;
  Destination destination = Destination::File;
  /// The flag of an output that it cannot go without.
  std::string_view needs;
  /// If not empty, `--sidecars` writes it, with this in place of the GLB's extension.
  std::string_view sidecarSuffix;
  /// Has no name if `--version-json` does not list it.
  Component component;
  importers::InputKinds inputs{importers::InputKind::SourceBsp};
  Stage stage = Stage::Input;
  /// Whether it starts before all else of its stage, as much of its work takes one thread.
  bool goesFirst = false;
  /// The lumps to unpack beforehand, side by side with the others. Any other is unpacked on use.
  std::vector<bsp::Lump> (*lumps)(const output::Job& job) = nullptr;
  /// Its name in `--timings`.
  std::string_view timing;
  /// Null for the main output, which has a `SceneFormat`, and for one that the writer of the
  /// output that it needs writes too.
  Writer write = nullptr;
  Companions companions = nullptr;
};

/// In the order of the help, which is also the order in which the writers of one stage start.
std::span<const OutputKind> outputTable();

/// What the main output holds.
enum class Product : std::uint8_t { Scene, Picture, Schematic };

/// A format of the main output.
struct SceneFormat {
  std::string_view extension;
  Product product = Product::Scene;
  Writer write = nullptr;
  Companions companions = nullptr;
};

/// The first is the default.
std::span<const SceneFormat> sceneFormats();

/// In place of that of ".html", within a site.
const SceneFormat& sitePageFormat();

/// A flag that changes an output and does something for some inputs only.
struct FlagScope {
  std::string_view flag;
  importers::InputKinds inputs;
};

std::span<const FlagScope> flagScopes();

}  // namespace bsp_to_glb::convert
