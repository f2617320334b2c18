#pragma once

#include <cstdio>
#include <system_error>
#include <vector>

#include "bsp_to_glb/core/file_source.hpp"

// All that differs between POSIX and Windows. The system's headers stay in the two files that
// implement this: windows.h defines macros with names such as `near` and `far`.
namespace bsp_to_glb::platform {

enum class OpenFor { Reading, Overwriting, Creating };

/// In binary mode. `Creating` fails if the file exists. The file may be removed while it is open.
std::FILE* openFile(const Path& path, OpenFor purpose, std::error_code& error);

/// 0 for a pipe or a device, whose size is not known beforehand.
std::size_t sizeOf(std::FILE* file);

/// The first `size` bytes. They stay mapped after the file is closed. If the file is then cut
/// short, they read as zeros.
Blob mapFile(std::FILE* file, const Path& path, std::size_t size, std::error_code& error);
/// Whether `bytes` lie in a mapped file that has been written to since it was mapped.
bool isInChangedFile(ByteSpan bytes);

/// Asks that this thread's heap grow by large pages, where the system has them. A short run
/// otherwise spends a tenth of its time on page faults.
void preferLargePages();

/// Renames `from` over whatever is at `to`.
void replaceFile(const Path& from, const Path& to, std::error_code& error);

/// An exclusive lock, which ends with the last copy of the pointer or with the process.
using FileLock = std::shared_ptr<void>;

/// Creates the file if it is absent. Null, with no error, if another process has the lock. The
/// file may be removed while it is locked.
FileLock tryToLock(const Path& path, std::error_code& error);

/// Hands a file to the desktop's program for it, and does not wait. `path` must be absolute.
bool openInBrowser(const Path& path);

/// Where the system says that Steam is installed. Only Windows keeps such a record.
std::vector<Path> registeredSteamFolders();

/// Whether the console is this process's alone, and so closes with it. It is after a double click
/// on Windows, or when files are dropped on the program.
bool hasOwnConsole();

/// Whether `stream` is a terminal that understands ANSI escapes.
bool isTerminal(std::FILE* stream);

/// From here on, stdout and stderr carry UTF-8 with bare line feeds, a closed pipe or a file size
/// limit makes a write fail, and Ctrl-C or a request to terminate calls `onInterruption` on a
/// thread of its own. Call it before any thread starts.
void setUpProcess(void (*onInterruption)());

}  // namespace bsp_to_glb::platform
