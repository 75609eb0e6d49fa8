//! One move's verdict, and its reasons in words.

use std::collections::BTreeSet;

use ezoc_core::{Hex, Stage, Terrain, UnitId, named};
use ezoc_files::spreadsheet::counters::Column;
use ezoc_files::{Arg, Message, msg};

use super::Source;
use super::claim::{Claim, Route};
use super::doubt::Appeal;
use super::judge::Judge;
use super::miss::{cause, traced};
use super::phases::is_main;
use crate::{Assumption, Board, Class, Kind, Mp, Phase, Refusal, Side};

named! {
    /// What the audit makes of a move.
    #[non_exhaustive]
    pub enum Verdict: "verdict" {
        /// No route is legal, whatever is guessed or not known:
        Illegal = "illegal",
        /// It fails, but only on a stand-in or a guess:
        Doubtful = "doubtful",
        /// Something is missing, or it is no ordinary move:
        NotJudged = "not-judged",
        /// A legal route ends where the unit did:
        LegalByRoute = "legal-by-route",
        /// The unit was put down hex by hex, along a legal path:
        Legal = "legal",
    }
}

parts! {
    /// All of one unit's drags in one phase.
    pub struct AuditedMove {
        /// The unit's id on the board that the log opens as.
        pub unit: String,
        /// VASSAL's id for its piece.
        pub piece: String,
        /// Whose it is, if that is known.
        pub side: Option<Side>,
        /// The log's steps that hold its first drag and its last.
        pub steps: [usize; 2],
        /// The phase that it is judged in.
        pub phase: Phase,
        /// Where it set out; `None` if it was placed on the map.
        pub from: Option<String>,
        /// Where it was put down, in order.
        pub drops: Vec<String>,
        /// The verdict.
        pub verdict: Verdict,
        /// The kind of move that is legal, or would be, or comes nearest.
        pub kind: Option<Kind>,
        /// What a legal move costs.
        pub cost: Option<Mp>,
        /// The legal route; for a fault, the nearest miss.
        pub path: Vec<String>,
        /// The rules that it breaks, on the figures and guesses as they stand.
        pub refusals: Vec<Refusal>,
        /// For a move that is doubtful or not judged, a word for each cause, such as `stand-in` or `retreat`.
        pub causes: Vec<String>,
        /// The causes, the nearest miss and other remarks, a sentence each.
        pub remarks: Vec<String>,
        /// What the verdict rests on.
        pub assumes: Vec<Assumption>,
        /// The unit and its drops, in a line.
        pub text: String,
    }
}

impl AuditedMove {
    pub(super) fn because(&mut self, verdict: Verdict, cause: Message, board: &Board) {
        self.verdict = verdict;
        self.causes.push(cause.id.trim_start_matches("cause-").to_owned());
        self.remarks.push(board.words().say(cause));
    }

    /// An accepted trace may still be wrong, so an accusation names the traced hexes on its way.
    fn note_tracing(&mut self, claim: &Claim, board: &Board) {
        let path = self.path.iter().filter_map(|label| board.position().map().find(label));
        let hexes = path.chain([claim.origin()]).chain(claim.drops.iter().copied());
        let Some(traced) = board.explainer().traced(hexes) else { return };
        self.remarks.push(traced.text.clone());
        self.assumes.retain(|other| other.basis != traced.basis);
        self.assumes.push(traced);
    }

    /// The reasons, a sentence at a time.
    pub(super) fn reasons(&self) -> impl Iterator<Item = &String> {
        self.refusals.iter().map(|refusal| &refusal.text).chain(&self.remarks)
    }
}

impl Judge<'_> {
    /// A unit's move, with no verdict yet.
    pub(super) fn blank(&self, id: UnitId, steps: [usize; 2], from: Option<Hex>, drops: &[Hex]) -> AuditedMove {
        let unit = self.replay.board.position().unit(id);
        AuditedMove { side: Some(unit.side), ..self.piece_move(&unit.id, self.replay.piece_id(id), steps, from, drops) }
    }

    /// The moves of the pieces that the spreadsheet does not explain.
    pub(super) fn note_strays(&mut self, steps: std::ops::Range<usize>) {
        let mut pieces = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (step, stray) in steps.flat_map(|step| self.replay.strays(step + 1).iter().map(move |stray| (step, stray)))
        {
            pieces.entry(&stray.piece).or_default().push((step, stray));
        }
        for drags in pieces.into_values() {
            let ((first, stray), drops) = (drags[0], Vec::from_iter(drags.iter().map(|(_, stray)| stray.to)));
            let mut ruled =
                self.piece_move(&stray.name, &stray.piece, [first, drags[drags.len() - 1].0], Some(stray.from), &drops);
            ruled.because(Verdict::NotJudged, msg!("cause-unlisted"), &self.replay.board);
            self.moves.push((ruled, None));
        }
    }

    fn piece_move(&self, name: &str, piece: &str, steps: [usize; 2], from: Option<Hex>, drops: &[Hex]) -> AuditedMove {
        let board = &self.replay.board;
        let (from, drops) = (from.map(|hex| board.label(hex)), board.labels(drops));
        AuditedMove {
            text: format!("{name} {}", from.iter().chain(&drops).cloned().collect::<Vec<_>>().join(" → ")),
            unit: name.to_owned(),
            piece: super::tidy(piece),
            side: None,
            steps: steps.map(|step| self.plan.beats[step].number),
            phase: self.plan.segments[self.plan.beats[steps[1]].segment].phase,
            verdict: Verdict::NotJudged,
            kind: None,
            cost: None,
            path: Vec::new(),
            refusals: Vec::new(),
            causes: Vec::new(),
            remarks: Vec::new(),
            assumes: Vec::new(),
            from,
            drops,
        }
    }

    fn draft(&self, id: UnitId) -> AuditedMove {
        let legs = &self.open[&id].legs;
        self.blank(
            id,
            [legs[0].0, legs[legs.len() - 1].0],
            Some(legs[0].1.from),
            &Vec::from_iter(legs.iter().map(|(_, leg)| leg.to)),
        )
    }

    /// A unit that ends where it began has not moved, unless an overrun took it there.
    pub(super) fn close_in_place(&mut self, id: UnitId) {
        let (ruled, journey) = (self.draft(id), &self.open[&id]);
        if let Some(progress) = journey.mover.progress {
            let path = self.replay.board.labels(&journey.path);
            self.moves.push((
                AuditedMove {
                    verdict: Verdict::LegalByRoute,
                    kind: Some(Kind::Overrun),
                    cost: Some(progress.spent),
                    path,
                    ..ruled
                },
                None,
            ));
        }
        self.open.remove(&id);
    }

    /// Records a legal move, whose whole path is in its journey.
    pub(super) fn accept(&mut self, id: UnitId, claim: &Claim, route: &Route) {
        let (mut ruled, journey, board) = (self.draft(id), &self.open[&id], &self.replay.board);
        ruled.kind = Some(if journey.mover.progress.is_some() { Kind::Overrun } else { route.ruling.kind });
        (ruled.cost, ruled.path) = (Some(route.ruling.cost()), board.labels(&journey.path));
        ruled.verdict = if ruled.path == ruled.drops { Verdict::Legal } else { Verdict::LegalByRoute };
        ruled.assumes = board.explainer().assumes(&route.ruling.rules, &[], &[id]);
        ruled.assumes.extend(board.explainer().traced([journey.legs[0].1.from].iter().chain(&journey.path).copied()));
        let beside = route
            .path
            .iter()
            .flat_map(|&hex| board.position().map().within(hex, 1))
            .flat_map(|hex| self.replay.readings(hex));
        let unknown: BTreeSet<_> = beside.filter(|piece| piece.unknown).map(|piece| &piece.name).collect();
        let remarks = [
            (!claim.overrun && claim.drops.iter().any(|hex| !route.path.contains(hex)))
                .then(|| msg!("audit-not-by-drops")),
            route.activated.then(|| msg!("audit-activated")),
            (Stage::of(ruled.phase) == Stage::Reaction && !claim.attacks_known).then(|| msg!("audit-attacks")),
            (!unknown.is_empty()).then(|| msg!("audit-passes-unknown", pieces = board.words().some_of(&unknown))),
        ];
        ruled.remarks = remarks.into_iter().flatten().map(|remark| board.words().say(remark)).collect();
        ruled.remarks.extend(route.slips.iter().map(|slip| board.words().say(msg!("audit-slip", text = &slip.text))));
        self.moves.push((ruled, None));
        self.open.remove(&id);
        self.remember(id, route);
    }

    /// The legal way, if there is one. If not, each mover gets its verdict.
    pub(super) fn rule(&mut self, claim: &Claim) -> Option<Route> {
        let (mut ruled, mut picture) = (self.draft(claim.movers[0].id), None);
        let unpainted = |board: &Board, hexes: &[Hex]| {
            Vec::from_iter(
                hexes.iter().filter(|&&hex| board.position().map().tile(hex).unpainted).map(|&hex| board.label(hex)),
            )
        };
        let mut route = None;
        if let Some(cause) = self.unjudgeable(claim, &unpainted(&self.replay.board, &[claim.origin(), claim.goal()])) {
            ruled.because(Verdict::NotJudged, cause, &self.replay.board);
        } else if let Some(found) = claim.find(&mut self.replay.board) {
            let (board, blind) = (&self.replay.board, unpainted(&self.replay.board, &found.path));
            route = match self.allowances.maps(board.position().map()).filter(|_| !blind.is_empty()) {
                None => Some(found),
                Some([closed, _]) => {
                    let mut painted = board.fork();
                    painted.position_mut().set_map(closed.clone());
                    ruled.because(
                        Verdict::NotJudged,
                        msg!("cause-unpainted", hexes = board.words().some_of(&blind)),
                        board,
                    );
                    claim.find(&mut painted).filter(|found| unpainted(board, &found.path).is_empty())
                }
            };
        } else if let Some(cause) = self.excuse(claim) {
            ruled.because(Verdict::NotJudged, cause, &self.replay.board);
        } else {
            picture = self.fault(claim, &mut ruled);
        }
        for id in claim.ids() {
            self.replay.restore(id);
            if route.is_none() {
                let AuditedMove { unit, piece, steps, from, drops, text, .. } = self.draft(id);
                self.moves
                    .push((AuditedMove { unit, piece, steps, from, drops, text, ..ruled.clone() }, picture.take()));
                self.open.remove(&id);
            }
        }
        route
    }

    /// Why no ruling is even tried.
    fn unjudgeable(&self, claim: &Claim, unpainted: &[String]) -> Option<Message> {
        let (journey, phase, words) = (&self.open[&claim.movers[0].id], self.phase(), self.replay.board.words());
        let (own, length) = (
            journey.mover.unit.side == phase.side(),
            self.replay.board.position().map().distance(claim.origin(), claim.goal()),
        );
        let needed = [Column::Ma, Column::Class].into_iter().chain(claim.overrun.then_some(Column::Attack));
        let missing: Vec<_> = needed
            .filter(|&column| claim.movers.iter().any(|mover| mover.reading.missing.has(column)))
            .map(|column| words.word(column))
            .collect();
        Some(match journey.legs[0].1 {
            leg if Stage::of(phase) == Stage::Combat && length <= 3 && (leg.fights(phase) || leg.yields) => {
                msg!("cause-combat")
            }
            leg if is_main(phase) && !own && leg.overrun && length <= 3 => msg!("cause-retreat"),
            _ if !missing.is_empty() => msg!("cause-missing", values = words.all_of(missing)),
            _ if !unpainted.is_empty() => msg!("cause-unpainted", hexes = words.all_of(unpainted)),
            _ => return None,
        })
    }

    /// Why a move that fails may be no move at all.
    fn excuse(&self, claim: &Claim) -> Option<Message> {
        let (journey, beats, map) =
            (&self.open[&claim.movers[0].id], &self.plan.beats, self.replay.board.position().map());
        let (unit, (first, leg), ends) = (&journey.mover.unit, journey.legs[0], [claim.origin(), claim.goal()]);
        let far = map.distance(ends[0], ends[1]) > 2 * u32::from(unit.full.ma)
            && journey.legs.len() == 1
            && unit.class.is_ground();
        let ports = ends.iter().all(|&hex| map.within(hex, 1).any(|near| map.tile(near).terrain == Terrain::Water));
        let airfields = unit.class == Class::Foot
            && unit.full.stacking <= 2
            && ends.iter().all(|&hex| map.tile(hex).settlement.is_some());
        let announced =
            beats[first.saturating_sub(2)..(self.step + 2).min(beats.len())].iter().any(|beat| beat.cues.transport);
        let escorted = || {
            unit.class == Class::Supply
                && self
                    .open
                    .values()
                    .any(|other| other.mover.unit.blocks() && other.legs.iter().any(|(_, leg)| leg.to == ends[1]))
        };
        Some(match () {
            () if leg.placed.is_some_and(|placed| beats[placed].segment == beats[first].segment) => {
                msg!("cause-placed")
            }
            () if announced
                || journey.legs.iter().any(|(_, leg)| leg.drag.carried)
                || (far && (ports || airfields)) =>
            {
                msg!("cause-transport")
            }
            () if journey.legs.iter().any(|(_, leg)| leg.drag.vague) => msg!("cause-vague"),
            () if escorted() => msg!("cause-escort"),
            () => return None,
        })
    }

    /// Explains a move that fails, and decides whether it is illegal or only doubtful.
    fn fault(&mut self, claim: &Claim, ruled: &mut AuditedMove) -> Option<crate::Picture> {
        let (journey, beats) = (&self.open[&claim.movers[0].id], &self.plan.beats);
        let meanwhile = beats[journey.legs[0].0..=self.step.max(journey.legs[0].0)].iter().flat_map(|beat| &beat.legs);
        let enemies_moved =
            meanwhile.filter(|leg| leg.drag.unit.side != journey.mover.unit.side).map(|leg| leg.drag.id).collect();
        let weather_known = self.plan.weather_at(beats[self.step].number).1 != Source::Inferred;
        let appeal = Appeal {
            replay: &self.replay,
            claim,
            allowances: &self.allowances,
            scripts: self.scripts(claim),
            weather_known,
            enemies_moved,
        };
        let guessed_unit = claim
            .movers
            .iter()
            .any(|mover| mover.reading.guessed.has(Column::Side) || mover.reading.guessed.has(Column::Role));
        // No one eased map suits every rule: a unit that starts in a guessed city may not react, for one.
        let board = &self.replay.board;
        let guessed_ground = [claim.origin(), claim.goal()].iter().any(|&hex| board.position().map().is_guessed(hex));
        let causes = match appeal.hear() {
            Some(relief) => relief.doubts.iter().map(|&doubt| cause(&appeal, &relief, doubt)).collect(),
            None if guessed_ground && !guessed_unit => vec![(Verdict::Doubtful, traced(board, claim, &[]))],
            None => Vec::from_iter(
                guessed_unit.then(|| (Verdict::Doubtful, msg!("cause-guess", value = Arg::word(Column::Side)))),
            ),
        };
        ruled.verdict = Verdict::Illegal;
        let worst = causes.iter().map(|(verdict, _)| *verdict).max();
        causes
            .into_iter()
            .for_each(|(_, cause)| ruled.because(worst.unwrap_or(Verdict::Illegal), cause, &self.replay.board));
        if ruled.verdict == Verdict::NotJudged {
            return None;
        }
        let view = self.replay.board.nearest_miss(claim, ruled);
        if ruled.verdict == Verdict::Illegal {
            ruled.note_tracing(claim, &self.replay.board);
        }
        self.pictures_left = self.pictures_left.checked_sub(1)?;
        self.replay.board.render(&view).ok()
    }
}
