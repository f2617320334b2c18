#ifndef _WIN32
#include <array>
#include <cerrno>
#include <csignal>
#include <map>
#include <mutex>
#include <thread>
#include <tuple>

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bsp_to_glb/core/error.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "bsp_to_glb/core/platform.hpp"

namespace bsp_to_glb::platform {

namespace {

struct Mapping {
  std::size_t size = 0;
  Path path;
  struct stat status {};
  bool wasCutShort = false;
};

struct Mappings {
  std::mutex mutex;
  std::map<const std::uint8_t*, Mapping> byStart;

  auto holding(const std::uint8_t* byte) {
    auto found = byStart.upper_bound(byte);
    if (found == byStart.begin()) return byStart.end();
    --found;
    return std::less()(byte, found->first + found->second.size) ? found : byStart.end();
  }
};

/// Never destroyed, as threads may still unmap files while the process ends.
Mappings& mappings() {
  static auto* const all = new Mappings;
  return *all;
}

std::pair<time_t, long> modifiedAt(const struct stat& status) {
#ifdef __APPLE__
  return {status.st_mtimespec.tv_sec, status.st_mtimespec.tv_nsec};
#else
  return {status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
#endif
}

/// A read past the end of a mapped file that was cut short raises SIGBUS. This puts zeros in place
/// of the rest, so that the read goes on. The lock is safe to take: the signal comes from the read
/// itself, and no thread reads a mapped file while it holds the lock.
void onBusError(int number, siginfo_t* info, void* /*context*/) {
  const auto* byte = static_cast<const std::uint8_t*>(info->si_addr);
  const std::lock_guard lock(mappings().mutex);
  const auto found = mappings().holding(byte);
  if (found != mappings().byStart.end()) {
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t kept = (byte - found->first) / page * page;
    void* rest = const_cast<std::uint8_t*>(found->first + kept);
    found->second.wasCutShort = true;
    if (mmap(rest, found->second.size - kept, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
             -1, 0) == rest)
      return;
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

std::FILE* openFile(const Path& path, OpenFor purpose, std::error_code& error) {
  const char* writing = purpose == OpenFor::Creating ? "wbx" : "wb";
  std::FILE* file = std::fopen(path.c_str(), purpose == OpenFor::Reading ? "rb" : writing);
  error.assign(file == nullptr ? errno : 0, std::generic_category());
  return file;
}

std::size_t sizeOf(std::FILE* file) {
  struct stat status {};
  const bool regular = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
  return regular ? static_cast<std::size_t>(status.st_size) : 0;
}

Blob mapFile(std::FILE* file, const Path& path, std::size_t size, std::error_code& error) {
  Mapping mapping{.size = size, .path = path};
  fstat(fileno(file), &mapping.status);
  void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  const bool failed = address == MAP_FAILED;  // NOLINT(performance-no-int-to-ptr)
  error.assign(failed ? errno : 0, std::generic_category());
  if (failed) return {};
  const auto* start = static_cast<const std::uint8_t*>(address);
  const auto unmap = [start, size](void* mapped) {
    const std::lock_guard lock(mappings().mutex);
    mappings().byStart.erase(start);
    munmap(mapped, size);
  };
  const std::shared_ptr<void> owner(address, unmap);
  const std::lock_guard lock(mappings().mutex);
  mappings().byStart[start] = std::move(mapping);
  return {{start, size}, owner};
}

bool isInChangedFile(ByteSpan bytes) {
  const std::lock_guard lock(mappings().mutex);
  const auto found = mappings().holding(bytes.data());
  if (found == mappings().byStart.end()) return false;
  const Mapping& mapping = found->second;
  if (mapping.wasCutShort) return true;
  // A file that was replaced by another leaves the mapped one as it was.
  struct stat now {};
  if (stat(mapping.path.c_str(), &now) != 0 || now.st_ino != mapping.status.st_ino) return false;
  return now.st_size != mapping.status.st_size || modifiedAt(now) != modifiedAt(mapping.status);
}

void replaceFile(const Path& from, const Path& to, std::error_code& error) {
  std::filesystem::rename(from, to, error);
}

FileLock tryToLock(const Path& path, std::error_code& error) {
  std::FILE* file = openFile(path, OpenFor::Overwriting, error);
  if (file == nullptr) return nullptr;
  FileLock lock(file, [](std::FILE* open) { std::fclose(open); });
  if (flock(fileno(file), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) error.assign(errno, std::generic_category());
  return nullptr;
}

void preferLargePages() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
  // `setUpProcess` makes each heap 64 MiB from the start, so a new block shows where its unused
  // part is. What lies before the next large page stays small, and is all that a small map needs.
  constexpr std::size_t kLargePage = 2 * kMiB;
  const std::unique_ptr<char[]> probe(new char[4 * kKiB]);
  const std::size_t toNext =
      kLargePage - reinterpret_cast<std::uintptr_t>(probe.get()) % kLargePage;
  madvise(probe.get() + toNext, 60 * kMiB, MADV_HUGEPAGE);
#endif
}

bool openInBrowser(const Path& path) {
#ifdef __APPLE__
  std::string program = "open";
  char** variables = *_NSGetEnviron();
#else
  std::string program = "xdg-open";
  char** variables = environ;
#endif
  std::string file = path.string();
  const std::array<char*, 3> arguments{program.data(), file.data(), nullptr};
  // The browser outlives this process. It must not keep our pipes open, nor inherit the signals
  // that are blocked here.
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, program.c_str(), &streams, &attributes, arguments.data(), variables);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  return error == 0;
}

std::vector<Path> registeredSteamFolders() {
  return {};
}

bool hasOwnConsole() {
  return false;
}

bool isTerminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

void setUpProcess(void (*onInterruption)()) {
#ifdef __GLIBC__
  // Reuse freed memory: handing it back and faulting it in again costs a tenth of a short run.
  // Larger blocks, such as an unpacked map, are still returned, so a campaign does not grow.
  mallopt(M_MMAP_THRESHOLD, 8 * kMiB);
  mallopt(M_TRIM_THRESHOLD, 32 * kMiB);
  // As large as a thread's whole heap. That otherwise grows a page or two at a time, by a system
  // call that stalls the page faults of all other threads.
  mallopt(M_TOP_PAD, 64 * kMiB);
  // The first heap was made before these settings. Outgrowing it applies them.
  const std::unique_ptr<char[]> outgrow(new char[kMiB]);
  [[maybe_unused]] const char* volatile kept = outgrow.get();  // or the compiler would drop it
  preferLargePages();
#endif
  // A file would get the number of a stream that the caller closed, and with it our messages.
  // Opened for reading, the stand-in fails a write just as the closed stream does.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) std::ignore = open("/dev/null", O_RDONLY);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  struct sigaction onBus {};
  onBus.sa_sigaction = onBusError;
  onBus.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &onBus, nullptr);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // What the caller ignores, as nohup does, stays ignored.
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  // A thread may take locks and remove files; a signal handler may not.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  try {
    std::thread([signals, onInterruption] {
      int number = 0;
      if (sigwait(&signals, &number) == 0) onInterruption();
    }).detach();
  } catch (const std::system_error&) {
    throw OutOfResources("out of threads, or out of memory for one more");
  }
}

}  // namespace bsp_to_glb::platform
#endif
