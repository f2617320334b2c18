#include "bsp_to_glb/core/spool.hpp"

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/platform.hpp"
#include "bsp_to_glb/core/temporary_names.hpp"

namespace bsp_to_glb {

void Spool::open() {
  path_ = folder_ / temporaryName();
  std::error_code error;
  writer_.reset(platform::openFile(path_, platform::OpenFor::Creating, error));
  if (!writer_) return;
  // Without a buffer, a write that fails cannot take earlier ones with it.
  std::setvbuf(writer_.get(), nullptr, _IONBF, 0);
  reader_.reset(platform::openFile(path_, platform::OpenFor::Reading, error));
  std::filesystem::remove(path_, error);
  if (!reader_) writer_.reset();
}

std::optional<std::size_t> Spool::append(ByteSpan bytes) {
  const std::lock_guard lock(mutex_);
  if (path_.empty()) open();
  if (!writer_) return std::nullopt;
  if (std::fwrite(bytes.data(), 1, bytes.size(), writer_.get()) != bytes.size()) {
    writer_.reset();
    return std::nullopt;
  }
  size_ += bytes.size();
  return size_ - bytes.size();
}

Blob Spool::content() const {
  if (size_ == 0) return {};
  std::error_code error;
  Blob mapped = platform::mapFile(reader_.get(), path_, size_, error);
  if (error) {
    rethrowIfExhausted(error);
    fail(ErrorKind::Io, "cannot read a scratch file in {}: {}", folder_.string(), error.message());
  }
  return mapped;
}

}  // namespace bsp_to_glb
