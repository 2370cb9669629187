#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

#include "base/errors.h"

namespace schedscope {

// An ordered map whose copies share each page of entries until one of them writes to it, so a
// checkpoint of a large world costs little more than what has changed since the one before.
// Adding or erasing a key ends all iterators, and references to all values.
template <class Key, class Value, class Less = std::less<>>
class PagedMap {
 public:
  using value_type = std::pair<Key, Value>;

  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = PagedMap::value_type;
    using difference_type = std::ptrdiff_t;
    using pointer = const value_type*;
    using reference = const value_type&;

    Iterator() = default;
    reference operator*() const { return (*map_->slots_[slot_].page)[entry_]; }
    pointer operator->() const { return &**this; }
    bool operator==(const Iterator& other) const {
      return slot_ == other.slot_ && entry_ == other.entry_;
    }
    Iterator& operator++() {
      require(shape_ == map_->shape_, "no key comes or goes while a map is walked");
      if (++entry_ == map_->slots_[slot_].page->size()) *this = {map_, slot_ + 1, 0};
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }

   private:
    friend PagedMap;
    Iterator(const PagedMap* map, std::size_t slot, std::size_t entry)
        : map_(map), slot_(slot), entry_(entry), shape_(map->shape_) {}

    const PagedMap* map_ = nullptr;
    std::size_t slot_ = 0;
    std::size_t entry_ = 0;
    std::uint32_t shape_ = 0;
  };

  Iterator begin() const { return {this, 0, 0}; }
  Iterator end() const { return {this, slots_.size(), 0}; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  Iterator lower_bound(const Key& key) const {
    if (!is_place_of(key)) search(key);
    return {this, last_slot_, last_entry_};
  }
  Iterator find(const Key& key) const {
    const Iterator at = lower_bound(key);
    return at == end() || Less()(key, at->first) ? end() : at;
  }
  const Value& at(const Key& key) const {
    const Iterator found = find(key);
    require(found != end(), "a map holds the key that is looked up");
    return found->second;
  }

  // Adds the key if it is missing.
  Value& operator[](const Key& key) { return entry_to_change(key).second; }
  // Replaces the key too, so a key may be a view into its value.
  void put(const Key& key, Value value) {
    entry_to_change(key) = {key, std::move(value)};
    slots_[last_slot_].greatest = slots_[last_slot_].page->back().first;
  }
  void erase(const Key& key) {
    if (find(key) == end()) return;
    Page& page = page_to_change(last_slot_);
    page.erase(page.begin() + static_cast<std::ptrdiff_t>(last_entry_));
    if (page.empty()) {
      slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(last_slot_));
    } else {
      slots_[last_slot_].greatest = page.back().first;
    }
    --size_;
    ++shape_;
  }

  // How many entries are on pages that `other` does not share.
  std::size_t size_apart_from(const PagedMap& other) const {
    std::size_t apart = 0;
    for (const Slot& slot : slots_) {
      const std::size_t twin = other.slot_for(slot.greatest);
      const bool is_shared = twin < other.slots_.size() && other.slots_[twin].page == slot.page;
      apart += is_shared ? 0 : slot.page->size();
    }
    return apart;
  }

 private:
  static constexpr std::size_t kPageSize = 64;
  using Page = std::vector<value_type>;  // Never empty.
  struct Slot {
    Key greatest;
    std::shared_ptr<Page> page;
  };

  std::size_t slot_for(const Key& key) const {
    // Keys often come in order.
    if (slots_.empty() || Less()(slots_.back().greatest, key)) return slots_.size();
    return std::ranges::lower_bound(slots_, key, Less(), &Slot::greatest) - slots_.begin();
  }

  void search(const Key& key) const {
    last_slot_ = slot_for(key);
    last_entry_ = 0;
    if (last_slot_ == slots_.size()) return;
    const Page& page = *slots_[last_slot_].page;
    last_entry_ = std::ranges::lower_bound(page, key, Less(), &value_type::first) - page.begin();
  }

  // Whether the last search ended where one for `key` would.
  bool is_place_of(const Key& key) const {
    if (last_slot_ >= slots_.size() || last_entry_ >= slots_[last_slot_].page->size()) return false;
    const Page& page = *slots_[last_slot_].page;
    if (Less()(page[last_entry_].first, key)) return false;
    return last_entry_ > 0 ? Less()(page[last_entry_ - 1].first, key)
                           : last_slot_ == 0 || Less()(slots_[last_slot_ - 1].greatest, key);
  }

  Page& page_to_change(std::size_t slot) {
    std::shared_ptr<Page>& page = slots_[slot].page;
    if (page.use_count() > 1) page = std::make_shared<Page>(*page);
    return *page;
  }

  value_type& entry_to_change(const Key& key) {
    if (find(key) != end()) return page_to_change(last_slot_)[last_entry_];
    make_room(key);
    Page& page = page_to_change(last_slot_);
    page.emplace(page.begin() + static_cast<std::ptrdiff_t>(last_entry_), key, Value());
    slots_[last_slot_].greatest = page.back().first;
    ++size_;
    ++shape_;
    return page[last_entry_];
  }

  // Moves the last search's place to a page that has room.
  void make_room(const Key& key) {
    if (last_slot_ == slots_.size()) {
      if (slots_.empty() || slots_.back().page->size() == kPageSize) {
        slots_.push_back({key, std::make_shared<Page>()});
      }
      last_slot_ = slots_.size() - 1;
      last_entry_ = slots_.back().page->size();
    } else if (slots_[last_slot_].page->size() == kPageSize) {
      Page& page = page_to_change(last_slot_);
      const auto half = page.begin() + kPageSize / 2;
      auto lower =
          std::make_shared<Page>(std::move_iterator(page.begin()), std::move_iterator(half));
      page.erase(page.begin(), half);
      const Key greatest = lower->back().first;
      slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(last_slot_),
                    {greatest, std::move(lower)});
      search(key);
    }
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
  std::uint32_t shape_ = 0;  // Counts keys that came or went.
  // Where the last search ended. A key is usually read and then written, or read again.
  mutable std::size_t last_slot_ = 0;
  mutable std::size_t last_entry_ = 0;
};

}  // namespace schedscope
