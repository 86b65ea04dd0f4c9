//! `mansuba judge`: two contest formats, as readers and writers over the library.

mod camel_wazir;
mod king_hunt;

use crate::failure::bad_input;
use crate::flags::Flags;
use crate::input::Input;
use crate::{Outcome, Output, terminal};
use mansuba::{Result, RuleOptions};
use std::path::PathBuf;

/// Answer the cases of a contest task, in its own format
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  mansuba judge camel-wazir samples/camel-wazir.in
  mansuba judge king-hunt < samples/king-hunt.in")]
pub struct Args {
    #[arg(ignore_case = true)]
    task: Task,
    /// The cases [default: standard input]
    file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Task {
    /// Moves to mate with king, camel and wazir against king, for lines like `d2 f8 a1 h1 b`
    CamelWazir,
    /// Up to three moves of rooks, knights and pawns that take a standing king
    KingHunt,
}

pub fn run(args: Args, flags: &Flags, out: &mut Output) -> Outcome {
    if flags.json || flags.rule_options()? != RuleOptions::default() {
        terminal::warn(
            "a contest fixes its rules and its output: rule flags and --json are ignored",
        );
    }
    let Input { name, source } = Input::open(args.file.as_deref())?;
    match args.task {
        Task::CamelWazir => camel_wazir::run(&name, source, flags, out),
        Task::KingHunt => king_hunt::run(&name, source, flags, out),
    }
}

/// The number on a line that holds nothing else, or `None` for any other line.
fn parse_count(line: &str, limit: u64) -> Option<Result<u64>> {
    let line = line.trim();
    let digits = line.strip_prefix(['+', '-']).unwrap_or(line);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| {
        let count = line.parse().ok().filter(|&count| count <= limit);
        count.ok_or_else(|| {
            bad_input(format!(
                "the count {line:.30} is out of range: it must be 0 to {limit}"
            ))
        })
    })
}

/// No case is no error, but is more often a failed export than meant.
fn warn_of_empty(input: &str) {
    terminal::warn(format_args!("{input} holds no case"));
}

fn place(input: &str, line: u64) -> String {
    format!("{input}: line {line}")
}
