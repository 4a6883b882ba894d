// The damage test at any size, and on any files.
#include "tests/evidence/damage/survey.h"

#include "llvm/Support/CommandLine.h"

int main(int argc, char **argv) {
  namespace cl = llvm::cl;
  using namespace nestfuzz::evidence;
  cl::OptionCategory own("Options");
  cl::list<std::string> paths(cl::Positional, cl::cat(own), cl::desc("[FILE or FOLDER...]"));
  cl::opt<uint64_t> seed("seed", cl::cat(own), cl::desc("The first seed"));
  cl::opt<unsigned> generated("generate", cl::cat(own),
                              cl::desc("How many programs to generate, one for each seed"));
  cl::opt<unsigned> pairs("pairs", cl::cat(own), cl::init(SurveyOptions().pairsPerProgram),
                          cl::desc("Damaged versions of each program"));
  cl::opt<std::string> folder("out", cl::cat(own), cl::desc("The folder for misses"));
  cl::HideUnrelatedOptions(own);
  cl::ParseCommandLineOptions(argc, argv);

  Counts counts = survey({.firstSeed = seed,
                          .generated = generated,
                          .paths = paths,
                          .pairsPerProgram = pairs,
                          .folder = folder},
                         llvm::outs());
  print(counts, llvm::outs());
  return holds(counts) ? 0 : 1;
}
