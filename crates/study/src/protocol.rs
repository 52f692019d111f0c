//! Which papers a back-test trains and tests on, and at which ages.

use citecast_corpus::{Corpus, Count, Dating, Paper, Year};
use citecast_figures::numbers::counted;
use citecast_models::{Cohort, Matrix, Share, Task};
use serde::{Deserialize, Serialize};

use crate::{Dataset, Preset, Settings};

const FEWEST_PAPERS: usize = 30;
const LEAST_SHARE: f64 = 0.05;
const TEST_SHARE: f64 = 0.2;
const PRESET_UNTIL_AGE: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Protocol {
    /// The last age that models see (K).
    pub observe_age: usize,
    /// The last age that they predict (N).
    pub until_age: usize,
    pub min_citations: u32,
    /// The publication years that may train, and those that are tested.
    pub train_from: Year,
    pub train_through: Year,
    pub test_from: Year,
    pub test_through: Year,
    /// Whether the test papers' later years must be known. In a forecast they are not.
    pub is_scored: bool,
}

impl Protocol {
    /// The settings' protocol, shortened if the file is, with a notice for each thing that a user should know.
    pub fn choose(dataset: &Dataset, settings: &Settings) -> Result<(Self, Vec<String>), String> {
        let corpus = &*dataset.corpus;
        if corpus.dating() == Dating::Undated {
            return Err(
                "This file has only a total for each paper, so its past cannot be replayed. A back-test needs yearly \
                        counts or citation links."
                    .to_owned(),
            );
        }
        let (preset_age, preset_citations) = if settings.preset == Preset::Ppi { (4, 5) } else { (5, 0) };
        let wanted = settings.until_age.unwrap_or(PRESET_UNTIL_AGE.max(settings.observe_age.unwrap_or(0) + 2));
        if settings.observe_age.unwrap_or(0) >= wanted {
            return Err("The last predicted age must be above the last observed age.".to_owned());
        }
        let (first_year, through) = (corpus.papers().years()[0], dataset.dated_through());
        let unsplit = |until_age: usize| Self {
            observe_age: settings.observe_age.unwrap_or(preset_age.min(until_age.saturating_sub(2))),
            until_age,
            min_citations: settings.min_citations.unwrap_or(preset_citations),
            train_from: first_year,
            train_through: first_year - 1,
            test_from: first_year,
            test_through: through - until_age as Year,
            is_scored: true,
        };
        let shortest = settings.until_age.unwrap_or(settings.observe_age.unwrap_or(0) + 2);
        let split = |ample: bool| {
            (shortest..=wanted).rev().find_map(|age| unsplit(age).split(corpus, settings.test_from, ample))
        };
        // Who names the ages or the test years gets them, even with few papers.
        let is_explicit = settings.until_age.is_some() || settings.test_from.is_some();
        let Some(protocol) = split(true).or_else(|| is_explicit.then(|| split(false))?) else {
            return Err(unsplit(shortest).refusal(corpus, settings.test_from, through));
        };
        let mut notices = dataset.notices.clone();
        if dataset.count == Count::Total {
            notices.push(
                "The back-test uses the file's dated citations, not the database's totals that are forecast."
                    .to_owned(),
            );
        }
        if dataset.floor > 0 {
            let warning = "The export looks capped at its most cited papers. They are here because of their later citations, \
                           so these scores favour the models that expect growth.";
            notices.push(warning.to_owned());
        }
        if protocol.until_age < wanted {
            notices.push(format!(
                "The file is too short to predict up to age {wanted}, so models see ages 0 to {} and predict up to age {}.",
                protocol.observe_age, protocol.until_age
            ));
        }
        if dataset.counted.partial_share() > 0.0 && dataset.counted.complete_through() == through {
            notices.push(format!("{} is a partial year, and is not scored.", through + 1));
        }
        let unknown = protocol.unknown(corpus);
        if unknown > 0 {
            notices.push(format!(
                "Left out: {} whose counts at these ages are in a lump or not known.",
                counted(unknown, "paper")
            ));
        }
        Ok((protocol, notices))
    }

    /// For a forecast: the papers of one age in the year `origin`, with the latest cohorts whose next years are known.
    pub(crate) fn at_origin(origin: Year, age: usize, years: usize, floor: u64) -> Self {
        const TRAINING_COHORTS: Year = 15;
        let published = origin - age as Year;
        Self {
            observe_age: age,
            until_age: age + years,
            min_citations: floor.try_into().unwrap_or(u32::MAX),
            train_from: published - years as Year - TRAINING_COHORTS + 1,
            train_through: published - years as Year,
            test_from: published,
            test_through: published,
            is_scored: false,
        }
    }

    pub fn horizon(&self) -> usize {
        self.until_age - self.observe_age
    }

    /// A paper's counts at ages 0 to `age`, if each is known.
    pub(crate) fn counts(corpus: &Corpus, paper: Paper, age: usize) -> Option<&[u32]> {
        let published = corpus.papers().year(paper);
        corpus.papers().history(paper)?.between(published, published + age as Year)
    }

    fn is_cited_enough(&self, counts: &[u32]) -> bool {
        counts[..=self.observe_age].iter().copied().map(u64::from).sum::<u64>() >= self.min_citations.into()
    }

    fn published(corpus: &Corpus, first: Year, last: Year) -> impl Iterator<Item = Paper> + use<> {
        (corpus.published_by(first - 1) as u32..corpus.published_by(last) as u32).map(Paper)
    }

    fn scorable(self, corpus: &Corpus, first: Year, last: Year) -> impl Iterator<Item = Paper> {
        let qualifies = move |&paper: &Paper| {
            Self::counts(corpus, paper, self.until_age).is_some_and(|own| self.is_cited_enough(own))
        };
        Self::published(corpus, first, last).filter(qualifies)
    }

    pub fn training_papers(&self, corpus: &Corpus) -> Vec<Paper> {
        self.scorable(corpus, self.train_from, self.train_through).collect()
    }

    pub fn test_papers(&self, corpus: &Corpus) -> Vec<Paper> {
        if self.is_scored {
            return self.scorable(corpus, self.test_from, self.test_through).collect();
        }
        let is_known = |&paper: &Paper| Self::counts(corpus, paper, self.observe_age).is_some();
        Self::published(corpus, self.test_from, self.test_through).filter(is_known).collect()
    }

    /// The papers that are old enough, but lack some yearly count.
    fn unknown(&self, corpus: &Corpus) -> usize {
        let old_enough = Self::published(corpus, self.train_from, self.test_through);
        old_enough.filter(|&paper| Self::counts(corpus, paper, self.until_age).is_none()).count()
    }

    /// Moves the older papers to the training set. With `ample`, both sets must be large enough to mean something.
    fn split(self, corpus: &Corpus, test_from: Option<Year>, ample: bool) -> Option<Self> {
        let years: Vec<Year> = self.test_papers(corpus).into_iter().map(|paper| corpus.papers().year(paper)).collect();
        let could_qualify = |&paper: &Paper| {
            self.min_citations == 0
                || Self::counts(corpus, paper, self.observe_age).is_some_and(|own| self.is_cited_enough(own))
        };
        let share = (LEAST_SHARE * corpus.papers().all().filter(could_qualify).count() as f64).ceil() as usize;
        let least = if ample { FEWEST_PAPERS.max(share) } else { 1 };
        let tested = |year: Year| years.len() - years.partition_point(|&published| published < year);
        let is_enough = |year: &Year| tested(*year) >= least && years.len() - tested(*year) >= least;
        let (&first, &last) = years.first().zip(years.last())?;
        let test_from = match test_from {
            Some(year) => {
                Some(year).filter(|year| is_enough(year) || (tested(*year) >= least && (*year <= first || !ample)))?
            }
            None => {
                let candidates = (first..=last).rev().filter(is_enough);
                let best =
                    candidates.min_by_key(|&year| tested(year).abs_diff((TEST_SHARE * years.len() as f64) as usize));
                best.or((!ample).then_some(first))?
            }
        };
        Some(Self { train_through: test_from - 1, test_from, ..self })
    }

    fn refusal(&self, corpus: &Corpus, test_from: Option<Year>, through: Year) -> String {
        let (unknown, usable) = (self.unknown(corpus), self.test_papers(corpus).len());
        if unknown > usable {
            return format!(
                "This file cannot be back-tested: the early years of {} are in a lump or not known, and a back-test must \
                 show a model each year from publication. It can still be forecast.",
                counted(unknown, "paper")
            );
        }
        let cited = match self.min_citations {
            0 => String::new(),
            least => format!(" with {} by age {}", counted(least as usize, "citation"), self.observe_age),
        };
        let need = match test_from {
            Some(year) => {
                format!("none of them was published in {year} or later. Start the test earlier or predict fewer years")
            }
            None => format!(
                "a back-test needs at least {FEWEST_PAPERS} of them to train on, and {FEWEST_PAPERS} from later years to test"
            ),
        };
        format!(
            "This file cannot be back-tested: {}{cited} had reached age {} by {through}, and {need}. It can still be forecast.",
            counted(usable, "paper"),
            self.until_age
        )
    }

    /// The only place where later counts are read for a model, and only the training papers'.
    pub fn task<'a>(&self, corpus: &'a Corpus, share: Share) -> Task<'a> {
        let year = |paper: Paper| corpus.papers().year(paper);
        let cohorts = |papers: &[Paper]| -> Vec<Cohort<'a>> {
            let cohort = |papers: &[Paper]| Cohort {
                view: corpus.as_of(year(papers[0]) + self.observe_age as Year),
                papers: papers.to_vec(),
            };
            papers.chunk_by(|&one, &next| year(one) == year(next)).map(cohort).collect()
        };
        let training = self.training_papers(corpus);
        Task {
            observe_age: self.observe_age,
            horizon: self.horizon(),
            targets: self.later_counts(corpus, &training),
            training: cohorts(&training),
            test: cohorts(&self.test_papers(corpus)),
            share,
        }
    }

    pub(crate) fn later_counts(&self, corpus: &Corpus, papers: &[Paper]) -> Matrix {
        let counts = papers.iter().filter_map(|&paper| Self::counts(corpus, paper, self.until_age));
        Matrix::from_counts(self.horizon(), counts.map(|counts| &counts[self.observe_age + 1..]))
    }
}
