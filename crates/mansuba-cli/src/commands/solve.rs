//! `mansuba solve`: composed problems in Popeye's language, or FENs with a stipulation.

use crate::failure::bad_input;
use crate::flags::Flags;
use crate::input::Input;
use crate::layout::plural;
use crate::watch::Watch;
use crate::{Failure, Outcome, Output, json, terminal};
use mansuba::problem::{self, Problem, Report, SolveOptions, Verdict};
use mansuba::{Board, Result, RuleOptions, text};
use serde::Serialize;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MAX_FILE_BYTES: usize = 16 << 20;

/// Find every solution of chess problems written in Popeye's language
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  mansuba solve problems.inp
  mansuba solve --stipulation '#2' \"k7/7p/2K5/1R6/8/8/8/8 w\"
  mansuba solve --stipulation '#3' --json mates.epd")]
pub struct Args {
    /// The problems; with --stipulation, a FEN or a file of them; - is standard input
    #[arg(value_name = "FILE")]
    words: Vec<PathBuf>,
    /// Read FEN or EPD lines, and solve each for this, such as '#3', 'h#2.5' or ser-h=9
    #[arg(long, value_name = "PLAY")]
    stipulation: Option<String>,
    /// Stop each problem after this many seconds, and print what was found
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    max_time: Option<u32>,
}

#[derive(Serialize)]
struct Solved {
    solutions: Vec<Vec<Vec<String>>>,
    verdict: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
}

pub fn run(args: Args, flags: &Flags, out: &mut Output) -> Outcome {
    // Tables only save time, so solving goes on where there is no folder for them.
    let tablebase = flags.tablebase().ok();
    let mut options = SolveOptions::default();
    options.tablebase = tablebase.as_ref();
    options.threads = Some(flags.threads());
    options.memory = flags.memory;
    options.time = args
        .max_time
        .map(|seconds| Duration::from_secs(seconds.into()));
    let mut session = Session {
        options,
        json: flags.json,
        out,
        faults: 0,
        is_partial: false,
    };
    let rules = flags.rule_options()?;
    match &args.stipulation {
        Some(stipulation) => solve_fens(&args.words, stipulation, &rules, &mut session)?,
        None => solve_file(&args.words, &rules, &mut session)?,
    }
    match session.faults {
        0 if session.is_partial => Err(Failure::Partial),
        0 => Ok(()),
        faults => {
            Err(bad_input(format!("{} could not be solved", plural(faults, "problem"))).into())
        }
    }
}

fn open(words: &[PathBuf]) -> Result<Input> {
    match words {
        [] | [_] => Input::open(words.first().map(Path::new)),
        _ => Err(bad_input(
            "solve takes one file, or one FEN with --stipulation",
        )),
    }
}

fn solve_file(words: &[PathBuf], rules: &RuleOptions, session: &mut Session<'_>) -> Outcome {
    if *rules != RuleOptions::default() {
        let advice = "a problem states its own rules: write Board and Define in it, not flags";
        return Err(bad_input(advice).into());
    }
    if as_fen(words).is_some() {
        return Err(bad_input("a FEN needs --stipulation, such as --stipulation '#2'").into());
    }
    let input = open(words)?;
    let name = input.name.clone();
    for problem in problem::read(&input.read_text(MAX_FILE_BYTES)?) {
        session.solve(problem, &name)?;
    }
    Ok(())
}

fn solve_fens(
    words: &[PathBuf],
    stipulation: &str,
    rules: &RuleOptions,
    session: &mut Session<'_>,
) -> Outcome {
    let mut allowed = RuleOptions::default();
    (allowed.board, allowed.pieces) = (rules.board, rules.pieces.clone());
    if *rules != allowed {
        let advice =
            "problems have Popeye's rules: of the rule flags, solve takes --piece and --board";
        return Err(bad_input(advice).into());
    }
    let read = |fen: &str| match (rules.board, Board::of_fen(fen)) {
        (Some(wanted), Ok(board)) if board != wanted => Err(bad_input(format!(
            "the FEN's board is {board}, not {wanted}: drop --board"
        ))),
        _ => Problem::from_fen_with_pieces(fen, stipulation, &rules.pieces),
    };
    // A faulty flag is told once, not for every line.
    Problem::from_fen_with_pieces("k7/8/8/8/8/8/8/K7", stipulation, &rules.pieces)?;
    if let Some(fen) = as_fen(words) {
        return session.solve(Ok(read(&fen)?), "FEN");
    }
    let Input { name, source } = open(words)?;
    let (mut lines, mut is_empty) = (text::Lines::new(source), true);
    while let Some((number, line)) = lines.next_line().map_err(|error| error.at(&name))? {
        if !line.trim().is_empty() {
            is_empty = false;
            session.solve(read(&line), &format!("{name}: line {number}"))?;
        }
    }
    if is_empty {
        terminal::warn(format_args!("{name} holds no FEN"));
    }
    Ok(())
}

/// The arguments as one FEN, if they start like one and name no file.
fn as_fen(words: &[PathBuf]) -> Option<String> {
    let fields: Vec<&str> = words
        .iter()
        .map(|word| word.to_str())
        .collect::<Option<_>>()?;
    let placement = fields.first()?.split_whitespace().next()?;
    let is_rank =
        |rank: &str| !rank.is_empty() && rank.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_fen = placement.split('/').count() >= 3 && placement.split('/').all(is_rank);
    (is_fen && !words[0].exists()).then(|| fields.join(" "))
}

/// Solves problem after problem, and remembers what went wrong.
struct Session<'a> {
    options: SolveOptions<'a>,
    json: bool,
    out: &'a mut Output,
    faults: u64,
    is_partial: bool,
}

impl Session<'_> {
    fn solve(&mut self, problem: Result<Problem>, place: &str) -> Outcome {
        let problem = match problem {
            Ok(problem) => problem,
            Err(error) => return Ok(self.report_fault(&error.at(place).to_string())?),
        };
        for warning in problem.warnings() {
            terminal::warn(format_args!("{place}: {warning}"));
        }
        let watch = Watch::start();
        let mut written = Ok(());
        let report = problem.solve_aloud(&self.options, watch.monitor(), |text| {
            if !self.json && written.is_ok() && !text.is_empty() {
                written = watch.aside(|| {
                    self.out
                        .write_all(text.as_bytes())
                        .and_then(|()| self.out.flush())
                });
                if written.is_err() {
                    watch.monitor().cancel();
                }
            }
        })?;
        let is_interrupted = watch.monitor().is_cancelled();
        drop(watch);
        written?;
        self.conclude(&report, place)?;
        if is_interrupted {
            Err(Failure::Partial)
        } else {
            Ok(())
        }
    }

    fn conclude(&mut self, report: &Report, place: &str) -> io::Result<()> {
        let (verdict, partial) = (report.verdict(), report.is_partial());
        self.is_partial |= partial;
        if report
            .twins()
            .iter()
            .all(|twin| twin.verdict() == Verdict::Illegal)
        {
            self.faults += 1;
            terminal::error(format_args!(
                "{place}: {verdict}; check the men, and who is to move"
            ));
        }
        if self.json {
            let solutions = report.solutions();
            json::write_line(
                self.out,
                &Solved {
                    solutions,
                    verdict,
                    partial,
                },
            )?;
        }
        self.out.flush()
    }

    /// In JSON a faulty problem keeps its line, so that lines and problems still pair up.
    fn report_fault(&mut self, message: &str) -> io::Result<()> {
        self.faults += 1;
        terminal::error(message);
        if self.json {
            json::write_line(self.out, &serde_json::json!({ "error": message }))?;
        }
        self.out.flush()
    }
}
