//! Keeps one worker busy with the latest request of each of its channels.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use futures::channel::oneshot;
use leptos::prelude::*;
use protocol::{Channel, Progress, Reply, Request};

use super::connection::{Connection, Message, RequestId};
use super::lane::{Answer, Flight, Lane, Pending, Phase};
use super::{Asker, Status};
use crate::engine::attachments::{attach, attachment_of};
use crate::engine::is_isolated;

/// A request that is no longer wanted may run this long in all before it is cancelled.
const GRACE: Duration = Duration::from_millis(50);
/// A worker that ignores a cancellation for this long is replaced.
const PATIENCE: Duration = Duration::from_secs(5);
/// Without shared memory, a worker that is running a program cannot hear one at all.
const PATIENCE_WITHOUT_ISOLATION: Duration = Duration::from_millis(30);

/// Each has a worker of its own, started on first use. Running a program blocks a worker, and
/// neither the player nor a slider should wait for an analysis that only a chart needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Station {
    Pictures,
    Sweeps,
    Predictions,
    Races,
}

impl Station {
    pub const ALL: [Station; 4] =
        [Station::Pictures, Station::Sweeps, Station::Predictions, Station::Races];

    pub fn of(channel: Channel) -> Station {
        match channel {
            Channel::Speedup
            | Channel::Grain
            | Channel::Questions
            | Channel::Grade
            | Channel::Fit
            | Channel::Pose
            | Channel::Check => Station::Sweeps,
            Channel::Prediction | Channel::Scalability | Channel::Ir => Station::Predictions,
            Channel::Races | Channel::Cache | Channel::CacheFrame => Station::Races,
            Channel::MissCurve | Channel::Workloads => Station::Predictions,
            Channel::Description | Channel::Trial => Station::Sweeps,
            _ => Station::Pictures,
        }
    }

    /// Signals only schedule their effects, so nothing calls back in while a client is borrowed.
    pub fn with<T>(self, action: impl FnOnce(&mut Client) -> T) -> T {
        thread_local! {
            static CLIENTS: RefCell<HashMap<Station, Client>> = RefCell::default();
        }
        CLIENTS.with_borrow_mut(|all| action(all.entry(self).or_insert_with(|| Client::new(self))))
    }
}

pub struct Client {
    pub status: ArcRwSignal<Status>,
    station: Station,
    /// `None` before the first request, and after a failure.
    connection: Option<Connection>,
    lanes: HashMap<(Asker, Channel), Lane>,
    last_id: RequestId,
}

impl Client {
    pub fn ask(&mut self, asker: Asker, mut request: Request) -> oneshot::Receiver<Answer> {
        let channel = request.channel();
        let (answer, receiver) = oneshot::channel();
        let bytes = postcard::to_allocvec(&request).expect("requests can be serialised");
        let attachment = request.text_mut().and_then(|text| attachment_of(text));
        let lane = self.lanes.entry((asker, channel)).or_default();
        lane.waiting = Some(Pending { bytes, attachment, answer });
        let needs_picture = matches!(channel, Channel::Frame | Channel::Timeline);
        match self.status.get_untracked() {
            // A new worker would not have the picture, and a running player asks again and again.
            Status::Failed(reason) if needs_picture => lane.fail(&reason),
            _ if self.connection.is_none() => self.replace_worker(),
            _ => self.advance(),
        }
        receiver
    }

    pub fn stop(&mut self, asker: Asker) {
        self.lanes_of(asker).for_each(Lane::stop);
        self.advance();
    }

    pub fn dismiss(&mut self, asker: Asker) {
        self.lanes_of(asker).for_each(|lane| lane.is_dismissed = true);
        self.stop(asker);
    }

    pub fn progress(&mut self, asker: Asker, channel: Channel) -> ArcRwSignal<Option<Progress>> {
        self.lanes.entry((asker, channel)).or_default().progress.clone()
    }

    pub fn replace_worker(&mut self) {
        self.lanes.values_mut().for_each(Lane::recall);
        self.status.set(Status::Starting);
        let station = self.station;
        match Connection::open(move |message| station.with(|client| client.receive(message))) {
            Ok(connection) => self.connection = Some(connection),
            Err(reason) => self.fail(reason),
        }
        self.advance();
    }

    fn new(station: Station) -> Client {
        let status = ArcRwSignal::new(Status::Starting);
        Client { status, station, connection: None, lanes: HashMap::new(), last_id: 0 }
    }

    /// Sends each waiting request, or clears the way for it.
    fn advance(&mut self) {
        self.lanes.retain(|_, lane| !lane.is_dismissed || lane.in_flight.is_some());
        let Some(connection) = &self.connection else { return };
        for lane in self.lanes.values_mut() {
            if let Some(flight) = &mut lane.in_flight {
                if flight.phase == Phase::Long && (flight.is_stopped || lane.waiting.is_some()) {
                    flight.phase = Phase::Cancelled;
                    connection.cancel(flight.id);
                    let patience =
                        if is_isolated() { PATIENCE } else { PATIENCE_WITHOUT_ISOLATION };
                    after(patience, self.station, flight.id, |client, _| client.replace_worker());
                }
            } else if let Some(request) = lane.waiting.take() {
                self.last_id = self.last_id % RequestId::MAX + 1;
                let id = self.last_id;
                connection.send(id, &request.bytes, request.attachment.clone());
                lane.in_flight =
                    Some(Flight { id, request, phase: Phase::Young, is_stopped: false });
            }
        }
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Ready => self.status.set(Status::Ready),
            Message::Started(id) => after(GRACE, self.station, id, Client::end_grace),
            Message::Progress(id, bytes) => {
                if let Some(lane) = self.lane_of(id) {
                    lane.progress.set(postcard::from_bytes(&bytes).ok());
                }
            }
            Message::Reply { id, bytes, is_partial, attachment } => {
                match (read_reply(&bytes, attachment), self.lane_of(id)) {
                    (Ok(reply), Some(lane)) => lane.land(reply, is_partial),
                    (Ok(_), None) => {}
                    (Err(error), _) => {
                        self.fail(format!("The engine's answer was unreadable: {error}"))
                    }
                }
                self.advance();
            }
            Message::Failed(reason) => self.fail(reason),
        }
    }

    fn end_grace(&mut self, id: RequestId) {
        if let Some(flight) = self.lane_of(id).and_then(|lane| lane.in_flight.as_mut()) {
            flight.phase = Phase::Long;
        }
        self.advance();
    }

    fn fail(&mut self, reason: String) {
        self.connection = None;
        self.lanes.values_mut().for_each(|lane| lane.fail(&reason));
        self.status.set(Status::Failed(reason));
    }

    fn lanes_of(&mut self, asker: Asker) -> impl Iterator<Item = &mut Lane> {
        self.lanes.iter_mut().filter(move |((owner, _), _)| *owner == asker).map(|(_, lane)| lane)
    }

    fn lane_of(&mut self, id: RequestId) -> Option<&mut Lane> {
        self.lanes.values_mut().find(|lane| lane.in_flight.as_ref().is_some_and(|it| it.id == id))
    }
}

fn read_reply(bytes: &[u8], attachment: Option<web_sys::Blob>) -> postcard::Result<Reply> {
    let mut reply: Reply = postcard::from_bytes(bytes)?;
    if let Some((text, whole)) = reply.text_mut().zip(attachment) {
        attach(text, whole);
    }
    Ok(reply)
}

/// Acts after the delay, if the request is still in flight then.
fn after(delay: Duration, station: Station, id: RequestId, action: fn(&mut Client, RequestId)) {
    let if_in_flight = move |client: &mut Client| {
        if client.lane_of(id).is_some() {
            action(client, id);
        }
    };
    set_timeout(move || station.with(if_in_flight), delay);
}
