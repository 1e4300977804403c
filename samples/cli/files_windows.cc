// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/files.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// These need the one above.
#include <fcntl.h>
#include <io.h>
#include <shlwapi.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <set>

#include "samples/cli/request.h"

namespace umber::cli {
namespace {

constexpr size_t kMostBytesAtOnce = size_t{1} << 24;
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// In the words that other systems use, where Windows's error has a match among theirs.
[[noreturn]] void ThrowLastError(std::string_view verb, const std::string& path) {
  const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
  const std::error_condition common = error.default_error_condition();
  ThrowFileError(verb, path, std::error_code(common.value(), common.category()));
}

std::wstring Widen(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

class Handle {
 public:
  // A folder opens only with no `access`, which is enough to ask about it.
  Handle(const std::wstring& path, DWORD access, DWORD creation = OPEN_EXISTING)
      : handle_(CreateFileW(path.c_str(), access, kShareAll, nullptr, creation,
                            access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : 0, nullptr)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (is_open()) CloseHandle(handle_);
  }

  bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }
  HANDLE get() const { return handle_; }

 private:
  HANDLE handle_;
};

// What is known of a file or a folder on a disk. Of a pipe or a device it is all zeros.
struct Status {
  explicit Status(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts))
      return;
    is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    is_file = !is_folder;
    is_read_only = (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0;
    size = uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow;
    identity = {facts.dwVolumeSerialNumber,
                uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow};
  }

  bool is_folder = false;
  bool is_file = false;
  bool is_read_only = false;
  uint64_t size = 0;
  FileIdentity identity;
};

bool IsConsole(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0;
}

// Such as NUL, CON or \\.\pipe\a. Merely to open a named pipe would use up its connection.
bool NamesDevice(const std::wstring& path) {
  wchar_t full[MAX_PATH];
  const DWORD size = GetFullPathNameW(path.c_str(), MAX_PATH, full, nullptr);
  return size < MAX_PATH && std::wstring_view(full, size).starts_with(LR"(\\.\)");
}

template <typename Text, typename Write>
bool WritePieces(HANDLE handle, Text text, Write write) {
  for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min(text.size(), kMostBytesAtOnce));
    if (!write(handle, text.data(), size, &written, nullptr)) return false;
  }
  return true;
}

// A console would take bytes to be in its own code page.
bool WriteAll(HANDLE handle, std::string_view bytes) {
  return IsConsole(handle) ? WritePieces(handle, std::wstring_view(Widen(bytes)), WriteConsoleW)
                           : WritePieces(handle, bytes, WriteFile);
}

FileContents ReadAll(HANDLE file, const std::string& path, size_t max_size) {
  if (file == INVALID_HANDLE_VALUE) ThrowLastError("read", path);
  const Status status(file);
  FileContents contents = {.identity = status.identity};
  for (size_t capacity = 0;;) {
    if (contents.size == capacity) {
      // A byte to spare, for the read that finds the end.
      const uint64_t expected = std::max<uint64_t>(status.size, capacity);
      if (expected > max_size) {
        ThrowFileError("read", path, std::make_error_code(std::errc::file_too_large));
      }
      capacity = std::min(std::max<size_t>(expected, 2 * capacity), max_size) + 1;
      auto larger = std::make_unique_for_overwrite<char[]>(capacity);
      std::copy_n(contents.data.get(), contents.size, larger.get());
      contents.data = std::move(larger);
    }
    const auto room = static_cast<DWORD>(std::min(capacity - contents.size, kMostBytesAtOnce));
    DWORD count = 0;
    // The end of a pipe is reported as an error.
    if (!::ReadFile(file, &contents.data[contents.size], room, &count, nullptr) &&
        GetLastError() != ERROR_BROKEN_PIPE) {
      ThrowLastError("read", path);
    }
    if (count == 0) return contents;
    contents.size += count;
  }
}

}  // namespace

// Not `std::filesystem::canonical`, which in mingw follows no links.
std::filesystem::path RealPath(const std::filesystem::path& path) {
  const Handle file(path.empty() ? L"." : path.native(), 0);
  std::wstring real(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
  const auto room = static_cast<DWORD>(real.size());
  if (room == 0) return {};
  real.resize(GetFinalPathNameByHandleW(file.get(), real.data(), room + 1, 0));
  constexpr std::wstring_view kShare = LR"(\\?\UNC\)";
  constexpr std::wstring_view kLocal = LR"(\\?\)";
  if (real.starts_with(kShare)) return real.replace(0, kShare.size(), LR"(\\)");
  return real.starts_with(kLocal) ? real.substr(kLocal.size()) : real;
}

bool MatchesWildcards(const std::string& pattern, const std::string& name) {
  return PathMatchSpecW(Widen(name).c_str(), Widen(pattern).c_str()) != 0;
}

std::optional<FileIdentity> IdentityOf(const std::string& path) {
  const std::wstring wide = Widen(path);
  if (NamesDevice(wide)) return std::nullopt;
  const Status status(Handle(wide, 0).get());
  return status.is_file ? std::optional(status.identity) : std::nullopt;
}

FileContents ReadFile(const std::string& path, size_t max_size) {
  if (path == "-") return ReadAll(GetStdHandle(STD_INPUT_HANDLE), path, max_size);
  const std::wstring wide = Widen(path);
  return ReadAll(Handle(wide, GENERIC_READ).get(), path, max_size);
}

void PrepareStandardStreams() {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
}

bool ErrorsGoToTerminal() {
  const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(errors, &mode) &&
         SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void WriteStandardOutput(std::string_view bytes) {
  if (!WriteAll(GetStdHandle(STD_OUTPUT_HANDLE), bytes)) ThrowLastError("write", "-");
}

void WriteStandardError(std::string_view bytes) { WriteAll(GetStdHandle(STD_ERROR_HANDLE), bytes); }

Destination Destination::Find(std::string path) {
  const std::wstring wide = Widen(path);
  if (path == "-" || NamesDevice(wide)) return {Kind::kStream, std::move(path)};
  const Handle file(wide, 0);
  if (!file.is_open()) {
    // A name that is not allowed would otherwise fail only once other files had been replaced.
    if (GetLastError() != ERROR_FILE_NOT_FOUND) ThrowLastError("write", path);
    return {Kind::kNewFile, std::move(path)};
  }
  const Status status(file.get());
  if (status.is_folder || status.is_read_only) {
    const auto why = status.is_folder ? std::errc::is_a_directory : std::errc::permission_denied;
    ThrowFileError("write", path, std::make_error_code(why));
  }
  if (!status.is_file) return {Kind::kStream, std::move(path)};
  if ((GetFileAttributesW(wide.c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    path = RealPath(wide).generic_string();
  }
  return {Kind::kOldFile, std::move(path), 0, status.identity};
}

Destination Destination::FindStem(std::string path) {
  const std::string_view name = std::string_view(path).substr(SplitPath(path).folder.size());
  const std::wstring wide = Widen(path);
  if (path != "-" && !name.empty() && name != "." && name != ".." && !NamesDevice(wide)) {
    const Status status(Handle(wide, 0).get());
    if (status.is_folder || status.is_read_only) return {Kind::kNewFile, std::move(path)};
  }
  return Find(std::move(path));
}

bool Destination::IsNull() const {
  if (path != "-") return _stricmp(path.c_str(), "nul") == 0;
  const HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  return GetFileType(output) == FILE_TYPE_CHAR && !IsConsole(output);
}

bool Destination::IsTerminal() const {
  return path == "-" && IsConsole(GetStdHandle(STD_OUTPUT_HANDLE));
}

OutputFiles::~OutputFiles() {
  for (const Staged& file : staged_) DeleteFileW(Widen(file.temporary).c_str());
}

void OutputFiles::Write(Destination destination, std::string_view bytes) {
  const std::string& path = destination.path;
  if (path == "-") return WriteStandardOutput(bytes);
  if (destination.kind == Destination::Kind::kStream) {
    const std::wstring wide = Widen(path);
    const Handle stream(wide, GENERIC_WRITE);
    if (!stream.is_open() || !WriteAll(stream.get(), bytes)) ThrowLastError("write", path);
    return;
  }

  static constinit std::atomic<unsigned> counter = 0;
  for (;;) {
    std::string temporary = std::string(SplitPath(path).folder) + ".umber-" +
                            std::to_string(GetCurrentProcessId()) + '-' + std::to_string(counter++);
    const std::wstring wide = Widen(temporary);
    const Handle file(wide, GENERIC_WRITE, CREATE_NEW);
    if (!file.is_open() && GetLastError() == ERROR_FILE_EXISTS) continue;
    if (!file.is_open()) ThrowLastError("write", path);
    staged_.push_back({std::move(temporary), path});
    if (!WriteAll(file.get(), bytes)) ThrowLastError("write", path);
    return;
  }
}

void OutputFiles::Commit() {
  // Else the entry points `main` and `Main` would silently share a file.
  std::set<std::wstring> names;
  for (const Staged& file : staged_) {
    std::wstring name = Widen(file.path);
    CharUpperBuffW(name.data(), static_cast<DWORD>(name.size()));
    if (!names.insert(std::move(name)).second) {
      throw CallError("'" + file.path + "' differs from another output only in case");
    }
  }
  for (const Staged& file : staged_) {
    if (!MoveFileExW(Widen(file.temporary).c_str(), Widen(file.path).c_str(),
                     MOVEFILE_REPLACE_EXISTING)) {
      ThrowLastError("write", file.path);
    }
  }
  staged_.clear();
}

}  // namespace umber::cli

#endif  // _WIN32
