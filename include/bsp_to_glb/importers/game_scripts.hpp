#pragma once

#include <deque>

#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"
#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

/// "dm_hangar" for "maps/DM_Hangar.bsp.bz2". Files that belong to a map have that in their name.
std::string mapNameOf(const Input& input);

/// The paths that one of a game's manifests lists, in lower case. None if the game lacks it.
std::vector<std::string> readManifest(const Input& input, std::string_view path);

/// The named blocks of some KeyValues files of a game. Of two with one name, the first counts.
class GameScripts {
 public:
  /// Files that are absent are passed over, and damaged ones with a warning.
  GameScripts(const Input& input, const std::vector<std::string>& paths);

  /// In any case. Null if there is none.
  const keyvalues::Node* find(std::string_view name) const;

 private:
  std::deque<std::pair<Blob, keyvalues::Document>> files_;
  std::map<std::string, const keyvalues::Node*> blocks_;
};

}  // namespace bsp_to_glb::importers
