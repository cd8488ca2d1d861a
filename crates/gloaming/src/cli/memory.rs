use super::failure::Failure;

/// Asks for the memory that a job will need and gives it back untouched, so that too little ends
/// in a message at once, and not halfway.
pub fn require(bytes_per_cell: usize, (rows, columns): (usize, usize)) -> Result<(), Failure> {
    let bytes = rows.saturating_mul(columns).saturating_mul(bytes_per_cell);
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes).map_err(|_| Failure::Memory { bytes })?;
    std::hint::black_box(probe);
    Ok(())
}
