//! What happens on the network, in sentences.

use charts::TimeUnit;
use charts::number::{counted, grouped, percent};
use models::network::{Channel, Happening, Means, Network, Run, Step, Transfer};

pub fn narration(run: &Run, step: &Step) -> String {
    let what = match step.happening {
        Happening::Finished => return summary(run),
        Happening::Begun { transfer } => begun(&run.transfers[transfer]),
        Happening::Left { transfer } => {
            let it = &run.transfers[transfer];
            format!("{} sets off, to hold each link for {}", subject(it), duration(it.duration))
        }
        Happening::Blocked { transfer, leg } => {
            let it = &run.transfers[transfer];
            format!("{} is blocked, because {} is in use", subject(it), name(it.legs[leg].channel))
        }
        Happening::Granted { transfer, leg } => {
            let (it, leg) = (&run.transfers[transfer], run.transfers[transfer].legs[leg]);
            let wait = duration(leg.granted - leg.reached);
            format!("{} gets {}, after waiting {wait}", subject(it), name(leg.channel))
        }
        Happening::Arrived { transfer } => {
            let it = &run.transfers[transfer];
            format!("{} arrives: {}", subject(it), breakdown(it))
        }
        Happening::Computes { processor, what: "" } => {
            format!("processor {processor} makes an access without a stall")
        }
        Happening::Computes { processor, what } => {
            format!("processor {processor} starts work on {what}")
        }
    };
    let is_a_state = matches!(step.happening, Happening::Blocked { .. });
    let others = match (step.others, is_a_state) {
        (0, _) => String::new(),
        (1, true) => " So is one other.".into(),
        (1, false) => " One other does so at the same moment.".into(),
        (count, true) => format!(" So are {count} others."),
        (count, false) => format!(" {count} others do so at the same moment."),
    };
    format!("At {}, {what}.{others}", duration(step.time))
}

pub fn summary(run: &Run) -> String {
    let time = duration(run.time);
    let blocked = run.transfers.iter().filter(|it| it.blocking() > 0).count();
    match &run.transfers[..] {
        [] => format!("Finished after {time}, without using the network."),
        [only] => format!("Finished after {time}: {}.", breakdown(only)),
        all if blocked == 0 => format!(
            "Finished after {time}. None of {} was blocked.",
            counted(all.len() as u64, "transfer")
        ),
        all => format!(
            "Finished after {time}. Of {}, {} had to wait for a link.",
            counted(all.len() as u64, "transfer"),
            percent(blocked as f64 / all.len() as f64)
        ),
    }
}

pub fn describe(network: Network) -> String {
    format!(
        "{} of {} processors, with a diameter of {}.",
        network.topology.title(),
        network.processors,
        counted(network.diameter() as u64, "hop")
    )
}

pub fn duration(nanoseconds: u64) -> String {
    TimeUnit::of_nanoseconds(nanoseconds).text(nanoseconds)
}

fn begun(it: &Transfer) -> String {
    let Transfer { owner, from, to, what, .. } = *it;
    let bytes = grouped(it.bytes);
    match it.means {
        Means::Message => {
            format!("processor {owner} starts up to send {what} to {to}: {bytes} bytes")
        }
        Means::Memory if owner == to => {
            format!("processor {owner} asks {from}’s memory for {what}")
        }
        Means::Memory => format!("processor {owner} writes {what} to {to}’s memory"),
    }
}

fn subject(it: &Transfer) -> String {
    let noun = match it.means {
        Means::Message => "message",
        Means::Memory if it.page.is_some() => "page",
        Means::Memory => "data",
    };
    format!("the {noun} from {} to {}", it.from, it.to)
}

fn breakdown(it: &Transfer) -> String {
    let lead = if it.means == Means::Message { "start-up" } else { "latency" };
    let hops = Some(it.hop_time())
        .filter(|&time| time > 0)
        .map(|time| format!(" + {} hops", duration(time)));
    format!(
        "{} {lead} + {} blocking{} + {} transfer",
        duration(it.ready - it.begun),
        duration(it.blocking()),
        hops.unwrap_or_default(),
        duration(it.duration)
    )
}

fn name(channel: Channel) -> String {
    match channel {
        Channel::Out(at) => format!("the way out of {at}"),
        Channel::In(at) => format!("the way into {at}"),
        Channel::Link(from, to) => format!("the link from {from} to {to}"),
        Channel::Bus => "the bus".into(),
        Channel::Hub => "the hub".into(),
    }
}
