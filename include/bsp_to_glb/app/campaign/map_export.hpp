#pragma once

#include "bsp_to_glb/app/campaign/batch.hpp"
#include "bsp_to_glb/app/campaign/campaign_folder.hpp"
#include "bsp_to_glb/app/campaign/map_list.hpp"
#include "bsp_to_glb/app/campaign/outcome.hpp"
#include "bsp_to_glb/app/campaign/shared_content.hpp"

namespace bsp_to_glb::app {

struct Campaign {
  const CampaignCommand& command;
  const SharedContent& content;
  const CampaignFolder& folder;
  Batch& batch;
  ThreadPool& pool;
};

/// Converts a map unless its outputs are up to date. A failure is an outcome, and is not thrown.
Outcome exportMap(const ListedMap& map, const Campaign& campaign);

}  // namespace bsp_to_glb::app
