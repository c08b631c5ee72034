// What Linux says about this process's memory.
#pragma once

#include <cstddef>
#include <filesystem>

namespace prowl {

std::size_t resident_bytes();

/// The least of the machine's memory and the limits of the process's cgroups, of either version.
/// `root` is where `proc` and `sys` are.
std::size_t usable_bytes(const std::filesystem::path& root = "/");

/// Hands what has been freed back to the system, so that it is no longer resident.
void return_free_memory();

/// Gives threads that start from now on a stack of 2 MiB, in place of the usual 8. A cap such as
/// `ulimit -d` counts every stack in full, though little of it is ever resident.
void use_small_thread_stacks();

}  // namespace prowl
