#include "core/platform/child_process.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "core/platform/windows/handles.hpp"

namespace shadowbox {
namespace {

std::wstring widened(const std::string& text) { return std::filesystem::path(text).wstring(); }

/// As the C library takes a command line apart: backslashes are doubled only before a quote.
std::wstring quoted_word(const std::wstring& word) {
  if (!word.empty() && word.find_first_of(L" \t\n\"") == std::wstring::npos) return word;
  std::wstring quoted = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : word) {
    if (letter == L'"') quoted.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, L'\\') + L'"';
}

std::wstring environment_with(const std::vector<std::string>& variables) {
  std::wstring block;
  for (const std::string& variable : variables) block += widened(variable) + L'\0';
  wchar_t* ours = GetEnvironmentStringsW();
  for (std::wstring_view each = ours; !each.empty(); each = each.data() + each.size() + 1) {
    const std::wstring_view name = each.substr(0, each.find(L'=', 1) + 1);
    if (std::ranges::none_of(variables,
                             [&](const std::string& given) { return widened(given).starts_with(name); }))
      block.append(each) += L'\0';
  }
  FreeEnvironmentStringsW(ours);
  return block + L'\0';
}

/// The system ends all that is in the job when its handle closes, as it does however we end.
class ChildInJob final : public ChildProcess {
 public:
  ChildInJob(Handle job, Handle process) : job_(std::move(job)), process_(std::move(process)) {}

  std::optional<std::string> ending() override {
    DWORD status = 0;
    if (WaitForSingleObject(process_.get(), 0) != WAIT_OBJECT_0) return std::nullopt;
    GetExitCodeProcess(process_.get(), &status);
    return fmt::format("exited with status {}", status);
  }

 private:
  Handle job_;
  Handle process_;
};

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::vector<std::string>& words,
                                                          const std::filesystem::path& folder,
                                                          const std::vector<std::string>& variables) {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  if (!job ||
      SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits)) == 0)
    return Error{cause_of(GetLastError())};

  SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
  const Handle nothing(
      CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, share_all, &inherited, OPEN_EXISTING, 0, nullptr));
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_ERROR_HANDLE), GetCurrentProcess(), &copy, 0, TRUE,
                  DUPLICATE_SAME_ACCESS);
  const Handle errors(copy);
  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof(start);
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = nothing.get();
  start.StartupInfo.hStdOutput = start.StartupInfo.hStdError = errors ? errors.get() : nothing.get();

  // It inherits those alone, and so holds no other game's socket open.
  std::array handles{nothing.get(), errors.get()};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                            (errors ? 2 : 1) * sizeof(HANDLE), nullptr, nullptr);

  // The system would look for the program in our folder, and not in the game's.
  std::error_code error;
  std::filesystem::path program = words[0];
  if (std::filesystem::is_regular_file(folder / program, error)) program = folder / program;
  std::wstring line = quoted_word(program.make_preferred().wstring());
  for (std::size_t i = 1; i < words.size(); ++i) line += L' ' + quoted_word(widened(words[i]));
  std::wstring environment = environment_with(variables);
  PROCESS_INFORMATION made{};
  const BOOL is_made = CreateProcessW(
      nullptr, line.data(), nullptr, nullptr, TRUE,
      CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT,
      environment.data(), folder.empty() ? nullptr : folder.c_str(), &start.StartupInfo, &made);
  const DWORD failure = GetLastError();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (is_made == 0) return Error{cause_of(failure)};
  Handle process(made.hProcess);
  const Handle thread(made.hThread);
  if (AssignProcessToJobObject(job.get(), process.get()) == 0) {
    const DWORD refusal = GetLastError();
    TerminateProcess(process.get(), 1);
    return Error{cause_of(refusal)};
  }
  ResumeThread(thread.get());
  return std::unique_ptr<ChildProcess>(std::make_unique<ChildInJob>(std::move(job), std::move(process)));
}

}  // namespace shadowbox
