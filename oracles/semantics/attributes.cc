#include "oracles/semantics/attributes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace nestfuzz::semantics {
namespace {

using enum Treatment;

struct Entry {
  Treatment treatment;
  /// Separated by spaces. `math.*` is every op of the dialect, and `*` every op.
  llvm::StringRef ops, attributes;
};

constexpr llvm::StringRef kDataClauses = "acc.copyin acc.create acc.getdeviceptr acc.update_device "
                                         "acc.copyout acc.update_host acc.delete";

constexpr llvm::StringRef kGpuIndices =
    "gpu.thread_id gpu.block_id gpu.block_dim gpu.grid_dim gpu.global_id";

constexpr Entry kEntries[] = {
    // Says which operand is which.
    {Modelled, "*", "operandSegmentSizes"},

    {Modelled,
     "affine.apply affine.min affine.max affine.load affine.store affine.vector_load "
     "affine.vector_store affine.prefetch",
     "map"},
    {Modelled, "affine.dma_start affine.dma_wait", "src_map dst_map tag_map"},
    {Modelled, "affine.for", "lowerBoundMap upperBoundMap step"},
    {Modelled, "affine.parallel",
     "lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups steps reductions"},
    {Modelled, "affine.if", "condition"},
    {Modelled, "affine.delinearize_index", "static_basis"},
    {Modelled, "affine.linearize_index", "static_basis disjoint"},
    // A prefetch only warms a cache, and is defined at any address.
    {Harmless, "affine.prefetch memref.prefetch", "isWrite localityHint isDataCache"},

    {Modelled, "arith.* math.* vector.reduction", "fastmath"},
    {Modelled, "arith.addi arith.subi arith.muli arith.shli arith.trunci", "overflowFlags"},
    {Modelled, "arith.divsi arith.divui arith.shrsi arith.shrui", "isExact"},
    {Modelled, "arith.truncf", "roundingmode"},
    {Modelled, "arith.cmpi arith.cmpf", "predicate"},
    {Modelled, "index.cmp", "pred"},
    {Modelled, "arith.constant index.constant index.bool.constant llvm.mlir.constant ub.poison",
     "value"},

    {Modelled,
     "memref.alloc memref.alloca memref.realloc memref.global memref.assume_alignment memref.load "
     "memref.store vector.load vector.store vector.maskedload vector.maskedstore",
     "alignment"},
    // A hint for caches.
    {Harmless, "memref.load memref.store vector.load vector.store", "nontemporal"},
    {Modelled, "memref.subview memref.reinterpret_cast",
     "static_offsets static_sizes static_strides"},
    {Modelled, "memref.collapse_shape", "reassociation"},
    {Modelled, "memref.expand_shape", "reassociation static_output_shape"},
    {Modelled, "memref.transpose vector.transpose", "permutation"},
    {Modelled, "memref.get_global", "name"},
    {Modelled, "memref.global", "sym_name sym_visibility type initial_value constant"},

    {Modelled, "scf.for", "unsignedCmp"},
    {Modelled, "scf.forall", "staticLowerBound staticUpperBound staticStep"},
    // Says which processor runs an iteration; they are unordered in any case.
    {Harmless, "scf.forall", "mapping"},
    {Modelled, "scf.index_switch", "cases"},
    {Modelled, "cf.assert", "msg"},
    {Modelled, "func.func", "sym_name function_type"},
    {Modelled, "func.call", "callee"},
    {Compared, "func.func func.call", "arg_attrs res_attrs"},
    // Says who may call it, not what a call does.
    {Harmless, "func.func", "sym_visibility"},
    // Advice to the optimiser.
    {Harmless, "func.func func.call scf.execute_region", "no_inline"},
    {Harmless, "cf.cond_br", "branch_weights"},

    {Modelled, "vector.constant_mask", "mask_dim_sizes"},
    {Modelled, "vector.extract vector.insert", "static_position"},
    {Modelled, "vector.extract_strided_slice", "offsets sizes strides"},
    {Modelled, "vector.insert_strided_slice", "offsets strides"},
    {Modelled, "vector.shuffle", "mask"},
    {Modelled, "vector.reduction vector.outerproduct memref.atomic_rmw", "kind"},
    {Modelled, "vector.contract", "indexing_maps iterator_types kind"},
    {Modelled, "vector.multi_reduction", "kind reduction_dims"},
    {Refused, "vector.gather vector.scatter vector.expandload vector.compressstore", "alignment"},
    {Modelled, "vector.print", "punctuation stringLiteral"},
    {Modelled, "vector.transfer_read vector.transfer_write", "permutation_map in_bounds"},

    {Modelled, "tensor.extract_slice tensor.insert_slice tensor.parallel_insert_slice",
     "static_offsets static_sizes static_strides"},
    {Modelled, "tensor.collapse_shape tensor.expand_shape", "reassociation static_output_shape"},
    {Modelled, "tensor.concat linalg.index", "dim"},
    {Modelled, "tensor.pad", "static_low static_high"},
    {Modelled, "tensor.gather tensor.scatter", "gather_dims scatter_dims unique"},
    {Modelled, "linalg.pack linalg.unpack tensor.pack tensor.unpack",
     "inner_dims_pos outer_dims_perm static_inner_tiles"},
    {Modelled, "linalg.softmax", "dimension"},
    // Of a named op, these decide its maps and its body.
    {Modelled, "linalg.*",
     "indexing_maps iterator_types cast kind dilations strides dimensions permutation fun"},
    {Modelled, "bufferization.to_tensor bufferization.materialize_in_destination", "writable"},
    {Modelled, "bufferization.to_buffer bufferization.to_memref", "read_only"},
    // These advise passes, or name another implementation of the same.
    {Harmless, "tensor.pad", "nofold"},
    {Harmless, "linalg.generic", "doc library_call"},
    {Harmless, "bufferization.alloc_tensor", "memory_space"},
    {Harmless, "bufferization.to_tensor bufferization.materialize_in_destination", "restrict"},

    {Modelled, kGpuIndices, "dimension"},
    {Refused, kGpuIndices, "upper_bound"},
    // The names for the kernel, once it is outlined.
    {Harmless, "gpu.launch", "function module kernelFunc kernelModule"},
    // The host may access any gpu.alloc here.
    {Harmless, "gpu.alloc", "hostShared"},

    {Modelled, "acc.enter_data acc.exit_data acc.wait", "async wait"},
    {Modelled, "acc.update",
     "async asyncOnly asyncOperandsDeviceType waitOnly waitOperandsDeviceType "
     "waitOperandsSegments hasWaitDevnum"},
    {Refused, "acc.exit_data acc.update", "finalize ifPresent"},
    {Modelled, kDataClauses, "dataClause modifiers"},
    // These say where the clause came from.
    {Harmless, kDataClauses, "implicit name varType"},
    // These repeat the directive, which moves the data.
    {Harmless, kDataClauses, "structured asyncOnly asyncOperandsDeviceType"},
    {Refused, kDataClauses, "recipe"},
};

/// By attribute, then by op.
using Table = llvm::StringMap<llvm::StringMap<Treatment>>;

Table makeTable() {
  Table table;
  for (const Entry &entry : kEntries)
    for (llvm::StringRef attribute : llvm::split(entry.attributes, ' '))
      for (llvm::StringRef op : llvm::split(entry.ops, ' '))
        table[attribute][op.take_until([](char each) { return each == '*'; })] = entry.treatment;
  return table;
}

} // namespace

Treatment treatmentOf(llvm::StringRef op, llvm::StringRef attribute) {
  static const Table table = makeTable();
  auto ops = table.find(attribute);
  if (ops == table.end())
    return Unlisted;
  for (llvm::StringRef key : {op, op.take_front(op.find('.') + 1), llvm::StringRef()})
    if (Treatment treatment = ops->second.lookup(key); treatment != Unlisted)
      return treatment;
  return Unlisted;
}

} // namespace nestfuzz::semantics
