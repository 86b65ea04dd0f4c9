//! The `mansuba` program.

fn main() -> std::process::ExitCode {
    mansuba_cli::run(std::env::args_os()).into()
}
