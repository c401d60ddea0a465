//! Making NumPy arrays.

use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pub(crate) type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An array of zeros that `fill` then writes to. NumPy allocates it, so a lack of memory is a `MemoryError`.
pub(crate) fn filled<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]),
) -> PyResult<Array<'py, T>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array: Array<T> = ZEROS.import(py, "numpy", "zeros")?.call1((shape, T::get_dtype(py)))?.cast_into()?;
    fill(array.readwrite().as_slice_mut()?);
    Ok(array)
}
