//! The library's errors as the exceptions of `mansuba.errors`.

use mansuba::ErrorKind;
use pyo3::{PyErr, import_exception};

import_exception!(mansuba.errors, Error);
import_exception!(mansuba.errors, InputError);
import_exception!(mansuba.errors, LimitError);
import_exception!(mansuba.errors, MissingTableError);
import_exception!(mansuba.errors, DamagedTableError);
import_exception!(mansuba.errors, StorageError);

/// Lets `?` take the errors of both the library and Python.
pub type Result<T> = std::result::Result<T, Exception>;

pub struct Exception(PyErr);

pub fn bad_input(message: impl Into<String>) -> mansuba::Error {
    mansuba::Error::new(ErrorKind::Input, message)
}

impl From<mansuba::Error> for Exception {
    fn from(error: mansuba::Error) -> Self {
        let message = error.to_string();
        Self(match error.kind() {
            ErrorKind::Input => InputError::new_err(message),
            ErrorKind::Limit => LimitError::new_err(message),
            ErrorKind::Missing => MissingTableError::new_err(message),
            ErrorKind::Damaged => DamagedTableError::new_err(message),
            ErrorKind::Io => StorageError::new_err(message),
            _ => Error::new_err(message),
        })
    }
}

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Exception> for PyErr {
    fn from(exception: Exception) -> Self {
        exception.0
    }
}
