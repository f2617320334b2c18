#include "bsp_to_glb/convert/campaign/campaign_folder.hpp"

#include <thread>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/temporary_names.hpp"

namespace bsp_to_glb::convert {
namespace {

namespace fs = std::filesystem;

void createFolder(const Path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    fail(ErrorKind::Io, "cannot create the folder {}: {}", folder.string(), error.message());
}

void removeTemporaries(const Path& folder, const std::string& prefix) {
  std::vector<Path> temporaries;
  std::error_code ignored;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         ignored);
  for (; entry != fs::end(entry); entry.increment(ignored)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with(prefix) && name.ends_with(".tmp")) temporaries.push_back(entry->path());
  }
  for (const Path& file : temporaries) fs::remove(file, ignored);
}

}  // namespace

CampaignFolder::CampaignFolder(const Path& root, bool sharedTextures)
    : root_(disk().resolve(root)) {
  // Here, and not by a map's staged files, which would take the folder with them if they fail.
  for (const Path& folder : {root, records(), locks()}) createFolder(folder);
  if (sharedTextures) {
    createFolder(textures());
    createFolder(imageNotes());
  }
  clearDebris();

  // Between the file's creation and its locking, another process may take it for debris.
  const Path own = locks() / temporaryPrefix();
  while (!lock_ || !fs::exists(own)) {
    std::error_code error;
    lock_ = platform::tryToLock(own, error);
    if (error) fail(ErrorKind::Io, "cannot lock {}: {}", own.string(), error.message());
    std::this_thread::yield();
  }
}

CampaignFolder::~CampaignFolder() {
  removeLock();
}

void CampaignFolder::makeRoomFor(const std::string& name, const std::string& output) const {
  for (const Path& file : {root_ / output, record(name)}) createFolder(file.parent_path());
}

void CampaignFolder::removeLock() const {
  std::error_code ignored;
  fs::remove(locks() / temporaryPrefix(), ignored);
}

void CampaignFolder::clearDebris() const {
  for (const Path& file : assets::folderContent(disk(), locks())) {
    std::error_code ignored;  // it may be another user's, who may be at work
    const platform::FileLock abandoned = platform::tryToLock(file, ignored);
    if (!abandoned) continue;
    // The folder of textures may be a link, which the walk from the root does not follow.
    for (const Path& folder : {root_, textures()})
      removeTemporaries(folder, file.filename().string());
    fs::remove(file, ignored);
  }
}

}  // namespace bsp_to_glb::convert
