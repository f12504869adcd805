#include <cstdlib>
#include <new>

#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

#if !defined(__SANITIZE_ADDRESS__)  // The sanitizer has an allocator of its own.

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace shadowbox {
namespace {

TEST(Ticker, AllocatesNothingOnceItsBuffersHaveGrown) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const World world(seed < 60 ? random.scene(all_models[seed % 3])
                                : random.rich_scene(all_models[seed % 3]));
    const std::vector<Keys> script = random.rich_keys(100);
    Ticker ticker;
    std::array states{world.start(), world.start()};
    for (const Keys keys : script) ticker.tick(world, states[0], keys);
    const std::size_t before = allocations;
    for (const Keys keys : script) ticker.tick(world, states[1], keys);
    ASSERT_GT(before, 0);
    ASSERT_EQ(allocations, before) << "seed " << seed;
  }
}

}  // namespace
}  // namespace shadowbox

#endif
