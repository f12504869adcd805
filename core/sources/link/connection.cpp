#include "core/sources/link/connection.hpp"

#include <fmt/format.h>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/write.hpp>
#include <list>
#include <random>
#include <thread>

#include "core/platform/child_process.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

using asio::ip::tcp;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::string random_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

class SocketConnection final : public Connection {
 public:
  explicit SocketConnection(Launch launch) : launch_(std::move(launch)) {}
  SocketConnection(const SocketConnection&) = delete;
  SocketConnection& operator=(const SocketConnection&) = delete;
  ~SocketConnection() override {
    if (!socket_.is_open()) return;
    asio::error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    ending_within(is_cancelled() ? 200ms : 1000ms);
  }

  void start() {
    acceptor_ = tcp::acceptor(io_, {asio::ip::address_v4::loopback(), 0}, false);
    auto child =
        ChildProcess::start(launch_.command, launch_.folder,
                            {fmt::format("SHADOWBOX_LINK={}:{}", acceptor_.local_endpoint().port(), token_),
                             launch_.is_watched ? "SHADOWBOX_UNSEEN=" : "SHADOWBOX_UNSEEN=1"});
    if (!child)
      throw RefusedTick(
          fmt::format("{} cannot be started: {}", in_quotes(launch_.command[0]), child.error().message));
    child_ = *std::move(child);
    accept();
    for (const auto began = Clock::now(); !socket_.is_open();) {
      const std::optional<std::string> ending = child_->ending();
      if (is_cancelled()) throw WaitCancelled();
      if (run_briefly() && Clock::now() - began < 30s) continue;
      if (ending) throw RefusedTick(fmt::format("the game {} before it connected{}", *ending, why_unheard()));
      if (!launch_.is_watched && Clock::now() - began > 30s)
        throw RefusedTick("the game did not connect in 30 s" + why_unheard());
    }
    acceptor_.close();
    for (Caller& caller : callers_) caller.socket.close();
    socket_.set_option(tcp::no_delay(true));
    auto greeting = parse_greeting(std::string(receive()));
    if (!greeting) throw RefusedTick("the game's greeting: " + greeting.error().message);
    greeting_ = *std::move(greeting);
  }

  const Greeting& greeting() const override { return greeting_; }

  void send(std::string_view lines) override {
    if (const std::string_view rest = trimmed(std::string_view(inbox_).substr(taken_)); !rest.empty())
      throw RefusedTick(fmt::format("the game sent {}, which nothing asked for", in_quotes(rest)));
    outbox_ = lines;
    asio::async_write(socket_, asio::buffer(outbox_),
                      [this](asio::error_code error, std::size_t) { result_ = error; });
    finish();
  }

  std::string_view receive() override {
    for (std::size_t searched = taken_;;) {
      if (const std::size_t end = inbox_.find('\n', searched); end != std::string::npos) {
        const std::string_view line = trimmed(std::string_view(inbox_).substr(taken_, end - taken_));
        searched = taken_ = end + 1;
        if (!line.empty()) return line;
        if (++blank_lines_ > longest_line) throw RefusedTick("the game sends only blank lines");
        continue;
      }
      searched = inbox_.erase(0, std::exchange(taken_, 0)).size();
      if (searched > longest_line) throw RefusedTick("the game sent a line that is over the limit of 64 MiB");
      socket_.async_read_some(asio::buffer(piece_), [this](asio::error_code error, std::size_t size) {
        inbox_.append(piece_.data(), size);
        result_ = error;
      });
      finish();
    }
  }

  void check_alive() override {
    asio::error_code error;
    socket_.non_blocking(true, error);
    socket_.receive(asio::buffer(piece_), tcp::socket::message_peek, error);
    if (error && error != asio::error::would_block) throw_gone();
  }

 private:
  /// Anyone on this machine can connect. Only the one with the token is the game.
  struct Caller {
    tcp::socket socket;
    std::string text;
  };

  bool is_cancelled() const { return launch_.is_cancelled && launch_.is_cancelled(); }
  /// Returns whether anything happened.
  bool run_briefly() {
    io_.restart();
    return io_.run_one_for(20ms) > 0;
  }

  void accept() {
    acceptor_.async_accept([this](asio::error_code error, tcp::socket socket) {
      if (error || socket_.is_open()) return;
      hear(callers_.insert(callers_.end(), {std::move(socket)}));
      accept();
    });
  }

  void hear(std::list<Caller>::iterator caller) {
    constexpr std::size_t longest_greeting = 1 << 20;
    asio::async_read_until(
        caller->socket, asio::dynamic_buffer(caller->text, longest_greeting), '\n',
        [this, caller](asio::error_code error, std::size_t size) {
          if (!error && !socket_.is_open() && has_token(caller->text.substr(0, size), token_)) {
            socket_ = std::move(caller->socket);
            inbox_ = std::move(caller->text);
          } else {
            refused_ = in_quotes(trimmed(caller->text));
          }
          callers_.erase(caller);
        });
  }

  std::string why_unheard() const {
    if (!refused_.empty())
      return fmt::format(". A connection sent {}, and not a line of JSON with the token from SHADOWBOX_LINK",
                         refused_);
    return callers_.empty() ? "" : ". A connection was made, and sent no whole line";
  }

  /// Waits for the read or write that is under way.
  void finish() {
    result_.reset();
    for (const auto began = Clock::now(); !result_;) {
      if (run_briefly()) continue;
      if (is_cancelled()) throw WaitCancelled();
      if (!launch_.is_watched && Clock::now() - began > 10s)
        throw RefusedTick("the game was silent for 10 s");
    }
    if (*result_) throw_gone();
  }

  [[noreturn]] void throw_gone() {
    throw RefusedTick("the game " + ending_within(500ms).value_or("closed the connection"));
  }

  std::optional<std::string> ending_within(Clock::duration time) {
    for (const auto began = Clock::now(); !child_->ending() && Clock::now() - began < time;)
      std::this_thread::sleep_for(1ms);
    return child_->ending();
  }

  Launch launch_;
  std::string token_ = random_token();
  Greeting greeting_;
  std::string refused_;
  /// What has come, and how much of that has been handed over.
  std::string inbox_;
  std::size_t taken_ = 0;
  std::size_t blank_lines_ = 0;
  std::string outbox_;
  std::vector<char> piece_ = std::vector<char>(1 << 16);
  std::optional<asio::error_code> result_;
  asio::io_context io_{1};
  tcp::acceptor acceptor_{io_};
  std::list<Caller> callers_;
  tcp::socket socket_{io_};
  std::unique_ptr<ChildProcess> child_;
};

}  // namespace

std::unique_ptr<Connection> Connection::open(const Launch& launch) try {
  auto connection = std::make_unique<SocketConnection>(launch);
  connection->start();
  return connection;
} catch (const std::system_error& failure) {
  throw RefusedTick(fmt::format("no connection can be made on 127.0.0.1: {}", failure.what()));
}

}  // namespace shadowbox
