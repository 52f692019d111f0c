//! Written by the `fit_constants` example; see docs/forecasting.md.

use crate::constants::{Constants, Curve, Dispersion};

pub const BUILT_IN: Constants = Constants {
    curve: Curve {
        first_step: 1.100,
        second_step: 0.085,
        third_step: 0.000,
        late_step: -0.100,
        tilt_by_growth: 0.300,
        tilt_by_level: -0.005,
        log_tilt_variance: -4.500,
        log_age_variance: -4.500,
        log_season_variance: -4.600,
        odds_memory: 2.500,
        odds_persistence: 2.800,
        odds_reversion: -0.200,
        log_shape: 0.100,
        log_drift: -1.900,
        log_pull: -4.600,
        momentum: 0.090,
        advantage: -0.020,
        totals_tilt: 0.005,
        totals_tilt_by_growth: 0.125,
        totals_tilt_by_level: 0.040,
        totals_tilt_by_lead: 0.115,
        totals_first_step_by_lead: 1.700,
        totals_advantage: 0.060,
    },
    dated: Dispersion {
        intercept: -1.350,
        by_rate: -0.415,
        by_lead: 0.175,
        by_youth: 2.000,
        log_shared_variance: -4.800,
        shared_by_lead: 0.400,
    },
    totals: Dispersion {
        intercept: -0.950,
        by_rate: -0.190,
        by_lead: 0.075,
        by_youth: 1.600,
        log_shared_variance: -3.100,
        shared_by_lead: 1.200,
    },
};
