//! AVR and GMM (Cao, Chen and Liu 2016), the NNCP paper's baselines: predict from the older papers that started alike.

mod index;
mod mixture;

use citecast_corpus::Rows;
use rayon::prelude::*;

use crate::groups::{Groups, bits};
use crate::{Cohort, Fit, Matrix, Task};
use index::{Index, distance};

/// L
const NEIGHBOURS: usize = 20;

/// Turns the neighbours' whole curves and a paper's observed years into its predicted years.
pub type Summary = fn(&[&[f32]], &[f32]) -> Vec<f32>;

/// AVR
pub fn average(curves: &[&[f32]], observed: &[f32]) -> Vec<f32> {
    let mean = |age: usize| curves.iter().map(|curve| curve[age]).sum::<f32>() / curves.len() as f32;
    (observed.len()..curves[0].len()).map(mean).collect()
}

/// GMM
pub fn nearest_centre(curves: &[&[f32]], observed: &[f32]) -> Vec<f32> {
    let nearest = mixture::centres(curves).into_iter().min_by_key(|centre| distance(centre, observed).to_bits());
    nearest.map_or_else(|| average(curves, observed), |centre| centre[observed.len()..].to_vec())
}

pub fn predict(task: &Task, summary: Summary) -> Fit {
    let venues = |cohorts: &[Cohort]| -> Vec<Option<usize>> {
        cohorts.iter().flat_map(|cohort| cohort.papers.iter().map(|&paper| cohort.view.venue(paper))).collect()
    };
    let (histories, queries) = (task.histories(&task.training), task.histories(&task.test));
    let (curves, known) = (histories.beside(&task.targets), venues(&task.training));
    let venue_count = known.iter().flatten().max().map_or(0, |last| last + 1);
    let by_venue = Rows::grouped(venue_count, known.iter().enumerate().filter_map(|(row, &venue)| Some((venue?, row))));
    let index_venue = |venue| Some(by_venue.get(venue)).filter(|rows| rows.len() >= NEIGHBOURS);
    let indexes: Vec<Option<Index>> = (0..venue_count)
        .into_par_iter()
        .map(|venue| index_venue(venue).map(|rows| Index::new(&histories, rows, NEIGHBOURS)))
        .collect();
    // A paper whose venue has too few older papers is compared with those of every venue.
    let asked: Vec<Option<usize>> = venues(&task.test)
        .into_iter()
        .map(|venue| venue.filter(|&at| at < venue_count && indexes[at].is_some()))
        .collect();
    let everyone = asked.contains(&None).then(|| Index::new(&histories, &Vec::from_iter(0..known.len()), NEIGHBOURS));
    let groups = Groups::by(queries.rows().map(bits).zip(&asked));
    let rows = groups.first.par_iter().map(|&row| {
        let index = asked[row].map_or(&everyone, |venue| &indexes[venue]).as_ref().expect("it was indexed above");
        let neighbours: Vec<&[f32]> = index.nearest(queries.row(row)).into_iter().map(|row| curves.row(row)).collect();
        summary(&neighbours, queries.row(row))
    });
    Matrix::new(task.horizon, groups.spread(&rows.collect::<Vec<_>>())).into()
}
