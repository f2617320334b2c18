#pragma once

#include "bsp_to_glb/assets/quake_files.hpp"
#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers::source {

/// Finds the other files of a model that is converted on its own. It may lie in its game, in an
/// archive, or in a folder of downloads with its parts beside it. Any thread may call.
class ModelFiles {
 public:
  /// Both must outlive this.
  ModelFiles(const ImportContext& context, const assets::MapFiles& game);

  /// The file with the model's name and an ending such as ".vvd".
  std::optional<Blob> companion(std::string_view ending) const;
  /// An included model or an .ani file: by its path in the game, or else by its name beside the
  /// model or beside one that lends it sequences.
  std::optional<Blob> named(std::string_view path) const;

 private:
  std::optional<Blob> inGame(std::string_view path) const;
  const assets::QuakeFiles& nearby() const;

  const ImportContext& context_;
  const assets::MapFiles& game_;
  bool isInArchive_ = false;
  /// Such as "models/props/crate.mdl", or just the file's name if it is not below `models`.
  std::string pathInGame_;
  Lazy<std::unique_ptr<const assets::QuakeFiles>> nearby_;
};

}  // namespace bsp_to_glb::importers::source
