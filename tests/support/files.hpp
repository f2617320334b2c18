#pragma once

#include <functional>
#include <string>

#include "bsp_to_glb/core/file_source.hpp"
#include "builders/temp_folder.hpp"
#include "support/catch.hpp"

#define SKIP_WITHOUT_CORPUS()                                            \
  SKIP_UNLESS(std::filesystem::is_directory(bsp_to_glb::test::corpus()), \
              "no corpus at BSP_TO_GLB_CORPUS")

namespace bsp_to_glb::test {

/// BSP_TO_GLB_CORPUS, or ../shared/corpus. Tests run from the project's folder.
Path corpus();
/// The files anywhere under a folder of the corpus whose names end in `suffix`, sorted.
std::vector<Path> corpusFiles(const Path& folder, std::string_view suffix);

/// Hands `decode` each proper prefix of `file` in an allocation of its own, so that
/// AddressSanitizer sees any overread. Returns how many were refused with an `Error`.
std::size_t refusedPrefixes(ByteSpan file, const std::function<void(const Blob&)>& decode);

}  // namespace bsp_to_glb::test
