{ global: LLVMFuzzer*; local: *; };
