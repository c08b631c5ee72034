// What Linux says about this process's memory.
#pragma once

#include <cstddef>
#include <filesystem>

namespace prowl {

std::size_t resident_bytes();

/// Whether so many more bytes leave a tenth of the cap that `ulimit -d` sets, if it sets one. Such
/// a cap counts all that is mapped, whether or not it is resident.
bool can_map(std::size_t bytes);

/// The least of the machine's memory and the limits of the process's cgroups, of either version.
/// `root` is where `proc` and `sys` are.
std::size_t usable_bytes(const std::filesystem::path& root = "/");

/// Hands what has been freed back to the system, so that it is no longer resident.
void return_free_memory();

/// Gives threads that start from now on a stack of 2 MiB, in place of the usual 8. A cap such as
/// `ulimit -d` counts every stack in full, though little of it is ever resident.
void use_small_thread_stacks();

/// Under such a cap, has all threads that start from now on share one heap. Otherwise what one
/// thread has freed stays mapped, and is of no use to the others.
void share_one_heap_if_capped();

}  // namespace prowl
