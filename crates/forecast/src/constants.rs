//! The numbers that stand in for what a small file cannot teach. `built_in.rs` holds their fitted values.

/// Declares a group of constants, with a way for the fitting command to reach each.
macro_rules! constants {
    ($(#[$about:meta])* $group:ident { $($(#[$doc:meta])* $name:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $group { $($(#[$doc])* pub $name: f64,)* }

        impl $group {
            pub fn each_mut(&mut self) -> Vec<&mut f64> {
                vec![$(&mut self.$name),*]
            }
        }
    };
}

constants! {
    /// A step is the logarithm of one year's citations over the year before's. Names that begin with `log_` hold the
    /// logarithm of a positive number, and `odds_` the log-odds of a share.
    Curve {
        /// From age 0 to age 1.
        first_step,
        second_step,
        third_step,
        /// The step of a paper in middle age. Old age is halfway from this to none.
        late_step,
        /// The expected tilt of every step, for each unit of growth in the file's papers per year.
        tilt_by_growth,
        /// The same for the logarithm of the file's citations per paper and year.
        tilt_by_level,
        log_tilt_variance,
        /// How far one age's step may differ from the tilted curve.
        log_age_variance,
        /// How far a whole year may stand out.
        log_season_variance,
        /// The weight of a year's steps, relative to the next year's.
        odds_memory,
        /// The share of the tilt that lasts into each further year.
        odds_persistence,
        /// The share of a year's excess that is gone in the next.
        odds_reversion,
        /// The gamma shape of papers' levels within a cohort.
        log_shape,
        /// The variance that a paper's level gains in a year.
        log_drift,
        /// The weight with which each year draws a paper toward its cohort.
        log_pull,
        /// How much of a paper's latest surprise carries on.
        momentum,
        /// How much more slowly a paper ages for standing above its cohort.
        advantage,
        /// With totals alone: the steps' tilt, and its change with growth and level.
        totals_tilt,
        totals_tilt_by_growth,
        totals_tilt_by_level,
        /// For how far the older cohorts' totals lead the younger ones'.
        totals_tilt_by_lead,
        totals_first_step_by_lead,
        totals_advantage,
    }
}

constants! {
    /// The logarithm of a paper's own dispersion (φ in variance = mean + φ·mean²) is linear in these.
    Dispersion {
        intercept,
        /// For the logarithm of the expected citations per year.
        by_rate,
        /// For the logarithm of the mean number of years ahead.
        by_lead,
        /// For 1 / (1 + age).
        by_youth,
        /// The variance of the log factor that all papers share, one year ahead.
        log_shared_variance,
        /// The power of the lead with which that grows.
        shared_by_lead,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constants {
    pub curve: Curve,
    pub dated: Dispersion,
    pub totals: Dispersion,
}

pub(crate) fn share(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}
