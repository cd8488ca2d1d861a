use dem_grid::North;

/// What was settled in making a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The factor on the heights.
    pub exaggeration: f64,
    /// What directions were measured from, if the product has any.
    pub north: Option<North>,
    /// The numbers that the darkest and the lightest of a stretched picture stand for.
    pub stretch: Option<[f32; 2]>,
}

/// The horizon from one place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skyline {
    /// The observer's longitude and latitude.
    pub place_deg: [f64; 2],
    /// Toward each whole degree from true north. One is negative where all the ground that way lies
    /// lower, and −90 where there is none.
    pub altitudes_deg: Vec<f32>,
    /// Whether the Earth's seasons apply.
    pub is_on_earth: bool,
    /// What was settled.
    pub report: Report,
}
