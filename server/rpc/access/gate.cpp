#include "rpc/access/gate.h"

#include "base/text.h"
#include "rpc/access/player_token.h"

namespace prowl {
namespace {

/// What a player is charged for each cell of a grid that it is sent.
constexpr std::chrono::nanoseconds kWorkPerCell{5};

}  // namespace

Status Pass::count_message(std::size_t bytes) const {
  PROWL_TRY(account_->count_request(SteadyTime::clock::now()));
  return check_size(bytes);
}

Status Pass::check_size(std::size_t bytes) const {
  const std::size_t limit = options_.limits.max_player_request_size;
  if (!caller_.sight || bytes <= limit) return {};
  return failure(Code::resource_exhausted,
                 "a request of {} bytes is past the limit of {} (max_player_request_size)", bytes,
                 limit);
}

Status Pass::check_batch(std::size_t items) const {
  const std::size_t limit = options_.limits.max_player_batch;
  if (!caller_.sight || items <= limit) return {};
  return failure(Code::resource_exhausted,
                 "a batch of {} is past the limit of {} (max_player_batch)", items, limit);
}

Status Pass::check_world(std::string_view id) const {
  if (caller_.may_use(id)) return {};
  return failure(Code::permission_denied, "world_id: this {} is not for the world {}",
                 caller_.sight ? "token" : "key", quote(id));
}

Status Pass::check_right(const Right& right) const {
  if (right.allows(caller_.role)) return {};
  return failure(Code::permission_denied, "the role {} may not call {}",
                 name_of(caller_.role, kRoleNames), right.short_name());
}

Status Pass::meter_grid(const Rect& bounds) const {
  return metered([&]() -> Status {
    if (caller_.sight) account_->count_work(bounds.area() * kWorkPerCell);
    return {};
  });
}

Screen Pass::screen(const std::string& epoch) const {
  if (!caller_.sight) return {};
  return [account = account_, own = caller_.sight->entity, epoch](const World& world,
                                                                  const Input& input) -> Status {
    if (const auto* malformed = std::get_if<Malformed>(&input)) {
      return invalid("{}", malformed->message);
    }
    const auto* move = std::get_if<MovePlayer>(&input);
    if (move != nullptr && move->id == own) return account->pace(epoch, world, *move);
    return failure(Code::permission_denied, "this token allows only `move_player` of entity {}",
                   number(own));
  };
}

void Gate::replace_keyring(Keyring keyring) {
  const std::scoped_lock lock(keyring_mutex_);
  keyring_ = std::make_shared<Keyring>(std::move(keyring));
}

Result<Caller> Gate::authenticate(std::string_view header) const {
  if (options_.keyring.empty()) return Caller{.role = Role::admin, .worlds = {"*"}};
  std::unique_lock lock(keyring_mutex_);
  const std::shared_ptr<const Keyring> current = keyring_;
  lock.unlock();
  const Keyring& keyring = *current;
  constexpr std::string_view kScheme = "bearer ";
  if (lower_case(header.substr(0, kScheme.size())) != kScheme) {
    return failure(Code::unauthenticated,
                   "this server needs a key or a token, as the header `authorization: Bearer ...`");
  }
  const std::string_view credential = trim(header.substr(kScheme.size()));
  if (const Caller* holder = keyring.find(credential)) return *holder;
  if (credential.find('.') == std::string_view::npos) {
    return failure(Code::unauthenticated, "this server does not know the key");
  }
  return verify_token(credential, keyring.secrets(), WallTime::clock::now(),
                      options_.limits.max_token_lifetime);
}

Result<Pass> Gate::enter(const Right& right, bool is_stream, Caller caller) {
  std::shared_ptr<Account> account = PROWL_TRY(accounts_.of(caller, WallTime::clock::now()));
  PROWL_TRY(account->count_request(SteadyTime::clock::now()));
  Pass pass(options_, std::move(caller), std::move(account));
  PROWL_TRY(pass.check_right(right));
  PROWL_TRY(pass.account_->open(is_stream));
  if (is_stream && options_.on_stream) options_.on_stream(right.short_name(), 1);
  return pass;
}

void Gate::leave(const Pass* pass, const CallReport& report) const {
  if (pass != nullptr) {
    pass->account_->close(report.is_stream);
    // Another node will repeat the call, which is not the caller's doing.
    if (report.code == static_cast<int>(Code::aborted))
      pass->account_->refund_requests(report.is_stream ? 2 : 1);
    if (report.is_stream && options_.on_stream) options_.on_stream(report.method, -1);
  }
  if (options_.on_call) options_.on_call(report);
}

}  // namespace prowl
