#pragma once

#include "bsp_to_glb/assets/model_loader.hpp"
#include "bsp_to_glb/convert/campaign/campaign.hpp"
#include "bsp_to_glb/convert/campaign/campaign_folder.hpp"
#include "bsp_to_glb/convert/campaign/shared_content.hpp"
#include "bsp_to_glb/scene/scene_images.hpp"

namespace bsp_to_glb::convert {

/// What the maps of a campaign share. The caches go by the content of files, so equal names in two
/// maps' pakfiles do no harm.
struct Campaign {
  const CampaignRequest& request;
  const SharedContent& content;
  const CampaignFolder& folder;
  scene::ImageCache& images;
  assets::ModelCache& models;
  ThreadPool& pool;
};

/// Converts a map unless its outputs are up to date. A failure is an outcome, and is not thrown.
Outcome exportMap(const ListedMap& map, const Campaign& campaign);

}  // namespace bsp_to_glb::convert
