use citecast_corpus::Date;
use citecast_import::{File, Limits};
use citecast_study::{Answer, Inputs, Question, Settings, Study};

pub fn inputs(files: Vec<File>) -> Inputs {
    Inputs { files, ..Inputs::default() }
}

pub fn open(files: Vec<File>, settings: Settings) -> Study {
    Study::open(&inputs(files), settings, Limits::NATIVE, Date::new(2030, 6, 1).unwrap()).unwrap()
}

/// Runs every step that the question needs, as a front end does.
pub fn ask(study: &mut Study, question: &Question) -> Answer {
    loop {
        let answer = study.ask(question);
        if answer.missing.is_empty() {
            return answer;
        }
        answer.missing.into_iter().for_each(|step| study.record(step, step.run(&study.dataset.corpus, &|_| {})));
    }
}
