//! One paper's Hawkes process (PPI equation 1): its likelihood and its forecast.

use nalgebra::Matrix3;
use wide::f64x2;

use crate::events::Event;
use crate::newton::{Local, Point};

/// The rate of citations at time t is `appeal · e^(−appeal_decay · t)`, plus
/// `excitation · D · e^(−echo_decay · (t − tⱼ))` for each earlier citation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Process {
    /// β·s
    pub appeal: f64,
    /// w₁
    pub appeal_decay: f64,
    /// α
    pub excitation: f64,
    /// w₂
    pub echo_decay: f64,
}

/// What the pass over a paper's citations finds besides the likelihood.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attribution {
    /// The citations credited to the paper's own appeal (P).
    pub own: f64,
    /// The citations that the echoes would trigger by the end, at an excitation of 1 (H).
    pub echo_exposure: f64,
    /// The weight of the echoes that still ring at the end.
    pub echo_left: f64,
}

/// ∫₀ʰ e^(−r t) dt (G).
pub fn faded(rate: f64, years: f64) -> f64 {
    if (rate * years).abs() < 1e-9 { years } else { -libm::expm1(-rate * years) / rate }
}

/// ∫₀ʰ t e^(−r t) dt (M).
fn faded_moment(rate: f64, years: f64) -> f64 {
    if (rate * years).abs() < 1e-5 {
        return 0.5 * years * years;
    }
    (faded(rate, years) - years * libm::exp(-rate * years)) / rate
}

/// The weight of past citations, faded by their lags, times 1, the lag and its square (A, B and C).
#[derive(Default)]
struct Echo([f64; 3]);

impl Echo {
    #[inline]
    fn advance(&mut self, gap: f64, fading: f64) {
        let [a, b, c] = self.0;
        self.0 = [a, b + gap * a, c + gap * (2.0 * b + gap * a)].map(|sum| fading * sum);
    }
}

impl Process {
    /// The negative log-likelihood of `events` up to time `end` (equation 6), in one pass. Its derivatives are by
    /// (ln R, ln w₁, ln w₂), where the branching ratio R is proportional to α / w₂.
    pub fn assess(&self, events: &[Event], end: f64) -> (Local, Attribution) {
        let Self { appeal, appeal_decay: w1, excitation, echo_decay: w2 } = *self;
        let fadings = |gap: f64| (f64x2::from_array([-w1, -w2]) * gap).exp().to_array();
        let (mut echo, mut own_rate, mut now, mut weights) = (Echo::default(), appeal, 0.0, 0.0);
        let (mut last_gap, mut fading) = (0.0, [1.0; 2]);
        let (mut log_rates, mut product, mut own) = (0.0, 1.0, 0.0);
        let [mut g0, mut g1, mut g2, mut h00, mut h01, mut h02, mut h11, mut h12, mut h22] = [0.0; 9];
        for &Event { time, count, weight } in events {
            // Evenly spread citations repeat one gap, and so one pair of exponentials.
            let gap = time - std::mem::replace(&mut now, time);
            if (gap - last_gap).abs() > 1e-13 {
                (last_gap, fading) = (gap, fadings(gap));
            }
            own_rate *= fading[0];
            echo.advance(gap, fading[1]);
            let [a, b, c] = echo.0;
            let rate = (own_rate + excitation * a).max(1e-150);
            // One logarithm serves many citations.
            if count == 1.0 && (1e-100..1e100).contains(&product) {
                product *= rate;
            } else {
                log_rates += count * libm::log(rate) + libm::log(std::mem::replace(&mut product, 1.0));
            }
            let (own_share, scale) = (own_rate / rate, excitation / rate);
            let (d0, d1, d2) = (scale * a, -w1 * time * own_share, scale * (a - w2 * b));
            own += count * own_share;
            (g0, g1, g2) = (g0 - count * d0, g1 - count * d1, g2 - count * d2);
            h00 += count * (d0 * d0 - d0);
            h01 += count * d0 * d1;
            h02 += count * (d0 * d2 - d2);
            h11 += count * d1 * (d1 - 1.0 + w1 * time);
            h12 += count * d1 * d2;
            h22 += count * (d2 * d2 - scale * (a + w2 * (w2 * c - 3.0 * b)));
            echo.0[0] += weight;
            weights += weight;
        }
        let fading = fadings(end - now);
        echo.advance(end - now, fading[1]);
        let [a, b, c] = echo.0;
        let (own_at_end, echo_exposure) = (own_rate * fading[0], (weights - a) / w2);
        let (from_appeal, triggered) = (appeal * faded(w1, end), excitation * echo_exposure);
        let (appeal_slope, echo_slope) = (own_at_end * end - from_appeal, excitation * b);
        let (h00, h02) = (h00 + triggered, h02 + echo_slope);
        let h11 = h11 - appeal_slope - w1 * end * end * own_at_end;
        let h22 = h22 + echo_slope - excitation * w2 * c;
        let local = Local {
            value: from_appeal + triggered - log_rates - libm::log(product),
            gradient: Point::new(g0 + triggered, g1 + appeal_slope, g2 + echo_slope),
            hessian: Matrix3::new(h00, h01, h02, h01, h11, h12, h02, h12, h22),
        };
        (local, Attribution { own, echo_exposure, echo_left: a })
    }

    /// The citations expected within `years` of `end`. Each future citation echoes with `future_weight`; the published
    /// forecast takes that as 0.
    pub fn new_citations(&self, echo_left: f64, end: f64, future_weight: f64, years: f64) -> f64 {
        let own_rate = self.appeal * libm::exp(-self.appeal_decay * end);
        let feedback = self.excitation * future_weight;
        let net_decay = self.echo_decay - feedback;
        let (own, echoed) = (faded(self.appeal_decay, years), faded(net_decay, years));
        let echo_of_own = match net_decay - self.appeal_decay {
            gap if gap.abs() < 1e-6 => faded_moment(self.appeal_decay, years),
            gap => (own - echoed) / gap,
        };
        own_rate * (own + feedback * echo_of_own) + self.excitation * echo_left * echoed
    }
}
