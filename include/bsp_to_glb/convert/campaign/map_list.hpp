#pragma once

#include <optional>
#include <set>
#include <string>

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/convert/settings.hpp"

namespace bsp_to_glb::convert {

using Subjects = std::set<assets::Subject>;

/// "map", "model" or "texture".
std::string_view nameOf(assets::Subject subject);
/// By that word, or its plural.
std::optional<assets::Subject> subjectNamed(std::string_view word);

/// One input of a campaign: a map, or a model or a texture.
struct ListedMap {
  /// A map's has no folder and no extension. Another's is its path in the folder or the archive
  /// where it was found, such as "models/props/crate.mdl".
  std::string name;
  Path input;  // a file or an archive's member
  /// Why it cannot be converted, if `input` is an archive that could not be opened.
  std::string fault;
  assets::Subject subject = assets::Subject::Map;

  /// Its main output, from the campaign's folder and with forward slashes.
  std::string outputName(const Settings& settings) const;
};

/// What files, folders and archives stand for, by name. From the last two it takes only `subjects`.
/// Of a map that is there in several forms, it gives the best. Throws if an input is absent, or if
/// there is nothing to convert.
std::vector<ListedMap> listMaps(const std::vector<Path>& inputs, const Subjects& subjects);

/// Says which of those would be written to the same file, and what to do. Empty if none would.
std::string describeSharedNames(const std::vector<ListedMap>& maps, const Settings& settings);

}  // namespace bsp_to_glb::convert
