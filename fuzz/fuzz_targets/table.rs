//! However a table file is changed, a probe gives the right value or an error.
#![no_main]

use mansuba::{Material, Monitor, Position, RuleOptions, Tablebase, TablebaseOptions, Value};
use std::{fs, path::PathBuf, sync::LazyLock};
use tempfile::TempDir;

const FENS: [&str; 3] = ["k4/5/1K3/5/4R w", "k4/5/1K3/5/4R b", "5/1r3/3K1/5/k4 b"];

struct Sound {
    folder: TempDir,
    path: PathBuf,
    bytes: Vec<u8>,
    answers: Vec<(Position, Value)>,
}

fn open(folder: &TempDir) -> Tablebase {
    let mut options = TablebaseOptions::default();
    options.folder = Some(folder.path().into());
    options.threads = Some(1);
    Tablebase::open(options).unwrap()
}

static SOUND: LazyLock<Sound> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let rules = RuleOptions::default().build_for_fen(FENS[0]).unwrap();
    let tables = open(&folder);
    let material = Material::parse("KRvK", &rules).unwrap();
    tables.build(&[material], &Monitor::default()).unwrap();
    let answer = |fen| {
        let position = Position::from_fen(fen, &rules).unwrap();
        let value = tables.probe(&position).unwrap();
        (position, value)
    };
    let stored = tables.tables().unwrap().into_iter().flatten();
    let path = stored.max_by_key(|table| table.bytes).unwrap().path;
    let (bytes, answers) = (fs::read(&path).unwrap(), FENS.map(answer).into());
    Sound {
        folder,
        path,
        bytes,
        answers,
    }
});

libfuzzer_sys::fuzz_target!(|change: (Vec<(u16, u8)>, Option<u16>, &[u8])| {
    let (patches, cut, tail) = change;
    let mut bytes = SOUND.bytes.clone();
    for (place, byte) in patches {
        bytes[usize::from(place) % SOUND.bytes.len()] = byte;
    }
    bytes.truncate(cut.map_or(usize::MAX, |cut| usize::from(cut) % SOUND.bytes.len()));
    bytes.extend(tail);
    fs::write(&SOUND.path, bytes).unwrap();

    let tables = open(&SOUND.folder);
    for (position, right) in &SOUND.answers {
        assert!(
            tables
                .probe(position)
                .ok()
                .is_none_or(|value| value == *right)
        );
    }
    let _ = tables.tables();
});
