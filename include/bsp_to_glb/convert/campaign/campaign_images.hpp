#pragma once

#include "bsp_to_glb/convert/campaign/campaign_folder.hpp"
#include "bsp_to_glb/core/bounded_cache.hpp"
#include "bsp_to_glb/scene/image_cache.hpp"

namespace bsp_to_glb::convert {

/// Spares a campaign from encoding an image twice. The latest images stay in memory. With shared
/// textures, any image that is in the folder is read from there, whichever run wrote it.
class CampaignImages : public scene::ImageCache {
 public:
  CampaignImages(const CampaignFolder& folder, bool sharedTextures)
      : folder_(folder), sharedTextures_(sharedTextures) {}

  EncodedImage get(const std::string& key, const std::function<EncodedImage()>& encode) override;

 private:
  EncodedImage findOrEncode(const std::string& key,
                            const std::function<EncodedImage()>& encode) const;

  const CampaignFolder& folder_;
  bool sharedTextures_;
  BoundedCache<EncodedImage> latest_{128 * kMiB};
};

}  // namespace bsp_to_glb::convert
