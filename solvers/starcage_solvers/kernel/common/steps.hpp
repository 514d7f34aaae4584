// What a search says of itself when it is traced. See `Step` in engines/steps.py.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

using Places = std::vector<int>;  // Cells, by their numbers in reading order.
using Fact = std::tuple<Places, std::vector<int>, bool, int>;  // Cells, ranks, holds, least.
using Failure = std::tuple<const char*, Places, std::vector<Fact>>;
using Masks = std::vector<uint32_t>;  // Each cell's candidates.

// Takes the level, the origin, the decision, the candidates and the failure. It may throw.
using Trace = std::function<void(size_t, const char*, const std::optional<Fact>&, const Masks&,
                                 const std::optional<Failure>&)>;
