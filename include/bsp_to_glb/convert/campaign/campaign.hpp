#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bsp_to_glb/convert/campaign/map_list.hpp"
#include "bsp_to_glb/convert/campaign/outcome.hpp"
#include "bsp_to_glb/convert/settings.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"

namespace bsp_to_glb::convert {

/// Many maps to convert into one folder.
struct CampaignRequest {
  Path folder;
  Settings settings;
  /// The flags that can change a map's outputs, but for mounts, in a fixed order.
  std::string flags;
  /// Whether to convert maps that are up to date, too.
  bool force = false;
  bool sharedTextures = false;
  bool writeIndex = true;
  /// Whether outcomes get their timings.
  bool timings = false;
};

struct CampaignResult {
  /// In the order of the maps.
  std::vector<Outcome> outcomes;
  /// The content of campaign.json.
  std::string index;
};

/// Converts each map that is not up to date, from the disk to the disk. A map that fails is an
/// outcome, and is not thrown. `onOutcome` is called as each map is done, on any thread.
CampaignResult convertCampaign(const std::vector<ListedMap>& maps, CampaignRequest request,
                               ThreadPool& pool,
                               const std::function<void(const Outcome&)>& onOutcome);

}  // namespace bsp_to_glb::convert
