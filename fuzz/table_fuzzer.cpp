#include <cstdint>

#include "sheets/import.hpp"
#include "support/errors.hpp"

// Any bytes, as text or as a workbook and in each role, give a machine or are refused with a message.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace reelmath;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  for (sheets::ImportOptions options :
       std::initializer_list<sheets::ImportOptions>{{.workbook = "fuzz"},
                                                    {.reels = {"fuzz"}},
                                                    {.reels = {"strips"}, .pays = "fuzz"},
                                                    {.reels = {"strips"}, .paylines = "fuzz"},
                                                    {.reels = {"strips"}, .symbols = "fuzz"}}) {
    options.load = [&](const std::string& name) {
      return read_sheets(name == "fuzz" ? bytes : "R1,R2,R3\nA,K,7\nK,A,A\n", name);
    };
    try {
      import_machine(options);
    } catch (const InputError&) {
      continue;
    }
  }
  return 0;
}
