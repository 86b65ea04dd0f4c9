//! What holds for every command, and the commands that need no table.

use crate::support::Sandbox;
use serde_json::json;
use std::io::Write;

#[test]
fn every_command_has_an_example_and_a_manual_page() {
    let sandbox = Sandbox::new();
    let help = sandbox.run(&["--help"]).ok();
    let listing = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let listing = listing.take_while(|line| !line.is_empty());
    let names = listing.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.contains(&"judge"), "{help}");
    let completions = sandbox.run(&["completions", "bash"]).ok();
    for name in names {
        let help = sandbox.run(&[name, "--help"]).ok();
        let (_, examples) = help.split_once("\nExample").expect(name);
        assert!(examples.contains(&format!("mansuba {name}")), "{help}");
        assert!(
            sandbox
                .run(&["man", name])
                .ok()
                .contains(&format!(".TH mansuba-{name} 1"))
        );
        assert!(completions.contains(name));
    }
}

#[test]
fn bad_flags_are_refused() {
    let sandbox = Sandbox::new();
    let long_betza = format!("X={}", "W".repeat(100_000));
    for (flag, value, word) in [
        ("--board", "2x8", "3 to 26"),
        ("--threads", "0", "--threads"),
        ("--memory", "lots", "12GiB"),
        ("--stalemate", "maybe", "draw, loss or win"),
        ("--piece", "C=cammel", "camel"),
        ("--piece", &long_betza, "--piece X"),
        ("--variants-file", "absent.ini", "absent.ini"),
    ] {
        sandbox
            .run(&["pieces", "rook", flag, value])
            .refused(&[word]);
    }
    sandbox
        .run(&["--piece", "N=camel", "pieces", "N", "--piece", "W=W"])
        .refused(&["before and after"]);
    std::fs::write(
        sandbox.path().join("mine.ini"),
        "[mine:chess]\nmaxFile = many\n",
    )
    .unwrap();
    sandbox
        .run(&[
            "pieces",
            "rook",
            "--variants-file",
            "mine.ini",
            "--variant",
            "mine",
        ])
        .refused(&["mine.ini: ", "line 2"]);
    sandbox.run(&[]).refused(&["Usage"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["moves"]).spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"k7/8/8/8/8/8/8/K7 w\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = sandbox.command(&["pieces"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"));
}

#[test]
fn moves_follow_each_fen_and_its_board() {
    let sandbox = Sandbox::new();
    let fens = "k7/8/8/8/8/8/8/K7 w\n\nk2/2P/K2 w\nk2/2Q/K2 b\nnonsense\n";
    let listed = sandbox
        .feed(&["moves", "--promote", "R"], fens)
        .refused(&["line 5"]);
    assert_eq!(listed, "a1b1 a1a2 a1b2\na1b1 c2c3r\n\n");
    let listing = sandbox.run(&["moves", "k2/3/K1R", "w", "--json"]).json();
    assert_eq!(
        listing[0]["moves"][3],
        json!({"uci": "c1c3", "san": "Rc3#"})
    );
}

#[test]
fn pieces_are_listed_and_drawn() {
    let sandbox = Sandbox::new();
    let catalogue = sandbox.run(&["pieces", "--json"]).json();
    assert!(
        catalogue
            .iter()
            .any(|entry| entry["name"] == "camel" && entry["definition"] == "C")
    );
    let drawing = sandbox.run(&["pieces", "mWcF", "--board", "3x3"]).ok();
    assert!(
        drawing.contains(" 3  x  o  x\n 2  o  @  o\n 1  x  o  x\n    a  b  c\n"),
        "{drawing}"
    );
    let hopper = sandbox.run(&[
        "pieces",
        "grasshopper",
        "--from",
        "A1",
        "--hurdles",
        "c3",
        "--json",
    ]);
    assert_eq!(hopper.json()[0]["moves"], json!(["d4"]));
    assert!(
        sandbox
            .run(&["pieces", "grasshopper"])
            .ok()
            .contains("# enemy man")
    );
}
