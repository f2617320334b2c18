#pragma once

#include <memory>

#include "bsp_to_glb/assets/material_resolver.hpp"
#include "bsp_to_glb/assets/model_loader.hpp"
#include "bsp_to_glb/assets/mounts.hpp"
#include "bsp_to_glb/assets/nearby_files.hpp"
#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/core/timings.hpp"
#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/importers/import_options.hpp"
#include "bsp_to_glb/importers/input_kind.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers {

namespace source {
class SourceMap;
}

/// What an importer works with besides the map's own bytes. All of it must outlive the input.
struct ImportContext {
  const Path& path;
  const ImportOptions& options;
  const assets::Mounts& mounts;
  ThreadPool& pool;
  Timings& timings;
  Warnings& warnings;
  /// Shared by the maps of a campaign, or null.
  assets::ModelCache* modelCache = nullptr;
  /// Told of each file that is looked for near the map, or null.
  assets::NearbyFiles* nearbyFiles = nullptr;
};

/// One opened map, of any format. What takes work is made once, on first use, so a run pays only
/// for what its outputs need. Any thread may ask.
class Input {
 public:
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  virtual ~Input() = default;

  virtual InputKind kind() const = 0;
  virtual const EntityList& entities() const = 0;
  /// 0 if the map is not compiled.
  virtual std::int32_t bspVersion() const { return 0; }
  /// For the outputs that describe a compiled Source map's lumps. Null for any other input.
  virtual const source::SourceMap* asSourceMap() const { return nullptr; }
  /// The folders and archives that the input found near the map by itself, once it has a level.
  virtual std::vector<Path> searchPath() const { return {}; }

  /// Null unless it is a Source map, compiled or not.
  virtual const assets::MapFiles* gameFiles() const { return nullptr; }

  /// Null unless it is a Source map, compiled or not.
  virtual const assets::MaterialResolver* materialResolver() const { return nullptr; }
  /// A file of the map's game, such as "sound/a.wav". Nothing if it has none.
  virtual std::optional<Blob> readGameFile(std::string_view path) const;

  const ImportContext& context() const { return context_; }
  const game::Rules& rules() const;
  const level::Level& level() const;

 protected:
  explicit Input(const ImportContext& context) : context_(context) {}

  virtual game::Engine engine() const = 0;
  virtual game::BrushShapes brushShapes() const = 0;
  /// Fills an empty level with all but its viewpoints, its points, and the parents and motions of
  /// its nodes.
  virtual void buildLevel(level::Level& level) const = 0;

 private:
  ImportContext context_;
  Lazy<std::unique_ptr<const game::Rules>> rules_;
  Lazy<level::Level> level_;
};

/// Tells the format from the content of `file`, which may be packed with bzip2.
std::unique_ptr<const Input> openInput(const Blob& file, const ImportContext& context);

}  // namespace bsp_to_glb::importers
