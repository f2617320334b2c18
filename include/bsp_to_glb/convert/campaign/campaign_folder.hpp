#pragma once

#include <string>

#include "bsp_to_glb/core/interruption.hpp"
#include "bsp_to_glb/core/platform.hpp"

namespace bsp_to_glb::convert {

/// The folder that a campaign fills, perhaps beside other processes. Each process holds a lock
/// named like its temporary files, so a lock that is free marks the debris of a killed one.
class CampaignFolder {
 public:
  /// Creates what is absent, and clears that debris.
  CampaignFolder(const Path& root, bool sharedTextures);
  ~CampaignFolder();
  CampaignFolder(const CampaignFolder&) = delete;
  CampaignFolder& operator=(const CampaignFolder&) = delete;

  const Path& root() const { return root_; }  // absolute
  Path textures() const { return root_ / "textures"; }
  Path imageNotes() const { return root_ / ".campaign" / "images"; }
  Path index() const { return root_ / "campaign.json"; }

  Path record(const std::string& map) const { return records() / (map + ".json"); }

  /// Creates the folders that the output and the record of this name lie in.
  void makeRoomFor(const std::string& name, const std::string& output) const;

 private:
  Path records() const { return root_ / ".campaign" / "maps"; }
  Path locks() const { return root_ / ".campaign" / "running"; }
  void clearDebris() const;
  void removeLock() const;

  Path root_;
  platform::FileLock lock_;
  OnInterruption guard_{[this] { removeLock(); }};
};

}  // namespace bsp_to_glb::convert
