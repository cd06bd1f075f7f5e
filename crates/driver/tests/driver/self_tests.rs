use models::graph::CostModel;
use protocol::*;

use crate::ask;
use crate::lab::{Lab, Vary, example};

fn grade(lab: &mut Lab, asked: &QuestionsRequest, question: &str, answer: Answer) -> Verdict {
    ask!(lab, Grade, GradeRequest { asked: asked.clone(), question: question.to_owned(), answer })
}

fn wrong_answers(question: &Question) -> Vec<Answer> {
    match (&question.kind, &question.answer) {
        (AnswerKind::Choice { options }, right) => {
            (0..options.len() as u32).map(Answer::Choice).filter(|it| it != right).collect()
        }
        (_, Answer::Number(text)) => {
            let value: f64 = text.trim_end_matches('%').parse().unwrap();
            [value * 1.5 + 2.0, -1.0].map(|wrong| Answer::Number(wrong.to_string())).into()
        }
        (_, Answer::Choice(_)) => panic!("{} is numeric", question.id),
    }
}

#[test]
fn every_solution_is_accepted_and_wrong_answers_are_not() {
    for example in lessons::examples() {
        let (mut lab, setup) = (Lab::new(), example.setup());
        let size =
            lab.picture(&setup).report.sliders.into_iter().find(|it| it.name == "N").unwrap();
        let variants = [
            setup.clone(),
            setup.workers(1).slider("N", size.min),
            setup.workers(7).slider("N", size.value + 1).cost(CostModel::Operations),
            setup.workers(64).cost(CostModel::Unit),
        ];
        for (variant, setup) in variants.into_iter().enumerate() {
            let asked = QuestionsRequest { example: example.id.to_owned(), setup };
            let questions = ask!(lab, Questions, asked.clone());
            if variant == 0 {
                assert_eq!(questions.len(), example.exercises().len(), "{}", example.id);
            }
            for question in questions {
                let context = format!("{} in variant {variant}: {question:?}", example.id);
                assert!(!question.solution.contains("NaN"), "{context}");
                let verdict = grade(&mut lab, &asked, &question.id, question.answer.clone());
                assert!(matches!(verdict, Verdict::Right(_)), "{context}");
                for wrong in wrong_answers(&question) {
                    let verdict = grade(&mut lab, &asked, &question.id, wrong);
                    assert!(matches!(verdict, Verdict::Wrong(_)), "{context}");
                }
            }
        }
    }
}

#[test]
fn answers_follow_the_sliders() {
    let mut lab = Lab::new();
    let at = |n| QuestionsRequest { example: "fib".into(), setup: example("fib").slider("N", n) };
    let mut typed = |n, id, text: &str| grade(&mut lab, &at(n), id, Answer::Number(text.into()));
    assert!(matches!(typed(4, "best-speedup", "１７/８"), Verdict::Right(_)));
    assert!(matches!(typed(5, "best-speedup", "17/8"), Verdict::Wrong(_)));
    assert!(matches!(typed(4, "best-speedup", "2,125"), Verdict::Unclear(_)));
    assert!(matches!(typed(3, "next-span", "8"), Verdict::Right(_)));
    let Verdict::Wrong(reply) = typed(3, "next-span", "17") else { panic!("17 is the work") };
    assert!(reply.contains("which is the work"));
}
