//! Inputs long enough to be shared among threads must give what a plain count gives, on any number of them.

use std::collections::{BTreeMap, BTreeSet};

use citecast_import::{Action, Import};

use crate::support::*;

const PAPERS: usize = 3000;

fn year(paper: usize) -> i32 {
    2000 + (paper * 7 % 10) as i32
}

/// `(citing, cited)` in no order, and some of them twice.
fn pairs() -> Vec<(usize, usize)> {
    let pairs = (0..60_000)
        .chain((0..60_000).step_by(997))
        .map(|at: usize| (at * 31 % PAPERS, (at * at / 7 + at / PAPERS) % PAPERS));
    pairs.filter(|(citing, cited)| citing != cited).collect()
}

fn id(paper: usize) -> String {
    format!("10.1000/p{paper}")
}

fn on_any_threads(files: &[String], check: impl Fn(&Import)) {
    for threads in [1, 3] {
        check(&rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| read(files)));
    }
}

#[test]
fn every_form_of_a_network_gives_its_links_and_counts() {
    let (pairs, mut distinct, mut repeats) = (pairs(), BTreeSet::new(), Vec::new());
    pairs.iter().zip(2..).for_each(|(&pair, line)| repeats.extend((!distinct.insert(pair)).then_some(line)));
    let mut expected: Vec<String> = distinct.iter().map(|&(from, to)| format!("{}>{}", id(from), id(to))).collect();
    expected.sort();
    let mut counts: BTreeMap<String, Vec<u32>> =
        (0..PAPERS).map(|paper| (id(paper), vec![0; (2010 - year(paper)) as usize])).collect();
    for &(citing, cited) in &distinct {
        counts.get_mut(&id(cited)).unwrap()[(year(citing) - year(cited)).max(0) as usize] += 1;
    }

    let papers: String = (0..PAPERS).map(|paper| format!("{},{}\n", id(paper), year(paper))).collect();
    let plain: String = pairs.iter().map(|&(from, to)| format!("{},{}\n", id(from), id(to))).collect();
    let dated: String =
        pairs.iter().map(|&(from, to)| format!("doi:{},doi:{},{},P0Y\n", id(from), id(to), year(from))).collect();
    let record = |paper: usize| {
        let cited = distinct.range((paper, 0)..(paper + 1, 0));
        let list: Vec<_> = cited.map(|&(_, to)| format!("Name{} A, {}, J, V1, P{to}", to % 9, year(to))).collect();
        format!("J\tName{}, A\tT\t{}\t1\t{paper}\t{}\t{}\n", paper % 9, year(paper), list.join("; "), id(paper))
    };
    let forms = [
        (vec![format!("id,year\n{papers}"), format!("citing,cited\n{plain}")], true),
        (vec![format!("citing,cited,creation,timespan\n{dated}")], true),
        (vec![format!("PT\tAU\tTI\tPY\tVL\tBP\tCR\tUT\n{}", (0..PAPERS).map(record).collect::<String>())], false),
    ];
    for (files, has_repeats) in forms {
        on_any_threads(&files, |import| {
            assert!(links(import) == expected);
            let corpus = &import.corpus;
            for (paper, record) in corpus.papers().all().zip(records(corpus)) {
                assert_eq!(record.history.unwrap().yearly, counts[record.id]);
                assert!(corpus.citers(paper).is_sorted() && corpus.references(paper).is_sorted());
            }
            assert!(!has_repeats || rows(import, Action::Merged, "given before") == repeats);
        });
    }
}

#[test]
fn a_long_table_may_be_ordered_by_paper_or_by_year() {
    let count = |paper: usize, cited_in: i32| (paper as u32 + cited_in as u32) % 5;
    let mut cells: Vec<(usize, i32)> =
        (0..PAPERS).flat_map(|paper| (year(paper)..2010).map(move |cited_in| (paper, cited_in))).collect();
    for by_year in [false, true] {
        cells.sort_by_key(|&(_, cited_in)| if by_year { cited_in } else { 0 });
        let body: String =
            cells.iter().map(|&(paper, at)| format!("{paper},{},{at},{}\n", year(paper), count(paper, at))).collect();
        on_any_threads(&[format!("id,year,citation_year,count\n{body}0,1999,2005,9\n")], |import| {
            assert_eq!(import.corpus.papers().len(), PAPERS);
            for record in records(&import.corpus) {
                let expected: Vec<u32> = (record.year..2010).map(|at| count(record.id.parse().unwrap(), at)).collect();
                assert_eq!(record.history.unwrap().yearly, expected);
            }
            assert_eq!(rows(import, Action::Skipped, "another year"), [cells.len() as u32 + 2]);
        });
    }
}

#[test]
fn made_up_ids_never_collide() {
    // The second title gives the id that the first one's repeat would get.
    let titles = ["Moss", "Moss 2", "Moss", "Lichen", "Lichen", "Lichen 2"];
    let body: String = (0..5000).map(|row| format!("{},2000,1\n", titles[row % 6])).collect();
    on_any_threads(&[format!("title,year,citations\n{body}")], |import| {
        let first = ["2000-moss", "2000-moss-2", "2000-moss-3", "2000-lichen", "2000-lichen-2", "2000-lichen-2-2"];
        assert_eq!(ids(import)[..6], first);
        assert_eq!(ids(import).into_iter().collect::<BTreeSet<_>>().len(), 5000);
    });
}
