#include "common/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <stdexcept>

#include "common/paths.hpp"
#include "support/files.hpp"

namespace reelmath::testing {
namespace {

void signal_when_busy(pid_t child, int signal, double seconds) {
  clockid_t clock{};
  clock_getcpuclockid(child, &clock);
  for (timespec used{}; clock_gettime(clock, &used) == 0 && used.tv_sec + used.tv_nsec * 1e-9 < seconds;) {
    siginfo_t ended{};
    if (waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0) return;
    usleep(5000);
  }
  kill(child, signal);
}

}  // namespace

TempFolder::TempFolder() {
  std::string name = (std::filesystem::temp_directory_path() / "reelmath-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view bytes) const {
  write_file(path(name), bytes);
  return path(name);
}

Outcome run_command(std::vector<std::string> command, const Circumstances& circumstances) {
  const TempFolder folder;
  const std::string in = folder.write("in", circumstances.input);
  const std::string out = folder.path("out");
  const std::string err = folder.path("err");
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);

  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.front().c_str(), &streams, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) return {.status = 127};

  if (circumstances.signal != 0) signal_when_busy(child, circumstances.signal, circumstances.busy_seconds);
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(out), read_file(err)};
}

Outcome run_reelmath(std::vector<std::string> arguments, const Circumstances& circumstances) {
  arguments.insert(arguments.begin(), program_path().string());
  return run_command(std::move(arguments), circumstances);
}

}  // namespace reelmath::testing
