#pragma once

#include "bsp_to_glb/app/pipeline.hpp"
#include "bsp_to_glb/assets/model_loader.hpp"

namespace bsp_to_glb::app {

/// What the maps of a campaign share beyond those of any run. The caches go by the content of
/// files, so equal names in two maps' pakfiles do no harm.
struct Batch {
  /// The folder for images, beside the GLBs. Without one, images are embedded.
  std::optional<Path> textureFolder;
  scene::ImageCache images{128 * kMiB};
  assets::ModelCache models{32 * kMiB};
};

/// Stages each image that the batch's folder lacks, and makes the scene refer to them there.
void shareTextures(scene::Scene& scene, const Job& job);

/// Puts the maps that `entities` lead to in the result.
void noteLevelChanges(const EntityList& entities, const Job& job);

/// Puts what was read from the mounts, or missed there, in the result. Call it last, and only for
/// a map that read nothing else but its own file and lump patches.
void noteAssets(const assets::MapFiles& files, const Job& job);

/// What `AssetStamp::content` holds for a file that was found.
std::string stampOf(std::string_view mountId, std::string_view sha256);

}  // namespace bsp_to_glb::app
