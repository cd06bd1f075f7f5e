//! What the embedder gives a run, and what it learns from it.

use std::sync::mpsc;

use compiler::abi::{Event, event};
use host::{Access, OUTPUT_KEPT, Observer, Outcome, Settings, Stream, SystemClock, WorkSpan};

use crate::{output_of, run_text};

#[derive(Default)]
struct Recorder {
    events: Vec<Event>,
    accesses: Vec<Access>,
    dumps: Vec<(String, WorkSpan)>,
}

impl Observer for Recorder {
    fn events(&mut self, events: &[Event]) {
        self.events.extend(events);
    }

    fn work_span(&mut self) -> WorkSpan {
        let marks = self.events.iter().filter(|it| it.kind() == event::MARK).count() as i64;
        WorkSpan { work: 10 * marks, span: 2 * marks, burdened_span: 3 * marks }
    }

    fn dump(&mut self, tag: &str, measure: WorkSpan) {
        self.dumps.push((tag.to_owned(), measure));
    }

    fn access(&mut self, access: Access) {
        self.accesses.push(access);
    }
}

fn record(text: &str) -> Recorder {
    let mut recorder = Recorder::default();
    assert_eq!(run_text(text, Settings::default(), &mut recorder).0, Outcome::Exited(0));
    recorder
}

#[test]
fn the_observer_answers_cilkscale() {
    let recorder = record(
        r#"#include <cilk/cilkscale.h>
        int main(void) {
          wsp_t start = wsp_getworkspan(), end = wsp_getworkspan();
          wsp_dump(wsp_add(wsp_sub(end, start), end), "sum");
        }"#,
    );
    assert_eq!(recorder.dumps, [("sum".into(), WorkSpan { work: 30, span: 6, burdened_span: 9 })]);
}

#[test]
fn the_observer_hears_of_blocks_locks_and_accesses() {
    let recorder = record(
        r#"#include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        pthread_mutex_t mutex;
        int main(void) {
          char *text = malloc(40);
          pthread_mutex_lock(&mutex);
          snprintf(text, 40, "%.2s!", "abcdef");
          pthread_mutex_unlock(&mutex);
          free(text);
        }"#,
    );
    let notes = recorder.events.iter().filter(|it| it.kind() >= event::FIRST_NOTE);
    let (kinds, notes): (Vec<u8>, Vec<Event>) = notes.map(|&it| (it.kind(), it)).unzip();
    assert_eq!(kinds, [event::ALLOCATE, event::LOCK, event::UNLOCK, event::FREE]);
    assert_eq!((notes[0].small, notes[0].large), (40, notes[3].large));
    let accesses: Vec<_> = recorder.accesses.iter().map(|it| (it.size, it.is_write)).collect();
    assert_eq!(accesses, [(6, false), (2, false), (4, true)]);
    assert_eq!(u64::from(recorder.accesses[2].address), notes[0].large);
}

#[test]
fn the_observer_can_halt_an_endless_loop_and_a_long_sleep() {
    struct Impatient(u32);
    impl Observer for Impatient {
        fn should_halt(&mut self) -> bool {
            self.0 += 1;
            self.0 > 3
        }
    }
    for body in ["for (;;);", "sleep(100000);"] {
        let text = format!("#include <unistd.h>\nint main(void) {{ {body} }}");
        let settings =
            Settings { clock: Some(Box::new(SystemClock::start())), ..Settings::default() };
        assert_eq!(run_text(&text, settings, &mut Impatient(0)).0, Outcome::Halted);
    }
}

#[test]
fn counted_time_repeats_and_follows_work_and_sleep() {
    let text = r#"#include <ctimer.h>
        #include <unistd.h>
        int main(void) {
          ctimer_t timer;
          ctimer_start(&timer);
          for (volatile int i = 0; i < 100000; i++);
          sleep(1000);
          ctimer_stop(&timer);
          ctimer_measure(&timer);
          ctimer_print(timer, "all");
          return timer.elapsed.tv_nsec < 100000;
        }"#;
    let output = output_of(text, Settings::default());
    assert!(output.starts_with("Time(all) = 1000.00"), "{output}");
    assert_eq!(output, output_of(text, Settings::default()));
}

#[test]
fn output_is_streamed_or_its_end_is_kept() {
    let text = r#"#include <stdio.h>
        int main(void) { printf("%2000000d", 1); fputs("end", stderr); }"#;
    let output = output_of(text, Settings::default());
    assert!(output.len() == OUTPUT_KEPT && output.ends_with(" 1end"));

    let (sender, receiver) = mpsc::channel();
    let sink = Box::new(move |stream, bytes: &[u8]| sender.send((stream, bytes.len())).unwrap());
    assert_eq!(output_of(text, Settings { sink: Some(sink), ..Settings::default() }), "");
    assert_eq!(Vec::from_iter(receiver), [(Stream::Stdout, 2_000_000), (Stream::Stderr, 3)]);
}

#[test]
fn given_files_can_be_opened() {
    let text = r#"#include <stdio.h>
        int main(void) { int n; fscanf(fopen("./n.txt", "r"), "%d", &n); printf("%d", n + 1); }"#;
    let files = vec![("n.txt".to_owned(), b"41".to_vec())];
    assert_eq!(output_of(text, Settings { files, ..Settings::default() }), "42");
}

#[test]
fn the_heap_ends_at_the_limit_and_freed_blocks_are_joined() {
    let text = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(void) {
          void *blocks[99];
          int count = 0;
          while ((blocks[count] = malloc(1 << 20))) count++;
          for (int i = 0; i < count; i++) free(blocks[i * 7 % count]);
          printf("%d %d %d", count, !!malloc(count << 20), !!malloc(-1));
        }"#;
    let settings = Settings { memory_limit: Some(32 << 20), ..Settings::default() };
    let (_, host) = run_text(text, settings, &mut ());
    assert_eq!(host.output().text(), "23 1 0");
    assert!((31 << 20..=32 << 20).contains(&host.used_extent()));
}
