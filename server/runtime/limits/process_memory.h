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

}  // namespace prowl
