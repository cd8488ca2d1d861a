use ndarray::ArrayView2;

/// So many are compared side by side, which lets vectors do it.
const LANES: usize = 32;

/// The lowest and the highest value that is not NaN, or NaN if there is none.
pub(crate) fn of<T: Copy + PartialOrd + From<f32>>(field: ArrayView2<'_, T>) -> [T; 2] {
    let mut lowest = [T::from(f32::INFINITY); LANES];
    let mut highest = [T::from(f32::NEG_INFINITY); LANES];
    let mut widen = |values: &[T]| {
        for ((lowest, highest), &value) in lowest.iter_mut().zip(&mut highest).zip(values) {
            *lowest = if value < *lowest { value } else { *lowest };
            *highest = if value > *highest { value } else { *highest };
        }
    };
    let field = field.as_standard_layout();
    let (groups, rest) = field.as_slice().expect("that layout is one slice").as_chunks::<LANES>();
    groups.iter().for_each(|group| widen(group));
    widen(rest);
    let lowest = lowest.into_iter().fold(lowest[0], |a, b| if b < a { b } else { a });
    let highest = highest.into_iter().fold(highest[0], |a, b| if b > a { b } else { a });
    if lowest <= highest { [lowest, highest] } else { [T::from(f32::NAN); 2] }
}
