use horn_hillshade::{Edges, Method};

use crate::map::Map;

#[derive(Debug, clap::Args)]
pub struct GradientOptions {
    /// How the gradient is estimated
    #[arg(long, value_name = "METHOD", default_value = "horn")]
    gradient_alg: MethodName,
    /// What lies beyond the edges of the grid [default: wrap-x if it goes round its planet, or
    /// extrapolate]
    #[arg(long, value_name = "MODE")]
    edges: Option<EdgesName>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum MethodName {
    /// Eight neighbours; best on rough ground
    Horn,
    /// Four neighbours; sharper on smooth surfaces
    #[value(alias = "ZevenbergenThorne", alias = "zt")]
    ZevenbergenThorne,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum EdgesName {
    /// The ground goes on as it slopes
    Extrapolate,
    /// The edge is repeated
    Clamp,
    /// The opposite edge follows, as in tileable terrain
    Wrap,
    /// Only east and west join, as on a whole planet
    WrapX,
    /// Only north and south join
    WrapY,
    /// Cells at the edge or beside a hole are missing, as in gdaldem
    Missing,
}

impl GradientOptions {
    pub fn apply_to(&self, map: Map) -> Map {
        let method = match self.gradient_alg {
            MethodName::Horn => Method::Horn,
            MethodName::ZevenbergenThorne => Method::ZevenbergenThorne,
        };
        let edges = self.edges.map(|name| match name {
            EdgesName::Extrapolate => Edges::Extrapolate,
            EdgesName::Clamp => Edges::Clamp,
            EdgesName::Wrap => Edges::Wrap,
            EdgesName::WrapX => Edges::WrapEastWest,
            EdgesName::WrapY => Edges::WrapNorthSouth,
            EdgesName::Missing => Edges::Missing,
        });
        Map { method, edges, ..map }
    }
}
