# shellcheck shell=bash
# Asks Bazel how it compiles each file. Sourced from the top of the checkout.
source third_party/toolchain.sh
install_missing jq:jq

# bazel_quietly COMMAND ARGUMENT...
bazel_quietly() {
  ./bazelw "$1" --ui_event_filters=-info --noshow_progress "${@:2}"
}

# compile_commands BAZEL_OPTION...: prints a compilation database for Bazel's execution root.
# The flag that it leaves out serves dependency files, and tools reject it as unused.
compile_commands() {
  local directory
  directory=$(bazel_quietly info execution_root)
  bazel_quietly aquery --output=jsonproto --noinclude_artifacts "$@" 'mnemonic("CppCompile", //...)' |
    jq --arg directory "$directory" '
      [.actions[].arguments - ["-fmodule-file-deps"] |
        {directory: $directory, file: .[index("-c") + 1], arguments: .}] | unique_by(.file)'
}
