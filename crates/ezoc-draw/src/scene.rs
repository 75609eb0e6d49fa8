//! Lays the answers to questions over a position, and crops the picture to them.

use std::collections::BTreeSet;

use ezoc_core::movement::{Kind, Refusal, StepBill};
use ezoc_core::questions::{Approach, Destinations, Finding, Route, Ruling, Why};
use ezoc_core::{Hex, Named, Position, Side, UnitId, supply};
use ezoc_words::{Arg, Words, capital, msg};

use crate::ink::{HEX, Mark, Paper, Pen, Point};
use crate::legend::{self, HERE, Key, disc};
use crate::overlay::{self, BAD, GOOD};
use crate::page::{Margins, Picture, compose};
use crate::{counter, ground, marker};

/// Past this many hexes a picture is an overview, with no hex numbers or terrain symbols.
const MAX_DETAILED: usize = 12_000;
pub const MAX_HEXES: usize = 250_000;

/// The part of the map that a picture holds.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// By default, what is lit or drawn; with nothing of the kind, the whole map.
    pub centre: Option<Hex>,
    /// How many hexes are shown round that.
    pub radius: u32,
}

/// A picture under way.
pub struct Scene<'a> {
    position: &'a Position,
    words: Words,
    focus: Vec<Hex>,
    lit: BTreeSet<Hex>,
    /// For each slot of the grid, how many units threaten it.
    heat: Option<Vec<u32>>,
    zones: &'a [Side],
    under_counters: Vec<Mark>,
    over_counters: Vec<Mark>,
    keys: Vec<Key>,
    /// Sentences to print above the map.
    pub captions: Vec<String>,
}

impl<'a> Scene<'a> {
    /// A position, with the zones of some sides.
    pub fn new(position: &'a Position, zones: &'a [Side], words: Words) -> Self {
        Self {
            position,
            words,
            zones,
            focus: Vec::new(),
            lit: BTreeSet::new(),
            heat: None,
            under_counters: Vec::new(),
            over_counters: Vec::new(),
            keys: Vec::new(),
            captions: Vec::new(),
        }
    }

    fn paper(&self) -> Paper<'a> {
        Paper(self.position.map())
    }

    pub fn show_supply(&mut self) {
        let paper = self.paper();
        // Lines share most of their steps, so each step is drawn once.
        let mut whole_steps = BTreeSet::new();
        let mut cut_steps = BTreeSet::new();
        let mut cut_off = Vec::new();
        for trace in Side::ALL.iter().filter_map(|&side| supply::trace(self.position, side)).flatten() {
            let hexes: Vec<_> = [trace.hex].into_iter().chain(trace.line.iter().flatten().flatten().copied()).collect();
            let steps = hexes.windows(2).map(|pair| [pair[0], pair[1]]);
            let cut_at = trace.cuts.first().and_then(|cut| hexes.iter().position(|&hex| hex == cut.hex));
            match cut_at {
                Some(end) => cut_steps.extend(steps.take(end)),
                None => whole_steps.extend(steps),
            }
            if let Some(end @ 1..) = cut_at {
                self.over_counters.extend(overlay::bar(paper, hexes[end - 1], hexes[end]));
            }
            if trace.line.is_none() || cut_at.is_some() {
                cut_off.push(trace.hex);
            }
        }
        self.show_steps(&whole_steps, |pen| pen.stroke("#009e73b0", 7.0), self.words.say(msg!(LegendSupply)));
        self.show_steps(&cut_steps, |pen| pen.stroke(BAD, 5.0).dashed(8.0, 6.0), self.words.say(msg!(LegendSupplyCut)));
        self.over_counters.extend(overlay::blame(paper, &cut_off));
        self.keys.push(Key::new([disc(28.0).stroke(BAD, 5.0)], self.words.say(msg!(LegendCutOff))));
    }

    fn show_steps(&mut self, steps: &BTreeSet<[Hex; 2]>, style: fn(&Pen) -> Mark, meaning: String) {
        let mut pen = Pen::default();
        for step in steps {
            pen.line(&self.paper().centres(step));
        }
        self.under_counters.push(style(&pen));
        self.keys.push(Key::new([style(&Pen::sample())], meaning));
    }

    pub fn show_heat(&mut self, counts: Vec<u32>) {
        self.heat = Some(counts);
        for shade in overlay::SHADES {
            self.keys.push(Key::new([disc(30.0).fill(shade.colours.fill)], format!("{}+", shade.least)));
        }
    }

    pub fn show_approaches(&mut self, approaches: &[Approach], target: Hex) {
        for Approach { from, way, .. } in approaches {
            self.show_trail(*from, &way.path, if way.kind == Kind::Overrun { BAD } else { GOOD }, 4.0);
        }
        self.over_counters.extend(overlay::blame(self.paper(), &[target]));
        self.focus.push(target);
    }

    pub fn show_route(&mut self, route: &Route) {
        self.focus.push(route.goal);
        for (number, leg) in (1..).zip(&route.legs) {
            self.show_trail(leg.from, &leg.way.path, GOOD, 6.0);
            if let Some(&end) = leg.way.path.last() {
                self.show_figure(end, &number.to_string(), leg.way.kind);
            }
        }
    }

    fn show_trail(&mut self, from: Hex, path: &[Hex], colour: &'static str, width: f32) {
        let hexes = [&[from], path].concat();
        self.under_counters.extend(overlay::trail(self.paper(), &hexes, colour, width));
        self.focus.extend(hexes);
    }

    fn show_figure(&mut self, hex: Hex, figure: &str, kind: Kind) {
        self.over_counters.extend(overlay::figure(self.position, hex, &format!("{figure}{}", kind.letter()), kind));
    }

    pub fn show_reach(&mut self, reach: &Destinations) {
        let mut kinds = BTreeSet::new();
        for (&hex, found) in &reach.hexes {
            self.lit.insert(hex);
            // Rail moves run too far to frame, unless they are all that was asked for.
            if found.way.kind != Kind::Rail || reach.kinds.len() == 1 {
                self.focus.push(hex);
            }
            self.show_figure(hex, &self.words.mp(found.way.cost), found.way.kind);
            kinds.insert(found.way.kind);
        }
        for kind in kinds {
            let sample = counter::badge(&format!("2{}", kind.letter()), HERE, overlay::kind_colours(kind));
            self.keys.push(Key::new(sample, self.words.word(kind)));
        }
        if let Some(start) = self.position.unit(reach.units[0]).hex {
            self.lit.insert(start);
            self.focus.push(start);
            self.under_counters.push(self.paper().outlines(&[start], 1.0).fill(GOOD));
        }
    }

    pub fn show_why(&mut self, why: &Why) {
        self.focus.push(why.goal);
        match &why.finding {
            Finding::Open(ruling) => self.show_ruling(ruling),
            Finding::Barred(barred) => self.show_path(why.units[0], &barred.path, &[], &barred.refusals),
        }
    }

    pub fn show_ruling(&mut self, ruling: &Ruling) {
        self.show_path(ruling.units[0], &ruling.path, &ruling.judgement.bills, &ruling.judgement.refusals);
    }

    /// Solid as far as the path is legal, and dashed from there.
    fn show_path(&mut self, leader: UnitId, path: &[Hex], bills: &[(UnitId, Vec<StepBill>)], refusals: &[Refusal]) {
        let paper = self.paper();
        let leader = self.position.unit(leader);
        let hexes = [leader.hex.as_slice(), path].concat();
        let stop = refusals.first().map(|refusal| path.iter().position(|&hex| Some(hex) == refusal.at).unwrap_or(0));
        let (legal, refused) = match stop {
            Some(stop) if stop < hexes.len() => (&hexes[..=stop], &hexes[stop..]),
            _ => (&hexes[..], &[][..]),
        };
        let [edge, line] = overlay::trail(paper, refused, BAD, 5.0);
        self.under_counters.extend([edge, line.dashed(8.0, 6.0)]);
        self.under_counters.extend(overlay::trail(paper, legal, GOOD, 6.0));
        for (at, &hex) in path.iter().enumerate() {
            if let Some(total) = bills.iter().filter_map(|(_, steps)| Some(steps.get(at)?.progress.spent)).max() {
                self.show_figure(hex, &self.words.mp(total), Kind::Regular);
            }
        }
        for (refusal, _) in Refusal::grouped(refusals) {
            let culprits = refusal.culprits(self.position, leader.side);
            let blamed: Vec<_> = culprits.iter().filter_map(|&id| self.position.unit(id).hex).collect();
            self.over_counters.extend(overlay::blame(paper, &blamed));
            if let Some((from, at)) = refusal.from.zip(refusal.at) {
                self.over_counters.extend(overlay::bar(paper, from, at));
            }
            self.focus.extend(blamed);
        }
        self.focus.extend(hexes);
    }

    /// What the answers add, without the map.
    pub fn into_marks(self) -> Vec<Mark> {
        [self.under_counters, self.over_counters].concat()
    }

    fn window(&self, frame: Frame) -> [Point; 2] {
        let paper = self.paper();
        let whole = bounds(paper.0.hexes().map(|hex| paper.centre(hex)), HEX * 0.6);
        let focus = if frame.centre.is_some() { frame.centre.as_slice() } else { &self.focus };
        if focus.is_empty() {
            return whole;
        }
        let [from, to] = bounds(paper.centres(focus), HEX * (frame.radius as f32 + 0.3));
        [[0, 1].map(|axis| from[axis].max(whole[0][axis])), [0, 1].map(|axis| to[axis].min(whole[1][axis]))]
    }

    /// `None` if the frame holds more than [`MAX_HEXES`].
    pub fn paint(self, title: Option<&str>, frame: Frame) -> Option<Picture> {
        let paper = self.paper();
        let window = self.window(frame);
        let Self { position, words, mut keys, .. } = self;
        let hexes = Some(paper.hexes_near(window, HEX)).filter(|hexes| (1..=MAX_HEXES).contains(&hexes.len()))?;
        let detail = hexes.len() <= MAX_DETAILED;

        let mut marks = ground::ground(paper, &hexes, detail, true);
        if let Some(counts) = &self.heat {
            marks.extend(overlay::heat(paper, &hexes, counts, detail));
        }
        marks.extend(marker::markers(position, &hexes));
        keys.extend(legend::keys(position, &hexes, words));
        for &side in self.zones {
            marks.push(overlay::zones(position, &hexes, side));
            keys.push(Key::new(
                [overlay::hatching(side, &[HERE], 4.0)],
                words.say(msg!(LegendZone { side: Arg::word(side) })),
            ));
        }
        if !self.lit.is_empty() {
            marks.extend(overlay::spotlight(paper, &hexes, &self.lit));
        }
        marks.extend(self.under_counters);
        marks.extend(hexes.iter().flat_map(|&hex| counter::stack(position, hex)));
        marks.extend(ground::names(paper, &hexes, detail));
        marks.extend(self.over_counters);

        let moment = capital(&words.moment(position.phase(), position.turn_weather()));
        let title = title.map_or(moment.clone(), |title| format!("{title} · {moment}"));
        Some(compose(
            &marks,
            window,
            &Margins { title, captions: self.captions, keys, credits: &position.map().credits },
        ))
    }
}

fn bounds(points: impl IntoIterator<Item = Point>, margin: f32) -> [Point; 2] {
    let mut from = [f32::MAX; 2];
    let mut to = [f32::MIN; 2];
    for point in points {
        from = [0, 1].map(|axis| from[axis].min(point[axis] - margin));
        to = [0, 1].map(|axis| to[axis].max(point[axis] + margin));
    }
    [from, to]
}
