#pragma once

#include <deque>

#include "bsp_to_glb/assets/quake_files.hpp"
#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/importers/input.hpp"
#include "bsp_to_glb/importers/quake_model/model_content.hpp"

namespace bsp_to_glb::importers {

/// What compiled maps, .map files and models of Quake, Quake II and GoldSrc have in common: they
/// find their game's files by themselves.
class QuakeInput : public Input {
 public:
  virtual quake::Family family() const = 0;
  const assets::QuakeFiles& files() const;
  std::vector<Path> searchPath() const override { return files().searchPath(); }
  std::optional<Blob> readGameFile(std::string_view path) const override {
    return files().read(path);
  }
  /// Keeps what the level's models point into. Only `buildLevel` may add to it.
  std::deque<ModelContent>& modelStorage() const { return modelStorage_; }

 protected:
  using Input::Input;
  game::Engine engine() const override;

 private:
  Lazy<std::unique_ptr<assets::QuakeFiles>> files_;
  mutable std::deque<ModelContent> modelStorage_;
};

}  // namespace bsp_to_glb::importers
