// operator new and delete. Manifests and pods are made of small blocks, and for a module with one
// thread, pages of equal blocks are faster than malloc (docs/performance.md) and have no headers.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

namespace {

constexpr std::size_t kStep = 8;
constexpr std::size_t kLargestSmall = 1024;
// All blocks of a page have one size. Pages are aligned, and so then is a block of aligned size.
constexpr std::size_t kPage = std::size_t{16} * 1024;
constexpr std::size_t kSlab = 64 * kPage;

struct FreeBlock {
  FreeBlock* next;
};

// Each page has its own free list, so that blocks which are taken in a row lie close together.
struct Page {
  FreeBlock* free;
  std::uint32_t steps : 8;  // 0 where malloc rules.
  std::uint32_t next_with_room : 24;
};

struct Size {
  FreeBlock* free;  // Taken over from one page.
  std::uint32_t first_with_room;
};

struct Heap {
  std::array<Size, kLargestSmall / kStep + 1> sizes;
  std::array<Page, UINTPTR_MAX / kPage + 1> pages;  // Page 0 holds no block, and ends the lists.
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

std::uint32_t page_of(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) / kPage;
}

[[gnu::noinline]] FreeBlock* blocks_of_new_page(std::size_t steps) {
  Heap& all = heap();
  if (all.next_page == all.slab_end) {
    all.next_page = static_cast<char*>(or_throw(std::aligned_alloc(kPage, kSlab)));
    all.slab_end = all.next_page + kSlab;
  }
  char* const page = std::exchange(all.next_page, all.next_page + kPage);
  all.pages[page_of(page)].steps = steps;
  FreeBlock* first = nullptr;
  for (std::size_t block = kPage / (steps * kStep); block-- > 0;)
    first = new (page + block * steps * kStep) FreeBlock{first};
  return first;
}

void* take_small(std::size_t bytes) {
  const std::size_t steps = bytes == 0 ? 1 : (bytes + kStep - 1) / kStep;
  Size& size = heap().sizes[steps];
  if (!size.free && size.first_with_room != 0) {
    Page& page = heap().pages[size.first_with_room];
    size = {std::exchange(page.free, nullptr), page.next_with_room};
  }
  FreeBlock* const block = size.free ? size.free : blocks_of_new_page(steps);
  size.free = block->next;
  return block;
}

void give_back(void* block) {
  Page& page = heap().pages[page_of(block)];
  if (page.steps == 0) return std::free(block);
  if (!page.free)
    page.next_with_room = std::exchange(heap().sizes[page.steps].first_with_room, page_of(block));
  page.free = new (block) FreeBlock{page.free};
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
