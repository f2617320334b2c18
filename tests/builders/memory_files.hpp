#pragma once

#include <map>
#include <mutex>
#include <string>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/output_sink.hpp"

namespace bsp_to_glb::test {

/// Files by their absolute paths, in place of the disk. A folder is any path with files under it.
class MemorySource : public FileSource {
 public:
  void add(const Path& path, Blob content) { files_[resolve(path)] = std::move(content); }

  Blob read(const Path& path) const override {
    const auto found = files_.find(resolve(path));
    if (found == files_.end()) fail(ErrorKind::Io, "cannot read {}", path.string());
    return found->second;
  }

  FileKind kindOf(const Path& path, std::error_code& whyAbsent) const override {
    if (files_.contains(resolve(path))) return FileKind::File;
    if (!list(path, whyAbsent).empty()) return FileKind::Folder;
    whyAbsent = std::make_error_code(std::errc::no_such_file_or_directory);
    return FileKind::Absent;
  }

  std::optional<std::size_t> sizeOf(const Path& path) const override {
    if (!isFile(path)) return std::nullopt;
    return read(path).size();
  }

  std::vector<FolderEntry> list(const Path& folder, std::error_code& /*error*/) const override {
    const std::string prefix = (Path(resolve(folder)) / "").string();
    std::vector<FolderEntry> entries;
    for (auto file = files_.lower_bound(prefix);
         file != files_.end() && file->first.starts_with(prefix); ++file) {
      const std::string rest = file->first.substr(prefix.size());
      const std::string name = rest.substr(0, rest.find('/'));
      if (!entries.empty() && entries.back().name == name) continue;
      entries.push_back({.name = name, .kind = name == rest ? FileKind::File : FileKind::Folder});
    }
    return entries;
  }

  bool isLink(const Path& /*path*/) const override { return false; }

  Path resolve(const Path& path) const override {
    const Path normal = (Path("/") / path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
  }

  bool isSameFile(const Path& a, const Path& b) const override {
    return exists(a) && resolve(a) == resolve(b);
  }
  std::vector<Path> homeFolders() const override { return {"/home"}; }
  Path temporaryFolder() const override { return "/tmp"; }

 private:
  std::map<std::string, Blob> files_;
};

/// Keeps what a conversion writes.
class MemorySink : public OutputSink {
 public:
  void stream(const Path& path, const Produce& produce) override {
    std::string content;
    produce([&](ByteSpan piece) { content += asText(piece); });
    const std::lock_guard lock(mutex_);
    staged_[path] = std::move(content);
  }

  void createFolder(const Path& /*folder*/) override {}

  std::vector<Written> commit() override {
    committed_ = staged_;
    std::vector<Written> written;
    written.reserve(committed_.size());
    for (const auto& [path, content] : committed_)
      written.push_back({.path = path, .size = content.size()});
    return written;
  }

  const std::map<Path, std::string>& committed() const { return committed_; }

 private:
  std::mutex mutex_;
  std::map<Path, std::string> staged_;
  std::map<Path, std::string> committed_;
};

}  // namespace bsp_to_glb::test
