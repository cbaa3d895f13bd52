//! The `objemu` command.

fn main() -> std::process::ExitCode {
    objemu::cli::main()
}
