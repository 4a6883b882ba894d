# A maintainer fills in the three empty fields; see docs/oss-fuzz.md.
homepage: ""
main_repo: ""
primary_contact: ""
language: c++
base_os_version: ubuntu-24-04
# The targets depend on libFuzzer's custom mutator.
fuzzing_engines:
  - libfuzzer
# Not memory: Z3 is not instrumented.
sanitizers:
  - address
architectures:
  - x86_64
