//! Boards as `mansuba.diagram.Diagram`, which draws itself.

use mansuba::{Board, Colour, Man, Piece, Rules, Square, problem};
use pyo3::prelude::*;

pub struct Diagram {
    board: Board,
    /// Each man's square, colour, letters and name.
    men: Vec<(Square, Option<Colour>, String, String)>,
    holes: Vec<Square>,
}

impl Diagram {
    pub fn new(rules: &Rules, men: &[(Square, Man)]) -> Self {
        let figure = |&(square, man): &(Square, Man)| {
            let name = rules.piece(man.letter).map_or("", Piece::name);
            (square, Some(man.colour), man.letter.into(), name.into())
        };
        Self {
            board: rules.board(),
            men: men.iter().map(figure).collect(),
            holes: Vec::new(),
        }
    }

    pub fn of_problem(diagram: &problem::Diagram) -> Self {
        let figure = |(square, man): (Square, &problem::Figure)| {
            (square, man.colour(), man.code().into(), man.name().into())
        };
        Self {
            board: diagram.board(),
            men: diagram.men().map(figure).collect(),
            holes: diagram.holes().to_vec(),
        }
    }
}

pub fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::White => "white",
        Colour::Black => "black",
    }
}

impl<'py> IntoPyObject<'py> for Diagram {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let module = py.import("mansuba.diagram")?;
        let men = pyo3::types::PyDict::new(py);
        for (square, colour, letters, name) in self.men {
            let colour = colour.map_or("neutral", colour_name);
            let man = module.call_method1("Man", (colour, letters, name))?;
            men.set_item(square.to_string(), man)?;
        }
        let holes: Vec<String> = self.holes.iter().map(Square::to_string).collect();
        let (files, ranks) = (self.board.files(), self.board.ranks());
        module.call_method1("Diagram", (files, ranks, men, holes))
    }
}
