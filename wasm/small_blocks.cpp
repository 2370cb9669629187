// operator new and delete. Manifests and pods are made of small blocks, and for a module with one
// thread, a free list for each size is faster than malloc (docs/performance.md) and has no headers.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

constexpr std::size_t kStep = 8;
constexpr std::size_t kLargestSmall = 1024;
// All blocks of a page have one size. Pages are aligned, and so then is a block of aligned size.
constexpr std::size_t kPage = std::size_t{16} * 1024;
constexpr std::size_t kSlab = 64 * kPage;

struct FreeBlock {
  FreeBlock* next;
};

struct Heap {
  std::array<FreeBlock*, kLargestSmall / kStep + 1> free_by_steps;
  std::array<std::uint8_t, UINTPTR_MAX / kPage + 1> steps_by_page;  // 0 where malloc rules.
  char* next_page;
  char* slab_end;
};

Heap& heap() {
  static constinit Heap instance{};
  return instance;
}

void* or_throw(void* block) {
  if (!block) throw std::bad_alloc();
  return block;
}

std::uint8_t& steps_at(const void* address) {
  return heap().steps_by_page[reinterpret_cast<std::uintptr_t>(address) / kPage];
}

[[gnu::noinline]] void add_page(std::size_t steps) {
  Heap& all = heap();
  if (all.next_page == all.slab_end) {
    all.next_page = static_cast<char*>(or_throw(std::aligned_alloc(kPage, kSlab)));
    all.slab_end = all.next_page + kSlab;
  }
  char* const page = all.next_page;
  all.next_page += kPage;
  steps_at(page) = static_cast<std::uint8_t>(steps);
  for (std::size_t block = kPage / (steps * kStep); block-- > 0;) {
    all.free_by_steps[steps] =
        new (page + block * steps * kStep) FreeBlock{all.free_by_steps[steps]};
  }
}

void* take_small(std::size_t size) {
  const std::size_t steps = size == 0 ? 1 : (size + kStep - 1) / kStep;
  FreeBlock*& first = heap().free_by_steps[steps];
  if (!first) add_page(steps);
  FreeBlock* const block = first;
  first = block->next;
  return block;
}

void give_back(void* block) {
  if (const std::size_t steps = steps_at(block)) {
    heap().free_by_steps[steps] = new (block) FreeBlock{heap().free_by_steps[steps]};
  } else {
    std::free(block);
  }
}

}  // namespace

void* operator new(std::size_t size) {
  return size <= kLargestSmall ? take_small(size) : or_throw(std::malloc(size));
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  const std::size_t whole = (size + unit - 1) / unit * unit;
  return whole <= kLargestSmall ? take_small(whole) : or_throw(std::aligned_alloc(unit, whole));
}

void operator delete(void* block) noexcept { give_back(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { give_back(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { give_back(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  give_back(block);
}
