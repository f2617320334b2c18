// Narrow strings, arguments among them, are UTF-8 because src/cli/windows.manifest says so.
#ifdef _WIN32
#include <array>
#include <cerrno>
#include <cstdlib>
#include <locale>

#include "bsp_to_glb/core/platform.hpp"

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#ifdef __MINGW32__
// The runtime then expands wildcards, as no Windows shell does.
extern "C" {
int _dowildcard = -1;
}

/// GCC 12's std::filesystem::path writes narrow strings as UTF-8, but reads them as Latin-1.
/// src/CMakeLists.txt has the linker put this in place of the `codecvt::do_in` that it reads with.
extern "C" std::codecvt_base::result widenPath(const void* /*facet*/, std::mbstate_t& /*state*/,
                                               const char* from, const char* fromEnd,
                                               const char*& fromNext, wchar_t* to, wchar_t* toEnd,
                                               wchar_t*& toNext) {
  fromNext = fromEnd;
  toNext = to + MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(fromEnd - from), to,
                                    static_cast<int>(toEnd - to));
  return std::codecvt_base::ok;
}
#endif

namespace bsp_to_glb::platform {
namespace {

void (*interruptionHandler)() = nullptr;
/// The console outlives the process, so it gets this back. 0 without a console.
UINT earlierCodePage = 0;

std::error_code errorUnless(bool succeeded) {
  return {succeeded ? 0 : static_cast<int>(GetLastError()), std::system_category()};
}

HANDLE handleOf(std::FILE* file) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
}

/// `std::fopen` shares no right to delete, so an interrupted run could not remove its files.
HANDLE openHandle(const Path& path, OpenFor purpose) {
  const bool reading = purpose == OpenFor::Reading;
  const DWORD writing = purpose == OpenFor::Creating ? CREATE_NEW : CREATE_ALWAYS;
  return CreateFileW(path.c_str(), reading ? GENERIC_READ : GENERIC_WRITE,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                     reading ? OPEN_EXISTING : writing, FILE_ATTRIBUTE_NORMAL, nullptr);
}

void restoreCodePage() {
  if (earlierCodePage != 0) SetConsoleOutputCP(earlierCodePage);
}

/// Windows starts a thread for this.
BOOL WINAPI onConsoleEvent(DWORD /*event*/) {
  restoreCodePage();
  interruptionHandler();
  return TRUE;
}

}  // namespace

std::FILE* openFile(const Path& path, OpenFor purpose, std::error_code& error) {
  HANDLE handle = openHandle(path, purpose);
  error = errorUnless(handle != INVALID_HANDLE_VALUE);
  if (error) return nullptr;
  const bool reading = purpose == OpenFor::Reading;
  const int descriptor =
      _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), reading ? _O_RDONLY : _O_WRONLY);
  std::FILE* file = descriptor < 0 ? nullptr : _fdopen(descriptor, reading ? "rb" : "wb");
  if (file != nullptr) return file;
  error.assign(errno, std::generic_category());
  descriptor < 0 ? CloseHandle(handle) : _close(descriptor);
  return nullptr;
}

std::size_t sizeOf(std::FILE* file) {
  LARGE_INTEGER size{};
  const bool regular =
      GetFileType(handleOf(file)) == FILE_TYPE_DISK && GetFileSizeEx(handleOf(file), &size) != 0;
  return regular ? static_cast<std::size_t>(size.QuadPart) : 0;
}

// Windows lets nobody cut a mapped file short, so a copy over it fails in the program that copies.
bool isInChangedFile(ByteSpan /*bytes*/) {
  return false;
}

Blob mapFile(std::FILE* file, const Path& /*path*/, std::size_t size, std::error_code& error) {
  HANDLE mapping = CreateFileMappingW(handleOf(file), nullptr, PAGE_READONLY, 0, 0, nullptr);
  error = errorUnless(mapping != nullptr);
  if (error) return {};
  void* address = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
  error = errorUnless(address != nullptr);
  CloseHandle(mapping);  // the view keeps it alive
  if (error) return {};
  return {{static_cast<const std::uint8_t*>(address), size},
          std::shared_ptr<void>(address, [](void* mapped) { UnmapViewOfFile(mapped); })};
}

void replaceFile(const Path& from, const Path& to, std::error_code& error) {
  // A virus scanner, or another run that fills the same folder, may hold either file for a moment.
  constexpr DWORD kLongestPauseMs = 1024;
  for (DWORD pauseMs = 1;; pauseMs *= 2) {
    error = errorUnless(MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0);
    const bool held =
        error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION;
    if (!held || pauseMs > kLongestPauseMs) return;
    Sleep(pauseMs);
  }
}

FileLock tryToLock(const Path& path, std::error_code& error) {
  // To share neither reading nor writing is the lock.
  HANDLE handle = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
  const bool taken = handle != INVALID_HANDLE_VALUE;
  error = errorUnless(taken || GetLastError() == ERROR_SHARING_VIOLATION);
  return taken ? FileLock(handle, CloseHandle) : nullptr;
}

/// Large pages need a privilege here.
void preferLargePages() {}

bool openInBrowser(const Path& path) {
  // Results up to 32 are errors.
  constexpr INT_PTR kLastError = 32;
  return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", path.c_str(), nullptr, nullptr,
                                                 SW_SHOWNORMAL)) > kLastError;
}

std::vector<Path> registeredSteamFolders() {
  std::vector<Path> folders;
  const auto add = [&](HKEY root, const wchar_t* key, const wchar_t* name) {
    std::array<wchar_t, 1024> text{};
    DWORD size = sizeof text;
    if (RegGetValueW(root, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &size) == ERROR_SUCCESS)
      folders.emplace_back(text.data());
  };
  add(HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath");
  add(HKEY_LOCAL_MACHINE, L"SOFTWARE\\WOW6432Node\\Valve\\Steam", L"InstallPath");
  return folders;
}

bool hasOwnConsole() {
  // A script may start the program in a console that nobody sees.
  std::array<DWORD, 2> processes{};
  DWORD mode = 0;
  return GetConsoleProcessList(processes.data(), static_cast<DWORD>(processes.size())) == 1 &&
         GetConsoleMode(handleOf(stdin), &mode) != 0 &&
         GetConsoleMode(handleOf(stdout), &mode) != 0 && IsWindowVisible(GetConsoleWindow()) != 0;
}

bool isTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stream), &mode) != 0 &&
         SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void setUpProcess(void (*onInterruption)()) {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  earlierCodePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(restoreCodePage);
  interruptionHandler = onInterruption;
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

}  // namespace bsp_to_glb::platform
#endif
