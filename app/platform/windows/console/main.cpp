// shadowbox.com: runs the shadowbox.exe that is beside it in this console, and gives its status.
#include <windows.h>

#include <cstdio>
#include <string>

int main() {
  std::wstring program(32'768, 0);
  program.resize(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())));
  program.replace(program.size() - 3, 3, L"exe");
  STARTUPINFOW start{.cb = sizeof(start),
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child{};
  // Ctrl-C is for the other one to answer.
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
  if (CreateProcessW(program.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                     &child) == 0) {
    std::fputs("shadowbox: cannot start shadowbox.exe, which must be in the same folder\n", stderr);
    return 2;
  }
  DWORD status = 2;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}
