//! Supply markers against supply lines. It is advice, as a player can buy supply that no line brings.

use ezoc_audit::{Plan, Replay};
use ezoc_core::supply::{self, Trace};
use ezoc_core::{Change, Mark, Named, Position};
use ezoc_draw::{Frame, Picture, Scene};
use ezoc_vassal::Log;
use ezoc_words::{Arg, Words, msg};

use crate::explain::Explainer;
use crate::report::Report;
use crate::{Side, Status, Supply};

/// The most slips of one turn that are drawn, and how many hexes are shown round each.
const MOST_PICTURES: usize = 12;
const RADIUS: u32 = 7;

parts! {
    /// A unit whose supply marker does not go with its line.
    pub struct SupplySlip {
        /// Its id.
        pub unit: String,
        /// Its hex.
        pub hex: String,
        /// True if it has no line and no marker; false if it has both.
        pub missing: bool,
        /// Its line, or where that is cut.
        pub supply: Supply,
        /// The same in words.
        pub text: String,
    }

    /// Every unit's supply at one moment, against its marker.
    pub struct SupplyCheck {
        /// The log's step after which it is made; `None` for a position as it stands.
        pub step: Option<usize>,
        /// How many units were traced.
        pub traced: usize,
        /// Those whose marker is missing, or should be gone.
        pub slips: Vec<SupplySlip>,
        /// The count in a sentence.
        pub summary: String,
        /// What was left out, and what the lines rest on.
        pub remarks: Vec<String>,
    }
}

fn is_slip(trace: &Trace, position: &Position) -> bool {
    let status = position.unit(trace.unit).status;
    let is_marked = status.contains(Status::OutOfSupply) || status.contains(Status::EmergencySupply);
    is_marked == (trace.line.is_some() && trace.cuts.is_empty())
}

impl SupplySlip {
    fn new(trace: &Trace, position: &Position, words: Words) -> Self {
        let supply = Supply::new(trace, position, words);
        let unit = position.name(trace.unit);
        let hex = position.map().label(trace.hex);
        let text = words.say(if supply.traced {
            msg!(SupplyMarkerStale { unit: &unit, hex: &hex, line: &supply.text })
        } else {
            msg!(SupplyMarkerMissing { unit: &unit, hex: &hex, line: &supply.text })
        });
        Self { unit, hex, missing: !supply.traced, supply, text }
    }
}

impl SupplyCheck {
    pub(crate) fn new(position: &Position, step: Option<usize>, words: Words) -> Self {
        let mut traces = Vec::new();
        let mut remarks = Vec::new();
        let mut sourceless = Vec::new();
        for &side in Side::ALL.iter().filter(|&&side| position.deployed(side).next().is_some()) {
            let Some(own) = supply::trace(position, side) else {
                sourceless.push(side);
                continue;
            };
            if side == Side::Axis && position.marked(Mark::ConvertedRail).next().is_none() {
                remarks.push(words.say(msg!(SupplyNoTrack)));
            }
            traces.extend(own);
        }
        if !sourceless.is_empty() {
            remarks.push(words.say(msg!(SupplyMarkSources { side: words.all_words(sourceless) })));
        }
        let traced = traces.len();
        traces.retain(|trace| is_slip(trace, position));
        let lines = traces.iter().flat_map(|trace| trace.line.iter().flatten().flatten().chain([&trace.hex]));
        let assumes = Explainer::on(position, words).assumes(&[], &Vec::from_iter(lines.copied()), &[]);
        remarks.extend(assumes.into_iter().map(|given| given.text));
        let origin = Arg::word(position.rules().entry(position.rules().supply.overland.rule).origin);
        let count = words.say(if traced == 0 {
            msg!(SupplyUntraced)
        } else {
            msg!(SupplySlips { count: traces.len(), traced, origin })
        });
        let summary = words.say(match step {
            Some(step) => msg!(SupplyAtStep { step, count }),
            None => msg!(SupplyNow { count }),
        });
        let slips = traces.iter().map(|trace| SupplySlip::new(trace, position, words)).collect();
        Self { step, traced, slips, summary, remarks }
    }

    pub(crate) fn tell(&self, report: &mut Report) {
        report.line(&self.summary).items("  - ", self.slips.iter().map(|slip| &slip.text));
        report.items("  ", &self.remarks).gap();
    }

    fn pictures(&self, position: &Position, words: Words) -> Vec<Picture> {
        let picture = |slip: &SupplySlip| {
            let mut scene = Scene::new(position, &[], words);
            scene.show_supply();
            scene.paint(None, Frame { centre: position.map().find(&slip.hex), radius: RADIUS })
        };
        self.slips.iter().take(MOST_PICTURES).map_while(picture).collect()
    }
}

/// A save is checked as it stands, and a log just before the first drag of each turn, when the markers should be right.
pub(super) fn check_turns(
    log: &Log,
    mut replay: Replay,
    plan: &Plan,
    illustrated: bool,
    words: Words,
) -> Vec<(SupplyCheck, Vec<Picture>)> {
    let mut checks = Vec::new();
    let mut played = 0;
    for opening in if log.steps.is_empty() { vec![0] } else { plan.turn_openings() } {
        for at in played..opening {
            replay.advance(at);
        }
        played = opening;
        let step = opening.checked_sub(1).map_or(0, |last| log.steps[last].number);
        let weather = plan.period_at(log.steps.get(opening).map_or(step, |next| next.number)).weather;
        replay.state.position_mut().set(Change::TurnWeather(weather.turn_weather));
        let position = replay.state.position();
        let check = SupplyCheck::new(position, Some(step).filter(|_| !log.steps.is_empty()), words);
        let pictures = if illustrated { check.pictures(position, words) } else { Vec::new() };
        checks.push((check, pictures));
    }
    checks
}
