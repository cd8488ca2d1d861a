use ndarray::ArrayView2;

/// The lowest and the highest value that is not NaN, or NaN if there is none.
pub(crate) fn of(field: ArrayView2<'_, f32>) -> [f32; 2] {
    field.fold([f32::NAN; 2], |[lowest, highest], &value| [lowest.min(value), highest.max(value)])
}
