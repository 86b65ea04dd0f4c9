//! `mansuba.Rules`.

use crate::errors::{Result, bad_input};
use mansuba::{Board, Material, RuleOptions};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_VARIANTS_BYTES: usize = 4 << 20;

/// A board, its men and how games end: the rule flags of the command line. The default is chess.
///
/// `pieces` maps letters to catalogue names or Betza. Without a `board` or a `variant`, each FEN
/// is played on a board of its own shape.
#[pyclass(frozen, eq, hash, from_py_object, module = "mansuba")]
#[derive(Clone, Default)]
pub struct Rules {
    recipe: Arc<Recipe>,
    pub built: mansuba::Rules,
}

/// How rules were stated, which is all it takes to make them on another board or machine.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Recipe {
    options: RuleOptions,
    /// Materials that gave letters to the men they name.
    naming: Vec<String>,
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct PickledRules {
    board: Option<String>,
    pieces: Vec<String>,
    promote: Option<String>,
    double_step: bool,
    stalemate: Option<String>,
    variant: Option<String>,
    variants_ini: Option<String>,
    naming: Vec<String>,
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (
        board=None, pieces=None, *, promote=None, double_step=true, stalemate=None, variant=None,
        variants_file=None
    ))]
    fn new(
        board: Option<String>,
        pieces: Option<Bound<'_, PyMapping>>,
        promote: Option<String>,
        double_step: bool,
        stalemate: Option<String>,
        variant: Option<String>,
        variants_file: Option<PathBuf>,
    ) -> Result<Self> {
        let pieces: Vec<(String, String)> = match pieces {
            Some(pieces) => pieces.items()?.extract()?,
            None => Vec::new(),
        };
        let as_flag = |(letter, definition)| format!("{letter}={definition}");
        Self::_restore(PickledRules {
            board,
            pieces: pieces.into_iter().map(as_flag).collect(),
            promote,
            double_step,
            stalemate,
            variant,
            variants_ini: variants_file.as_deref().map(read_variants).transpose()?,
            naming: Vec::new(),
        })
    }

    /// Files by ranks, such as `8x8`.
    #[getter]
    fn board(&self) -> String {
        self.built.board().to_string()
    }

    /// Each man's letter with his name or Betza, the royal man first.
    #[getter]
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for &letter in [self.built.royal()].iter().chain(self.built.letters()) {
            pieces.set_item(letter, self.built.piece(letter).map(mansuba::Piece::name))?;
        }
        Ok(pieces)
    }

    /// The flags that give the command line these rules.
    #[getter]
    fn flags(&self) -> String {
        self.built.flags()
    }

    /// What a variant asks for that tables pass over, such as a move-count rule.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.built.notes().to_vec()
    }

    /// The letters of every ending of three to `men` men, the smallest first.
    fn endings(&self, men: usize) -> Result<Vec<String>> {
        let all = Material::all(&self.built, men)?;
        Ok(all.iter().map(Material::to_string).collect())
    }

    fn __repr__(&self) -> String {
        match self.flags().as_str() {
            "" => "<Rules of chess>".to_owned(),
            flags => format!("<Rules {flags}>"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (PickledRules,))> {
        let Recipe { options, naming } = Recipe::clone(&self.recipe);
        let pickled = PickledRules {
            board: options.board.map(|board| board.to_string()),
            pieces: options.pieces,
            promote: options.promote,
            double_step: !options.no_double_step,
            stalemate: options.stalemate.map(|result| result.to_string()),
            variant: options.variant,
            variants_ini: options.variants_ini,
            naming,
        };
        Ok((py.get_type::<Self>().getattr("_restore")?, (pickled,)))
    }

    #[staticmethod]
    fn _restore(pickled: PickledRules) -> Result<Self> {
        let mut options = RuleOptions::default();
        options.board = pickled.board.as_deref().map(str::parse).transpose()?;
        options.pieces = pickled.pieces;
        options.promote = pickled.promote;
        options.no_double_step = !pickled.double_step;
        options.stalemate = pickled.stalemate.as_deref().map(str::parse).transpose()?;
        options.variant = pickled.variant;
        options.variants_ini = pickled.variants_ini;
        let naming = pickled.naming;
        Ok(Self::build(Recipe { options, naming })?)
    }
}

impl Rules {
    fn build(recipe: Recipe) -> mansuba::Result<Self> {
        let mut built = recipe.options.build()?;
        for material in &recipe.naming {
            built = Material::parse(material, &built)?.rules().clone();
        }
        let recipe = Arc::new(recipe);
        Ok(Self { recipe, built })
    }

    /// These rules, on the FEN's board unless they settle the board themselves.
    pub fn for_fen(&self, fen: &str) -> mansuba::Result<Cow<'_, Self>> {
        if Board::of_fen(fen).is_ok_and(|board| board == self.built.board()) {
            return Ok(Cow::Borrowed(self));
        }
        let mut recipe = Recipe::clone(&self.recipe);
        recipe.options.board = Some(recipe.options.build_for_fen(fen)?.board());
        Self::build(recipe).map(Cow::Owned)
    }

    /// An ending, and these rules with a letter for each man whom it names.
    pub fn material(&self, text: &str) -> mansuba::Result<(Material, Self)> {
        let material = Material::parse(text, &self.built)?;
        let mut rules = self.clone();
        if *material.rules() != self.built {
            Arc::make_mut(&mut rules.recipe).naming.push(text.into());
            rules.built = material.rules().clone();
        }
        Ok((material, rules))
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.built == other.built
    }
}

impl std::hash::Hash for Rules {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.built.board(), self.built.letters()).hash(state);
    }
}

fn read_variants(path: &Path) -> mansuba::Result<String> {
    let file = std::fs::File::open(path)
        .map_err(|cause| bad_input(format!("cannot read {}: {cause}", path.display())))?;
    mansuba::text::read(file, MAX_VARIANTS_BYTES).map_err(|error| error.at(path.display()))
}
