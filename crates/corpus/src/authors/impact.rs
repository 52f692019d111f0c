//! Each author's record as of a cut-off.

use super::Identities;
use crate::{AsOf, Paper, Rows};

/// Q counts a paper's citations up to this age.
const LAST_AGE_FOR_Q: i32 = 9;
const IMPACT_FACTOR_YEARS: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Career {
    /// Sinatra's Q (PPI equation 2): 1 for an author whose papers are cited like the corpus's.
    pub q: f64,
    pub h_index: u32,
    /// The cut-off year's citations per paper of the five years before it.
    pub impact_factor: f64,
    pub papers: u32,
    /// Papers of the cut-off year and the one before.
    pub recent_papers: u32,
}

pub struct AuthorImpact<'a> {
    identities: &'a Identities,
    people: Vec<u32>,
    careers: Vec<Career>,
}

/// What one paper adds to its authors' records.
#[derive(Clone, Copy, Default)]
struct Contribution {
    log_citations: f64,
    total: u32,
    last_year: u32,
    age: usize,
}

impl<'a> AuthorImpact<'a> {
    pub(crate) fn new(view: &AsOf, identities: &'a Identities) -> Self {
        let people = identities.people(view.papers().len(), view.year());
        let count = people.iter().max().map_or(0, |&last| last as usize + 1);
        let papers: Vec<Contribution> = view.papers().map(|paper| contribution(view, paper)).collect();
        let corpus_mean = papers.iter().map(|paper| paper.log_citations).sum::<f64>() / papers.len() as f64;
        let written = view
            .papers()
            .flat_map(|paper| people[identities.byline(paper)].iter().map(move |&person| (person as usize, paper)));
        let mut totals = Vec::new();
        let careers = (Rows::grouped(count, written).iter())
            .map(|own| {
                let (mut career, mut log_sum, mut cited, mut citable) = (Career::default(), 0.0, 0.0, 0.0_f64);
                totals.clear();
                for paper in own.iter().map(|paper| &papers[paper.index()]) {
                    totals.push(paper.total);
                    log_sum += paper.log_citations;
                    career.recent_papers += u32::from(paper.age <= 1);
                    if (1..=IMPACT_FACTOR_YEARS).contains(&paper.age) {
                        cited += f64::from(paper.last_year);
                        citable += 1.0;
                    }
                }
                Career {
                    q: libm::exp(log_sum / own.len() as f64 - corpus_mean),
                    h_index: h_index(&mut totals),
                    impact_factor: cited / citable.max(1.0),
                    papers: own.len() as u32,
                    ..career
                }
            })
            .collect();
        Self { identities, people, careers }
    }

    /// Whether any paper so far names an author.
    pub fn is_empty(&self) -> bool {
        self.careers.is_empty()
    }

    /// The careers of a paper's authors, in the order of its byline.
    #[inline]
    pub fn of(&self, paper: Paper) -> impl ExactSizeIterator<Item = &Career> + Clone {
        self.people(paper).iter().map(|&person| &self.careers[person as usize])
    }

    /// A number for each of a paper's authors, the same wherever that person appears.
    #[inline]
    pub fn people(&self, paper: Paper) -> &[u32] {
        &self.people[self.identities.byline(paper)]
    }

    #[inline]
    pub fn largest_q(&self, paper: Paper) -> Option<f64> {
        self.of(paper).map(|career| career.q).reduce(f64::max)
    }
}

fn contribution(view: &AsOf, paper: Paper) -> Contribution {
    let age = view.age(paper);
    let Some(history) = view.history(paper) else { return Contribution { age, ..Contribution::default() } };
    let early = history.through((view.published(paper) + LAST_AGE_FOR_Q).max(history.first_year - 1));
    Contribution {
        log_citations: libm::log1p(early.total() as f64),
        total: history.total().try_into().unwrap_or(u32::MAX),
        last_year: history.in_year(view.year()).unwrap_or(0),
        age,
    }
}

/// The largest h such that h of the totals are at least h. Reorders them.
pub fn h_index(totals: &mut [u32]) -> u32 {
    totals.sort_unstable_by(|one, other| other.cmp(one));
    totals.iter().zip(1..).take_while(|&(&total, rank)| total >= rank).count() as u32
}
