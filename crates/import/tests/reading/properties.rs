//! Random corpora, written by an independent CSV writer in random dialects, must come back as they were.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::support::*;

const FIRST: i32 = 2000;
const LAST: i32 = 2006;

#[derive(Clone, Debug)]
struct Dialect {
    separator: u8,
    line_end: &'static str,
    quote_all: bool,
    title_rows: bool,
    empty_column: bool,
    decimals: &'static str,
    utf16: bool,
}

fn dialects() -> impl Strategy<Value = Dialect> {
    let separators = prop::sample::select(&b",;\t|"[..]);
    let line_ends = prop::sample::select(&["\n", "\r\n", "\r"][..]);
    (separators, line_ends, any::<[bool; 4]>(), prop::sample::select(&["", ".0", ",00"][..])).prop_map(
        |(separator, line_end, [quote_all, title_rows, empty_column, utf16], decimals)| Dialect {
            separator,
            line_end,
            quote_all,
            title_rows,
            empty_column,
            decimals,
            utf16,
        },
    )
}

impl Dialect {
    fn write(&self, header: &str, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
        let mut text = if self.title_rows { ["My papers, 2007", "", ""].join(self.line_end) } else { String::new() };
        let style = if self.quote_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        for row in std::iter::once(header.split(',').map(String::from).collect()).chain(rows) {
            let mut writer = csv::WriterBuilder::new().delimiter(self.separator).quote_style(style).from_writer(vec![]);
            writer.write_record(self.empty_column.then(String::new).into_iter().chain(row)).unwrap();
            let line = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            text.extend([line.strip_suffix('\n').unwrap(), self.line_end]);
        }
        match self.utf16 {
            true => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            false => text.into(),
        }
    }

    fn number(&self, number: impl ToString) -> String {
        number.to_string() + self.decimals
    }
}

#[derive(Clone, Debug)]
struct Network {
    /// Id, year and title.
    papers: Vec<(String, i32, String)>,
    links: BTreeSet<(usize, usize)>,
}

fn networks() -> impl Strategy<Value = Network> {
    let ids = btree_set("[01a]{1,14}|[aB]\"[,;]é", 2..12);
    let details = vec((FIRST..=LAST, "[aé\",;|\t\n\r ]{0,12}"), 12);
    (ids, details, vec((0..12usize, 0..12usize), 0..40)).prop_map(|(ids, details, links)| {
        let mut papers: Vec<_> = ids.into_iter().zip(details).map(|(id, (year, title))| (id, year, title)).collect();
        (papers[0].1, papers[1].1) = (LAST, FIRST + 1);
        let links = links.into_iter().map(|(citing, cited)| (citing % papers.len(), cited % papers.len()));
        Network { links: links.chain([(0, 1)]).filter(|(citing, cited)| citing != cited).collect(), papers }
    })
}

impl Network {
    fn count(&self, paper: usize, year: i32) -> u32 {
        let dated = |citing: usize| self.papers[citing].1.max(self.papers[paper].1);
        self.links.iter().filter(|&&(citing, cited)| cited == paper && dated(citing) == year).count() as u32
    }

    /// The network, age, calendar and long layouts.
    fn layouts(&self, dialect: &Dialect) -> [Vec<Vec<u8>>; 4] {
        let all = || 0..self.papers.len();
        let row = |paper: usize, rest: &mut dyn Iterator<Item = String>| {
            let (id, year, title) = self.papers[paper].clone();
            [id, dialect.number(year), title].into_iter().chain(rest).collect::<Vec<_>>()
        };
        let cell = |paper, year| if year > LAST { String::new() } else { dialect.number(self.count(paper, year)) };
        let wide = |first: &dyn Fn(usize) -> i32, headers: &str| {
            let rows = all().map(|paper| row(paper, &mut (first(paper)..).take(7).map(|year| cell(paper, year))));
            vec![dialect.write(&format!("id,year,title,{headers}"), rows)]
        };
        let long = all().flat_map(|paper| (self.papers[paper].1..=LAST).map(move |year| (paper, year)));
        let long = long.map(|(paper, year)| row(paper, &mut [dialect.number(year), cell(paper, year)].into_iter()));
        let links =
            self.links.iter().map(|&(citing, cited)| [citing, cited].map(|at| self.papers[at].0.clone()).to_vec());
        let papers = all().map(|paper| row(paper, &mut std::iter::empty()));
        [
            vec![dialect.write("Citing,Cited", links), dialect.write("Paper ID,YEAR,Title", papers)],
            wide(&|paper| self.papers[paper].1, "c0,c1,c2,c3,c4,c5,c6"),
            wide(&|_| FIRST, "2000,2001,2002,2003,2004,2005,2006"),
            vec![dialect.write("id,year,title,Citation Year,count", long)],
        ]
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_layout_in_every_dialect_gives_the_same_corpus(network in networks(), dialect in dialects()) {
        let mut order: Vec<usize> = (0..network.papers.len()).collect();
        order.sort_by_key(|&paper| network.papers[paper].1);
        for files in network.layouts(&dialect) {
            let import = read(&files);
            prop_assert_eq!(&import.report.issues, &[]);
            prop_assert_eq!(import.corpus.papers().len(), order.len());
            for (record, &paper) in records(&import.corpus).iter().zip(&order) {
                let (id, year, title) = &network.papers[paper];
                let yearly: Vec<u32> = (*year..=LAST).map(|year| network.count(paper, year)).collect();
                prop_assert_eq!((record.id, record.title), (&id[..], title.trim()));
                prop_assert_eq!(history(&import, id), (*year, Some(0), yearly, 0));
            }
        }
    }

    #[test]
    fn later_rows_do_not_change_how_earlier_ones_are_read(network in networks(), dialect in dialects()) {
        let table = |through: i32| {
            let kept = network.papers.iter().filter(|paper| paper.1 <= through);
            let rows = kept.map(|(_, year, title)| vec![format!("T{title}"), year.to_string(), "1".to_owned()]);
            read(&[dialect.write("title,year,citations", rows)])
        };
        let (whole, early) = (table(LAST), table(FIRST + 3));
        prop_assert!(records(&whole.corpus).starts_with(&records(&early.corpus)));
    }
}
