// SPDX-License-Identifier: Apache-2.0
//
// A Windows program that serves Microsoft's shader compilers to the tests, so that Wine and each
// DLL start once for a whole run. It ends when its input does.
//
// A message is a 32-bit count of strings, then each string as a 32-bit length and its bytes.
//   request: DLL, source, entry point, profile, further flags as on the compiler's command line...
//   reply:   the compiler's messages, the object (empty if the source was refused)
//
// Its argument is the seconds of processor time that one request may take. Past that, it says so in
// a reply, and ends.
#include <d3dcompiler.h>
#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

// The part of DXC's COM interface that we call; mingw has no header for it. These types need
// external linkage, or the compiler concludes that nothing implements them.
namespace dxc {

constexpr GUID kCompilerClass = {
    0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
constexpr GUID kCompiler3 = {
    0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
constexpr GUID kOperationResult = {
    0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};

struct Buffer {
  const void* data;
  SIZE_T size;
  UINT encoding;
};

// DXC's blobs begin as ID3DBlob does.
struct OperationResult : IUnknown {
  virtual HRESULT GetStatus(HRESULT* status) = 0;
  virtual HRESULT GetResult(ID3DBlob** object) = 0;
  virtual HRESULT GetErrorBuffer(ID3DBlob** messages) = 0;
};

struct Compiler3 : IUnknown {
  virtual HRESULT Compile(const Buffer* source, const wchar_t** arguments, UINT32 count,
                          void* include_handler, REFIID interface_id, OperationResult** result) = 0;
};

using CreateInstance = HRESULT (*)(REFCLSID, REFIID, Compiler3**);

}  // namespace dxc

namespace {

using Message = std::vector<std::string>;

enum Field : uint8_t { kDll, kSource, kEntryPoint, kProfile, kFirstFlag };

bool ReadSize(uint32_t& size) { return std::fread(&size, sizeof size, 1, stdin) == 1; }

bool Read(Message& message) {
  uint32_t size = 0;
  if (!ReadSize(size)) return false;
  message.resize(size);
  for (std::string& field : message) {
    if (!ReadSize(size)) return false;
    field.resize(size);
    if (std::fread(field.data(), 1, size, stdin) != size) return false;
  }
  return true;
}

void WriteSize(uint32_t size) { std::fwrite(&size, sizeof size, 1, stdout); }

void Write(const Message& message) {
  WriteSize(message.size());
  for (const std::string& field : message) {
    WriteSize(field.size());
    std::fwrite(field.data(), 1, field.size(), stdout);
  }
  std::fflush(stdout);
}

std::string Take(ID3DBlob* blob) {
  if (blob == nullptr) return {};
  std::string bytes(static_cast<const char*>(blob->GetBufferPointer()), blob->GetBufferSize());
  blob->Release();
  return bytes;
}

template <typename Function>
Function Find(HMODULE dll, const char* name) {
  return reinterpret_cast<Function>(reinterpret_cast<void*>(GetProcAddress(dll, name)));
}

Message CompileWithFxc(pD3DCompile compile, const Message& request) {
  static const std::map<std::string, UINT> known = {{"-Gis", D3DCOMPILE_IEEE_STRICTNESS},
                                                    {"-Od", D3DCOMPILE_SKIP_OPTIMIZATION},
                                                    {"-O0", D3DCOMPILE_OPTIMIZATION_LEVEL0},
                                                    {"-O1", D3DCOMPILE_OPTIMIZATION_LEVEL1},
                                                    {"-O3", D3DCOMPILE_OPTIMIZATION_LEVEL3}};
  UINT flags = 0;
  for (size_t i = kFirstFlag; i < request.size(); ++i) {
    if (!known.contains(request[i])) return {"unknown flag " + request[i], ""};
    flags |= known.at(request[i]);
  }
  ID3DBlob* object = nullptr;
  ID3DBlob* messages = nullptr;
  compile(request[kSource].data(), request[kSource].size(), "shader", nullptr, nullptr,
          request[kEntryPoint].c_str(), request[kProfile].c_str(), flags, 0, &object, &messages);
  return {Take(messages), Take(object)};
}

Message CompileWithDxc(dxc::CreateInstance create, const Message& request) {
  Message flags = {"-E", request[kEntryPoint], "-T", request[kProfile]};
  flags.insert(flags.end(), request.begin() + kFirstFlag, request.end());
  std::vector<std::wstring> wide_flags;
  for (const std::string& flag : flags) wide_flags.emplace_back(flag.begin(), flag.end());
  std::vector<const wchar_t*> arguments;
  for (const std::wstring& flag : wide_flags) arguments.push_back(flag.c_str());

  dxc::Compiler3* compiler = nullptr;
  if (FAILED(create(dxc::kCompilerClass, dxc::kCompiler3, &compiler))) {
    return {"cannot create DXC's compiler", ""};
  }
  const dxc::Buffer source = {request[kSource].data(), request[kSource].size(), CP_UTF8};
  dxc::OperationResult* result = nullptr;
  Message reply = {"DXC failed with no message", ""};
  if (SUCCEEDED(compiler->Compile(&source, arguments.data(), arguments.size(), nullptr,
                                  dxc::kOperationResult, &result))) {
    HRESULT status = E_FAIL;
    ID3DBlob* messages = nullptr;
    ID3DBlob* object = nullptr;
    result->GetStatus(&status);
    result->GetErrorBuffer(&messages);
    if (SUCCEEDED(status)) result->GetResult(&object);
    reply = {Take(messages), Take(object)};
    result->Release();
  }
  compiler->Release();
  return reply;
}

Message Compile(const Message& request) {
  // Never freed, so that later requests find it loaded.
  HMODULE dll = LoadLibraryA(request[kDll].c_str());
  if (dll == nullptr) return {"cannot load " + request[kDll], ""};
  if (auto compile = Find<pD3DCompile>(dll, "D3DCompile")) return CompileWithFxc(compile, request);
  return CompileWithDxc(Find<dxc::CreateInstance>(dll, "DxcCreateInstance"), request);
}

// Processor time does not depend on what else the machine is doing.
uint64_t SecondsUsed() {
  FILETIME created, ended, kernel, user;
  GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
  return (uint64_t{user.dwHighDateTime} << 32 | user.dwLowDateTime) / 10'000'000;
}

// Of the request in progress, or 0. The thread that takes it away writes the reply.
std::atomic<uint64_t> deadline;

DWORD WINAPI Watch(void* /*unused*/) {
  while (true) {
    Sleep(500);
    uint64_t seen = deadline;
    if (seen == 0 || SecondsUsed() <= seen || !deadline.compare_exchange_strong(seen, 0)) continue;
    Write({"the compiler ran out of time", ""});
    TerminateProcess(GetCurrentProcess(), 1);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  CreateThread(nullptr, 0, Watch, nullptr, 0, nullptr);
  for (Message request; Read(request);) {
    deadline = SecondsUsed() + std::strtoull(argv[1], nullptr, 10);
    const Message reply = Compile(request);
    if (deadline.exchange(0) == 0) Sleep(INFINITE);
    Write(reply);
  }
}
