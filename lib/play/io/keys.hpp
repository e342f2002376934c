#pragma once

/// A key is its character, in lower case, or one of these.
namespace reelmath::play::key {

constexpr int kEnter = '\n';
constexpr int kEscape = 27;
constexpr int kUp = 1000;
constexpr int kDown = 1001;
constexpr int kPageUp = 1002;
constexpr int kPageDown = 1003;
/// These two come only from a dialog, so that a stray key cannot end a game.
constexpr int kRestart = 1004;
constexpr int kLeave = 1005;
/// A click on the nth item of a list is this plus n.
constexpr int kFirstItem = 2000;

}  // namespace reelmath::play::key
