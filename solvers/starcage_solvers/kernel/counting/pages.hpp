// The memory of a count: pages of one size, which pass from table to table.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

using Word = uint64_t;

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address, 1);
#endif
}

// Linux is asked directly: it has huge pages, and malloc keeps what is freed.
class Slab {
    const size_t bytes;

public:
    Word* words;

#ifdef __linux__
    explicit Slab(size_t bytes) : bytes(bytes) {
        void* memory =
            mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) throw std::bad_alloc();
        madvise(memory, bytes, MADV_HUGEPAGE);
        words = static_cast<Word*>(memory);
    }
    ~Slab() { munmap(words, bytes); }
#else
    explicit Slab(size_t bytes) : bytes(bytes), words(new Word[bytes / sizeof(Word)]) {}
    ~Slab() { delete[] words; }
#endif
    Slab(const Slab&) = delete;
};

class Pool {
    std::vector<std::unique_ptr<Slab>> slabs;
    Word* returned = nullptr;  // Each such page starts with the address of the next.
    Word *fresh = nullptr, *fresh_end = nullptr;
    std::atomic<size_t> lent{0};
    std::mutex busy;

    struct Return {
        Pool* pool;
        void operator()(Word* page) const {
            std::lock_guard lock(pool->busy);
            *page = Word(uintptr_t(pool->returned));
            pool->returned = page;
            --pool->lent;
        }
    };

public:
    using Loan = std::unique_ptr<Word[], Return>;
    static constexpr size_t page_words = 1024, page_bytes = page_words * sizeof(Word);
    const size_t capacity;  // In pages.

    explicit Pool(uint64_t bytes) : capacity(size_t(std::max<uint64_t>(bytes / page_bytes, 4))) {}

    bool is_tight() const { return 2 * lent > capacity; }

    // Throws std::bad_alloc if no page is left.
    Loan take() {
        std::lock_guard lock(busy);
        if (lent == capacity) throw std::bad_alloc();
        Word* page = returned;
        if (page) returned = reinterpret_cast<Word*>(uintptr_t(*page));
        else page = fresh_page();
        ++lent;
        return Loan(page, {this});
    }

private:
    Word* fresh_page() {
        if (fresh == fresh_end) {
            const size_t pages = std::min(std::clamp<size_t>(lent, 16, 4096), capacity - lent);
            fresh = slabs.emplace_back(std::make_unique<Slab>(pages * page_bytes))->words;
            fresh_end = fresh + pages * page_words;
        }
        return (fresh += page_words) - page_words;
    }
};

struct Page {
    Pool::Loan words;
    size_t entries = 0;
};
