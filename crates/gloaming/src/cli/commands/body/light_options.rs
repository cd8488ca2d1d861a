use crate::body::{BodySettings, Hapke, Law, Lighting, Surge};
use crate::cli::failure::Failure;
use crate::cli::typed::Typed;
use crate::cli::values;

#[derive(Clone, Copy, Debug, clap::Args, serde::Serialize)]
#[command(next_help_heading = "The light")]
pub struct LightOptions {
    /// The sun's diameter, 0 to 30 degrees; 0 makes hard shadows
    #[arg(long, value_name = "DEGREES", default_value_t = BodySettings::default().sun_diameter_deg)]
    sun_diameter: f64,
    /// How the ground reflects
    #[arg(long, default_value = "lambert")]
    pub law: LawName,
    /// The exponent k of the Minnaert law, 0 to 2
    #[arg(long, value_name = "K", default_value_t = 0.7)]
    minnaert_exponent: f64,
    /// The share of Lommel-Seeliger in the lunar-Lambert law, 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.6)]
    lunar_weight: f64,
    /// Hapke's parameters, as in the HapkeHen model of ISIS [default: the Moon's, 0.21,2,0.07,20,0.25,0.65]
    #[arg(long, value_name = "WH,B0,HH,THETA,HG1,HG2", value_parser = values::exactly::<6>)]
    hapke: Option<[f64; 6]>,
    /// The opposition surge: how much brighter the body is at phase 0, 0 to 10
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    surge: f64,
    /// The phase at which half of the surge is left, 0.01 to 90 degrees
    #[arg(long, value_name = "DEGREES", default_value_t = 6.0)]
    surge_width: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LawName {
    /// Matt paint, and bright ice
    Lambert,
    /// Dark dust; the full disc is evenly bright
    LommelSeeliger,
    /// A power of both cosines
    Minnaert,
    /// A blend of the first two, like the Moon
    LunarLambert,
    /// A real regolith, with its surge and its roughness
    Hapke,
}

impl LightOptions {
    pub fn refuse_idle_options(&self, typed: &Typed) -> Result<(), Failure> {
        for (law, option, when) in [
            (LawName::Minnaert, "--minnaert-exponent", "without --law minnaert"),
            (LawName::LunarLambert, "--lunar-weight", "without --law lunar-lambert"),
            (LawName::Hapke, "--hapke", "without --law hapke"),
        ] {
            typed.refuse_if(self.law != law, &[option], when)?;
        }
        typed.refuse_if(self.surge == 0.0, &["--surge-width"], "without --surge")
    }

    pub fn lighting(&self, toward_sun: [f64; 3]) -> Lighting {
        let law = match self.law {
            LawName::Lambert => Law::Lambert,
            LawName::LommelSeeliger => Law::LommelSeeliger,
            LawName::Minnaert => Law::Minnaert { exponent: self.minnaert_exponent },
            LawName::LunarLambert => Law::LunarLambert { weight: self.lunar_weight },
            LawName::Hapke => Law::Hapke(self.hapke.map(hapke).unwrap_or_default()),
        };
        let surge = Some(Surge { amplitude: self.surge, width_deg: self.surge_width });
        Lighting { toward_sun, sun_diameter_deg: self.sun_diameter, law, surge }
    }
}

fn hapke(parameters: [f64; 6]) -> Hapke {
    let [albedo, surge, surge_width, roughness_deg, asymmetry, backscatter] = parameters;
    Hapke { albedo, surge, surge_width, roughness_deg, asymmetry, backscatter }
}
