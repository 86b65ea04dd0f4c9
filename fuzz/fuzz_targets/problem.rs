//! Any bytes are problems or errors that name a line, and every problem that is read can be solved.
#![no_main]

use mansuba::Monitor;
use mansuba::problem::{SolveOptions, read};
use std::time::Duration;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = mansuba::text::decode(bytes) else {
        return;
    };
    let mut options = SolveOptions::default();
    (options.threads, options.memory) = (Some(1), Some(32 << 20));
    options.time = Some(Duration::from_millis(5));
    for problem in read(&text) {
        match problem {
            Ok(problem) => drop(problem.solve(&options, &Monitor::default()).unwrap()),
            Err(error) => assert!(error.to_string().starts_with("line ")),
        }
    }
});
