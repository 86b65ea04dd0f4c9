//! The `FILE` argument: a path, or standard input when it is left out or `-`.

use crate::failure::bad_input;
use mansuba::{Result, text};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub struct Input {
    /// What errors call it.
    pub name: String,
    pub source: Box<dyn Read + Send>,
}

impl Input {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            let (name, source) = ("standard input".to_owned(), Box::new(io::stdin()));
            return Ok(Self { name, source });
        };
        let name = path.display().to_string();
        if path.is_dir() {
            return Err(bad_input(format!("{name} is a folder: name a file in it")));
        }
        let file = File::open(path)
            .map_err(|cause| bad_input(format!("cannot open {name}: {cause}; check the path")))?;
        let source = Box::new(file);
        Ok(Self { name, source })
    }

    /// The whole text, decoded; it may have up to `limit` bytes.
    pub fn read_text(self, limit: usize) -> Result<String> {
        text::read(self.source, limit).map_err(|error| error.at(self.name))
    }
}
