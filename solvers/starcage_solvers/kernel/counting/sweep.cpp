// Counting by merging equal states. Its plain twin is counting/plain.py.
#include <nanobind/nanobind.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <functional>
#include <thread>
#include <utility>

#include "counting/stage.hpp"
#include "common/search.hpp"

namespace nb = nanobind;

namespace {

// Entries that a thread gathers for a shard before it takes the lock.
constexpr size_t batch = 128;
constexpr size_t chunk = 256;  // Slots that a thread claims at a time.
constexpr size_t sample_size = 8192;

class Sweep {
    const uint64_t table_bytes;
    const size_t threads;
    std::unique_ptr<Table> source, target;
    std::unique_ptr<Stage> stage;
    double lightest = 0;             // States that weigh less are dropped.
    std::vector<size_t> chunk_ends;  // For each shard of the source.
    std::atomic<size_t> next_chunk{0};

public:
    std::atomic<uint64_t> expanded{0};
    std::atomic<bool> full{false};
    std::mutex busy;  // Without the GIL, two Python threads could be here at once.

    Sweep(uint64_t memory, size_t threads)
        : table_bytes(memory / 2), threads(std::clamp<size_t>(threads, 1, 64)) {
        const Word start[] = {0, 1};
        target = std::make_unique<Table>(Shape{1, 1}, 0, 1, 1024);
        target->shards[0].merge(target->shape, target->salt, start, 1);
    }

    uint64_t size() const { return target->size(); }
    std::vector<Word> total() const { return target->total(); }

    void begin(size_t moves, size_t words, const std::vector<Field>& fields, uint64_t width) {
        require(words >= target->shape.words, "states can't get shorter");
        auto next_stage = std::make_unique<Stage>(moves, words, fields);
        auto next_table = table_for(*next_stage, std::min(width, size()));
        chunk_ends.clear();
        next_chunk = expanded = 0;
        full = false;
        stage = std::move(next_stage);
        source = std::exchange(target, std::move(next_table));
        lightest = source->size() > width ? cut_off(width) : 0;
        size_t end = 0;
        for (const Shard& shard : source->shards)
            chunk_ends.push_back(end += (shard.capacity + chunk - 1) / chunk);
    }

    double advance(double seconds) {
        if (chunk_ends.empty() || chunk_ends.back() == 0) return 1;
        const Deadline deadline(seconds);
        std::vector<std::thread> team;
        try {
            while (team.size() + 1 < std::min(threads, target->shards.size()))
                team.emplace_back([&] { work(deadline); });
        } catch (const std::exception&) {  // No room for another thread: the others do its share.
        }
        work(deadline);
        for (std::thread& thread : team) thread.join();
        return std::min(1.0, double(next_chunk) / double(chunk_ends.back()));
    }

private:
    std::unique_ptr<Table> table_for(const Stage& next, uint64_t states) const {
        // No count can exceed the present total times the number of moves.
        std::vector<Word> sum = total();
        while (sum.size() > 1 && !sum.back()) sum.pop_back();
        const size_t limbs = sum.size() + (sum.back() >= UINT64_MAX / Stage::most_moves);
        // Enough shards that threads seldom meet, and that none takes long to grow.
        const uint64_t useful = std::min(states * next.moves >> 12, table_bytes >> 16);
        const uint64_t most = std::max<uint64_t>(4 * threads, states * next.moves >> 23);
        size_t shards = 1;
        while (2 * shards <= std::min<uint64_t>({useful, most, 1024})) shards *= 2;
        // While a shard grows it is there twice, and the other table leaves room for half of that.
        const uint64_t shard_bytes = 2 * table_bytes / (2 * shards + std::min(threads, shards));
        return std::make_unique<Table>(Shape{next.words, limbs}, hash(&target->salt, 1, 1), shards,
                                       shard_bytes);
    }

    // In proportion to the count, with ties broken by the hash.
    double weight(const Word* entry) const {
        const auto [words, limbs] = source->shape;
        double count = 0;
        for (size_t i = 0; i < limbs; ++i) count = count * 0x1p-64 + double(entry[words + i]);
        return count * (1 + double(hash(entry, words, ~source->salt) >> 32) * 0x1p-48);
    }

    // The weight that about `width` states reach. The order of the slots is as good as random.
    double cut_off(uint64_t width) const {
        const auto [words, limbs] = source->shape;
        std::vector<double> sample;
        for (const Shard& shard : source->shards)
            for (size_t place = 0; place < shard.capacity && sample.size() < sample_size; ++place) {
                const Word* entry = &shard.slots[place * (words + limbs)];
                if (!is_zero(entry + words, limbs)) sample.push_back(weight(entry));
            }
        const auto last =
            sample.begin() + (std::max<uint64_t>(width, 1) - 1) * sample.size() / source->size();
        std::nth_element(sample.begin(), last, sample.end(), std::greater<>());
        return *last;
    }

    void work(const Deadline& deadline) {
        const Shape shape = target->shape;
        try {
            if (shape.words == 1 && shape.limbs == 1) expand(FixedShape<1, 1>(), deadline);
            else if (shape.words == 1 && shape.limbs == 2) expand(FixedShape<1, 2>(), deadline);
            else if (shape.words == 2 && shape.limbs == 1) expand(FixedShape<2, 1>(), deadline);
            else if (shape.words == 2 && shape.limbs == 2) expand(FixedShape<2, 2>(), deadline);
            else expand(shape, deadline);
        } catch (const std::bad_alloc&) {
            full = true;
        }
    }

    template <class S>
    void expand(S shape, const Deadline& deadline) {
        const size_t stride = shape.words + shape.limbs, shards = target->shards.size();
        const Word salt = target->salt;
        std::vector<Word> state(shape.words), next(stride), batches(shards * batch * stride);
        std::vector<uint32_t> waiting(shards);
        const auto flush = [&](size_t shard) {
            const size_t count = std::exchange(waiting[shard], 0);
            if (count)
                target->shards[shard].merge(shape, salt, &batches[shard * batch * stride], count);
        };
        const auto gather = [&] {
            const size_t shard = hash(next.data(), shape.words, salt) & (shards - 1);
            Word* entry = &batches[(shard * batch + waiting[shard]) * stride];
            for (size_t i = 0; i < shape.words + shape.limbs; ++i) entry[i] = next[i];
            if (++waiting[shard] == batch) flush(shard);
        };
        const auto visit = [&](const Word* entry) {
            const auto [words, limbs] = source->shape;
            std::copy_n(entry, words, state.data());
            std::copy_n(entry + words, std::min(limbs, size_t(shape.limbs)), &next[shape.words]);
            stage->successors(shape, state.data(), next.data(), gather);
        };
        while (!full && visit_chunk(visit) && !deadline.passed()) {
        }
        for (size_t shard = 0; shard < shards; ++shard) flush(shard);
    }

    // Visits the entries in the next chunk of the source, if there is one.
    template <class Visit>
    bool visit_chunk(Visit visit) {
        const auto [words, limbs] = source->shape;
        const size_t number = next_chunk++;
        const size_t index =
            std::upper_bound(chunk_ends.begin(), chunk_ends.end(), number) - chunk_ends.begin();
        if (index == chunk_ends.size()) return false;
        const Shard& shard = source->shards[index];
        const size_t first = (number - (index ? chunk_ends[index - 1] : 0)) * chunk;
        uint64_t visited = 0;
        for (size_t place = first; place < std::min(first + chunk, shard.capacity); ++place) {
            const Word* entry = &shard.slots[place * (words + limbs)];
            if (is_zero(entry + words, limbs) || (lightest > 0 && weight(entry) < lightest))
                continue;
            visit(entry);
            ++visited;
        }
        expanded += visited;
        return true;
    }
};

template <class Result, class Method, class... Arguments>
Result alone(Sweep& sweep, Method method, Arguments&&... arguments) {
    nb::gil_scoped_release released;
    std::lock_guard lock(sweep.busy);
    return (sweep.*method)(arguments...);
}

}  // namespace

NB_MODULE(sweep, module) {
    nb::set_leak_warnings(false);  // A traceback may hold a sweep until the very end.
    nb::class_<Sweep>(module, "Sweep")
        .def(nb::init<uint64_t, size_t>())
        .def("begin",
             [](Sweep& self, const std::tuple<size_t, size_t, std::vector<Field>>& stage,
                uint64_t width) {
                 const auto& [moves, words, fields] = stage;
                 alone<void>(self, &Sweep::begin, moves, words, fields, width);
             })
        .def("advance",
             [](Sweep& self, double seconds) {
                 return alone<double>(self, &Sweep::advance, seconds);
             })
        .def_prop_ro("size", [](Sweep& self) { return alone<uint64_t>(self, &Sweep::size); })
        .def_prop_ro("total",
                     [](Sweep& self) {
                         const auto limbs = alone<std::vector<Word>>(self, &Sweep::total);
                         nb::object total = nb::int_(0);
                         for (size_t i = limbs.size(); i--;)
                             total = total << nb::int_(64) | nb::int_(limbs[i]);
                         return total;
                     })
        .def_prop_ro("expanded", [](const Sweep& self) { return self.expanded.load(); })
        .def_prop_ro("full", [](const Sweep& self) { return self.full.load(); });
}
