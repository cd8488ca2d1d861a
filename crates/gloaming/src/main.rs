//! The `gloaming` command.

fn main() -> std::process::ExitCode {
    gloaming::cli::main()
}
