#pragma once

#include <stdexcept>

// Python sees a ValueError.
inline void require(bool condition, const char* message) {
    if (!condition) throw std::invalid_argument(message);
}
