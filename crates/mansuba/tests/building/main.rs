//! However a table is built, its file has the same bytes, and files once written stay readable.

use mansuba::{
    Colour, ErrorKind, Goal, Man, Material, Metric, Monitor, Objective, Position, RuleOptions,
    Tablebase, TablebaseOptions,
};
use mansuba_tables::VectorPath;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use tempfile::{TempDir, tempdir};

fn material(men: &str, board: &str, pieces: &[&str]) -> Material {
    let mut options = RuleOptions::default();
    options.board = Some(board.parse().unwrap());
    options.pieces = pieces.iter().map(|&piece| piece.into()).collect();
    options.promote = Some("R".into());
    Material::parse(men, &options.build().unwrap()).unwrap()
}

fn open(folder: &Path, adjust: impl FnOnce(&mut TablebaseOptions)) -> Tablebase {
    let mut options = TablebaseOptions::default();
    options.folder = Some(folder.into());
    adjust(&mut options);
    Tablebase::open(options).unwrap()
}

fn built(material: &Material, adjust: impl FnOnce(&mut TablebaseOptions)) -> TempDir {
    let folder = tempdir().unwrap();
    let tablebase = open(folder.path(), adjust);
    let materials = std::slice::from_ref(material);
    tablebase.build(materials, &Monitor::default()).unwrap();
    folder
}

/// Fails on anything but a file, such as a work folder left behind.
fn files(folder: &TempDir) -> BTreeMap<OsString, Vec<u8>> {
    let entries = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name(), std::fs::read(entry.path()).unwrap()))
        .collect()
}

/// The least memory that lets the ending be built, which is too little to do without the disk.
fn scant_memory(material: &Material) -> u64 {
    let (folder, materials) = (tempdir().unwrap(), std::slice::from_ref(material));
    let plan = |memory| {
        open(folder.path(), |o| o.memory = memory)
            .plan(materials)
            .unwrap()
    };
    let memory = plan(None).iter().map(|table| table.least_memory).max();
    assert!(plan(memory).iter().any(|table| table.scratch_disk > 0));
    memory.unwrap()
}

#[test]
fn every_vector_path_and_thread_count_writes_the_same_files() {
    for ending in [
        material("KQvKR", "7x7", &[]),
        material("KXGvKN", "5x5", &["X=cannon", "G=grasshopper"]),
        material("KRvKP", "5x6", &["K=nNW"]),
        material("KPPvKP", "4x5", &[]),
        material("KRvKN", "9x8", &[]),
        material("KYvK", "12x12", &["Y=CZ"]),
    ] {
        let expected = files(&built(&ending, |options| options.threads = Some(1)));
        assert!(expected.len() > 1);
        for path in VectorPath::available() {
            let folder = built(&ending, |options| {
                options.set_vectors(path);
                options.threads = Some(if path == VectorPath::Scalar { 64 } else { 2 });
            });
            assert!(files(&folder) == expected, "{ending} on {path}");
        }
    }
}

#[test]
fn a_build_that_spills_writes_the_same_files() {
    for ending in [
        material("KQvKR", "8x8", &[]),
        material("KRNvKNN", "4x5", &[]),
        material("KPvKP", "6x6", &[]),
        material("KRPvKN", "6x6", &[]),
    ] {
        let expected = files(&built(&ending, |_| ()));
        let plan = open(tempdir().unwrap().path(), |_| ()).plan(std::slice::from_ref(&ending));
        let nearly_enough = plan.unwrap().last().unwrap().memory - 1;
        // The first spills the log and the pages, the second the planes too if they are large.
        let least = scant_memory(&ending);
        for memory in [nearly_enough.max(least), least] {
            let spilled = built(&ending, |options| options.memory = Some(memory));
            assert!(files(&spilled) == expected, "{ending} in {memory} bytes");
        }
    }
}

#[test]
fn tables_that_crowd_the_memory_are_kept_compressed() {
    let ending = material("KRPvKN", "5x6", &[]);
    let materials = std::slice::from_ref(&ending);
    let in_memory = |memory| {
        let mut options = TablebaseOptions::default();
        options.memory = Some(memory);
        Tablebase::open(options).unwrap()
    };
    let roomy = in_memory(1 << 30);
    let plan = roomy.plan(materials).unwrap();
    let tight = in_memory(plan.iter().map(|table| table.memory).max().unwrap() - 1);
    let monitor = Monitor::default();
    roomy.build(materials, &monitor).unwrap();
    tight.build(materials, &monitor).unwrap();
    for table in plan {
        let stats = |tables: &Tablebase| format!("{:?}", tables.stats(&table.material).unwrap());
        assert_eq!(stats(&tight), stats(&roomy));
        tight.verify(&table.material, Some(200), &monitor).unwrap();
    }
}

#[test]
fn less_than_the_least_memory_is_refused_before_any_work() {
    let (ending, folder) = (material("KQvKR", "8x8", &[]), tempdir().unwrap());
    let memory = scant_memory(&ending) - 1;
    let tablebase = open(folder.path(), |options| options.memory = Some(memory));
    let error = tablebase.build(&[ending], &Monitor::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(files(&folder).is_empty());
}

/// Builds with a checkpoint after every step, and cancels at the step numbered `stop`. Returns
/// the steps taken on the ending itself.
fn build_until(stop: usize, ending: &Material, folder: &TempDir) -> usize {
    let tablebase = open(folder.path(), |options| {
        options.memory = Some(scant_memory(ending));
        options.set_checkpoint_interval(Duration::ZERO);
    });
    let (steps, task) = (Arc::new(AtomicUsize::new(0)), format!("solving {ending}"));
    let switch = Arc::new(std::sync::OnceLock::<Monitor>::new());
    let (counter, own_switch) = (steps.clone(), switch.clone());
    let monitor = switch.get_or_init(|| {
        Monitor::new(move |progress| {
            if progress.task == task && counter.fetch_add(1, Ordering::Relaxed) == stop {
                own_switch.get().unwrap().cancel();
            }
        })
    });
    let outcome = tablebase.build(std::slice::from_ref(ending), monitor);
    assert_eq!(
        outcome.err().map(|error| error.kind()),
        monitor.is_cancelled().then_some(ErrorKind::Cancelled)
    );
    steps.load(Ordering::Relaxed)
}

#[test]
fn an_interrupted_build_goes_on_from_its_checkpoint() {
    for ending in [material("KQvKR", "6x6", &[]), material("KRvKP", "6x6", &[])] {
        let whole = tempdir().unwrap();
        let steps = build_until(usize::MAX, &ending, &whole);
        for stop in [steps / 2, steps - 2] {
            let folder = tempdir().unwrap();
            build_until(stop, &ending, &folder);
            let rest = build_until(usize::MAX, &ending, &folder);
            assert!(
                rest < steps,
                "{ending}: {rest} of {steps} steps after {stop}"
            );
            assert!(files(&folder) == files(&whole), "{ending} after {stop}");
        }
    }
}

#[test]
fn a_failed_write_keeps_the_checkpoints() {
    let (ending, whole, folder) = (
        material("KQvKR", "6x6", &[]),
        tempdir().unwrap(),
        tempdir().unwrap(),
    );
    let steps = build_until(usize::MAX, &ending, &whole);
    let name = files(&whole)
        .into_keys()
        .find(|name| name.to_string_lossy().starts_with("KQvKR"));
    let (obstacle, task) = (
        folder.path().join(name.unwrap()),
        format!("solving {ending}"),
    );
    let in_the_way = obstacle.clone();
    let monitor = Monitor::new(move |progress| {
        if progress.task == task {
            std::fs::create_dir_all(in_the_way.join("full")).unwrap();
        }
    });
    let tablebase = open(folder.path(), |options| {
        options.memory = Some(scant_memory(&ending))
    });
    let failure = tablebase
        .build(std::slice::from_ref(&ending), &monitor)
        .unwrap_err();
    assert_eq!(failure.kind(), ErrorKind::Io);
    std::fs::remove_dir_all(obstacle).unwrap();
    assert!(build_until(usize::MAX, &ending, &folder) < steps / 4);
    assert!(files(&folder) == files(&whole));
}

/// Release 0.1.0, whose names these are, let a stalemated bare king lose under any stalemate rule.
#[test]
fn only_tables_that_had_wrong_values_have_new_names() {
    let names = |stalemate: &str| {
        let mut options = RuleOptions::default();
        (options.variant, options.stalemate) = (Some("shatranj".into()), stalemate.parse().ok());
        let ending = Material::parse("KRvK", &options.build().unwrap()).unwrap();
        let names = files(&built(&ending, |_| ())).into_keys();
        names
            .map(|name| name.into_string().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        names("loss"),
        [
            "KRvK-8x8-a92e4c3ee1dd3b2d.mtb",
            "KvK-8x8-4608c584f3ed3b33.mtb"
        ]
    );
    let drawn = names("draw");
    assert!(
        drawn[0] != "KRvK-8x8-abd1561db4d6575e.mtb" && drawn[1] == "KvK-8x8-d4b5861d254e16e6.mtb",
        "{drawn:?}"
    );
}

/// Guards the identity, the names and the index as well as the bytes: never rebuild these files.
#[test]
fn tables_of_format_version_1_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/building/version-1");
    let tablebase = open(&folder, |options| options.read_only = true);
    let endings = [
        material("KPvKP", "3x5", &[]),
        material("KXXvKM", "3x3", &["X=cannon", "M=nNfW"]),
        material("KRRvK", "4x4", &[]),
    ];
    assert!(tablebase.plan(&endings).unwrap().is_empty());
    for ending in &endings {
        let verified = tablebase.verify(ending, None, &Monitor::default()).unwrap();
        assert!(verified.complete && verified.positions > 0, "{ending}");
    }
}

/// One table of each goal's and metric's coding, and one of the general generator. Never rebuild these.
#[test]
fn tables_of_format_version_2_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/building/version-2");
    let stored = open(&folder, |options| options.read_only = true);
    let mut hill = RuleOptions::default();
    hill.variant = Some("kingofthehill".into());
    let kings = Material::parse("KvK", &hill.build().unwrap()).unwrap();
    for (ending, goal, metric) in [
        (material("KPvK", "3x5", &[]), Goal::Mate, Metric::Dtm),
        (material("KRvK", "3x5", &[]), Goal::Mate, Metric::Dtz),
        // Results in the codec of distances, and in their own.
        (material("KRvK", "3x5", &[]), Goal::Mate, Metric::Wdl),
        (material("KPvK", "3x5", &[]), Goal::Mate, Metric::Wdl),
        (material("KRvK", "3x5", &[]), Goal::Helpmate, Metric::Dtm),
        (kings, Goal::Mate, Metric::Dtm),
    ] {
        let tablebase = stored.with_objective(Objective::new(goal, metric).unwrap());
        let verified = tablebase
            .verify(&ending, None, &Monitor::default())
            .unwrap();
        assert!(verified.complete && verified.positions > 0, "{ending}");
    }
}

#[test]
fn a_resolved_handle_reads_results_in_either_codec() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/building/version-2");
    let stored = open(&folder, |options| options.read_only = true);
    let rules = material("KPvK", "3x5", &[]).rules().clone();
    let (resolved, squares) = (
        stored.resolve(&rules, 3).unwrap(),
        Vec::from_iter(rules.board().squares()),
    );
    let [king, other_king] = Colour::BOTH.map(|colour| Man::new(colour, 'K'));
    for man in ['R', 'P'].map(|letter| Man::new(Colour::White, letter)) {
        for n in 0..2 * 15 * 15 * 15 {
            let men = [
                (king, n % 15),
                (man, n / 15 % 15),
                (other_king, n / 225 % 15),
            ];
            let turn = Colour::BOTH[n / 3375];
            let position = Position::new(&rules, men.map(|(man, at)| (squares[at], man)), turn);
            let right = position.map(|position| stored.probe_dtz(&position).unwrap().wdl());
            assert_eq!(resolved.wdl(&men, turn, None), right.ok(), "{men:?}");
        }
    }
}
