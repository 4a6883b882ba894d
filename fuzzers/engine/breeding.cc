#include "fuzzers/engine/breeding.h"

#include "generators/mutation/mutator.h"
#include "harness/check/checker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace nestfuzz::engine {
namespace {

std::optional<Specimen> mutateCopy(mlir::ModuleOp parent, mlir::ModuleOp donor,
                                   const generators::Policy &policy, generators::Rng &rng,
                                   int64_t count) {
  Specimen mutant{.module = parent.clone()};
  for (int64_t done = 0; done < count; ++done) {
    auto mutation = donor && done == 0 ? generators::splice(*mutant.module, donor, policy, rng)
                                       : generators::mutate(*mutant.module, policy, rng);
    if (!mutation)
      return std::nullopt;
    mutant.features |= mutation->features;
  }
  if ((findDisobeyed(*mutant.module, policy) & ~findDisobeyed(parent, policy)).any())
    return std::nullopt;
  return mutant;
}

} // namespace

std::optional<Specimen> drawMutant(mlir::ModuleOp parent, mlir::ModuleOp donor,
                                   const generators::Policy &policy, generators::Rng &rng) {
  for (int64_t count : {rng.between(1, 3), int64_t{1}, int64_t{1}})
    if (auto mutant = mutateCopy(parent, std::exchange(donor, nullptr), policy, rng, count))
      return mutant;
  return std::nullopt;
}

Specimen breed(mlir::MLIRContext &context, mlir::ModuleOp parent, mlir::ModuleOp donor,
               const generators::Policy &policy, generators::Rng &rng) {
  if (auto mutant = parent ? drawMutant(parent, donor, policy, rng) : std::nullopt)
    return std::move(*mutant);
  generators::Generated fresh = generators::generate(context, policy, rng);
  return {.module = std::move(fresh.module), .features = fresh.features};
}

CaseHeader headerFor(const targets::Target &target, std::string pipeline) {
  if (target.subject != Subject::Pipeline)
    return {.subject = target.subject};
  return {.pipeline = std::move(pipeline)};
}

std::string pipelineFor(const targets::Target &target, const Case &input) {
  if (target.ownsPipeline(input.header.pipeline))
    return input.header.pipeline;
  generators::Rng rng(llvm::xxh3_64bits(input.text));
  return target.drawPipeline(rng);
}

std::string printCase(const Specimen &specimen) {
  return printHeader(specimen.header) + printProgram(*specimen.module);
}

} // namespace nestfuzz::engine
