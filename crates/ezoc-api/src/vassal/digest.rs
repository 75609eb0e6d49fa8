//! A log told in a few lines, with no set-up: who moved where, and what was rolled.

use std::collections::BTreeMap;
use std::path::Path;

use ezoc_audit::{rolls, typed};
use ezoc_core::named;
use ezoc_vassal::{Log, Scene, Seen, Step, tidy};
use ezoc_words::msg;

use super::Module;
use crate::report::Report;
use crate::{Error, Problem};

named! {
    /// The sort of thing that happened.
    #[non_exhaustive]
    pub enum Deed: "deed" {
        /// Pieces went from one place to another:
        Move = "move",
        /// Pieces came onto a map, or into sight:
        Add = "add",
        /// Pieces left the maps, or went out of sight:
        Remove = "remove",
        /// Pieces were flipped, marked or masked:
        Change = "change",
        /// A die was rolled:
        Roll = "roll",
        /// A player typed a line:
        Chat = "chat",
    }
}

parts! {
    /// One thing that happened in a log.
    pub struct Happening {
        /// The step of the log, from 1; 0 is its start.
        pub step: usize,
        /// Its sort.
        pub deed: Deed,
        /// The names of the pieces concerned.
        pub pieces: Vec<String>,
        /// Their ids.
        pub ids: Vec<String>,
        /// Where they were.
        pub from: Option<String>,
        /// Where they are.
        pub to: Option<String>,
        /// The same in a line.
        pub text: String,
    }
}

reply! {
    /// What a log did.
    pub struct DigestReply {
        /// How many steps it has, undos included.
        pub steps: usize,
        /// How many steps were taken back.
        pub undone: usize,
        /// What stands, in order.
        pub happenings: Vec<Happening>,
        /// The dice that were rolled and then taken back.
        pub undone_rolls: Vec<Happening>,
        /// How this log's start differs from the previous one's end, if that was given.
        pub differences: Option<Vec<Happening>>,
        /// What is odd about the files.
        pub warnings: Vec<Problem>,
    }
}

fn said(step: usize, deed: Deed, text: String) -> Happening {
    Happening { step, deed, pieces: Vec::new(), ids: Vec::new(), from: None, to: None, text }
}

/// A piece's id, and how it was seen before and after.
type Sighting<'a> = (&'a str, Option<&'a Seen>, Option<&'a Seen>);

/// What happened, where from, where to, and what the piece became.
type Fate = (Deed, Option<String>, Option<String>, String);

impl Module {
    /// Tells what a log did, undos folded away. Given the `previous` log or save, it also lists what
    /// differs between where that ended and where this begins.
    pub fn digest(&self, log: impl AsRef<Path>, previous: Option<&Path>) -> Result<DigestReply, Error> {
        let (log, warnings) = self.read(log.as_ref())?;
        let words = self.referee.words;
        let happenings: Vec<_> = log.steps.iter().flat_map(|step| self.happenings(step)).collect();
        let differences = previous
            .map(|previous| self.read(previous).map(|(previous, _)| self.differences(&previous, &log)))
            .transpose()?;
        let undone_rolls = self.undone_rolls(&log);
        let mut report = Report::default();
        let moves = happenings.iter().filter(|happening| happening.deed == Deed::Move).count();
        report.line(&words.say(msg!(DigestHeading { steps: log.length, moves, undone: log.undone.len() }))).gap();
        if let Some(differences) = &differences {
            report.line(&words.say(if differences.is_empty() { msg!(DigestSame) } else { msg!(DigestDiffers) }));
            for difference in differences {
                report.item("  - ", &difference.text);
            }
            report.gap();
        }
        report.happenings(&happenings).gap();
        if !undone_rolls.is_empty() {
            report.line(&words.say(msg!(DigestUndoneRolls))).happenings(&undone_rolls);
        }
        Ok(DigestReply {
            steps: log.length,
            undone: log.undone.len(),
            happenings,
            undone_rolls,
            differences,
            warnings,
            report: report.text(),
        })
    }

    pub(super) fn undone_rolls(&self, log: &Log) -> Vec<Happening> {
        let undone = log
            .undone
            .iter()
            .flat_map(|(step, undo)| rolls(step).into_iter().map(move |line| (step.number, line, *undo)));
        undone
            .map(|(step, line, undo)| {
                said(step, Deed::Roll, self.referee.words.say(msg!(DigestUndoneRoll { roll: line, step: undo })))
            })
            .collect()
    }

    fn happenings(&self, step: &Step) -> Vec<Happening> {
        let sightings = step.changes.iter().map(|change| (&*change.id, change.before.as_ref(), change.after.as_ref()));
        let talk = step.chat.iter().filter(|line| typed(line).is_some()).map(|line| (Deed::Chat, line));
        let lines = talk.chain(rolls(step).into_iter().map(|line| (Deed::Roll, line)));
        let lines = lines.map(|(deed, line)| said(step.number, deed, line.clone()));
        self.tell(step.number, [&step.scene, &step.scene], sightings).into_iter().chain(lines).collect()
    }

    fn differences(&self, previous: &Log, log: &Log) -> Vec<Happening> {
        let mut pieces: BTreeMap<_, _> =
            previous.pieces(previous.length).into_iter().map(|(id, seen)| (id, (Some(seen), None))).collect();
        for (id, seen) in log.pieces(0) {
            pieces.entry(id).or_default().1 = Some(seen);
        }
        self.tell(
            0,
            [&previous.last_scene, &log.start.scene],
            pieces.into_iter().map(|(id, (before, after))| (id, before, after)),
        )
    }

    /// A place, with its map's name unless that is the module's first.
    fn place(&self, scene: &Scene, seen: &Seen) -> String {
        match (self.contents.place_name(scene, &seen.spot), tidy(&seen.spot.map)) {
            (place, _) if self.contents.maps.first().is_some_and(|first| first.name == seen.spot.map) => place,
            (place, map) if place == "offboard" || place == map => map,
            (place, map) => format!("{place} ({map})"),
        }
    }

    fn sentence(&self, deed: Deed, pieces: &[String], from: Option<&str>, to: Option<&str>, what: String) -> String {
        let words = self.referee.words;
        let pieces = words.all_of(pieces);
        let from = from.unwrap_or_default();
        let to = to.unwrap_or_default();
        match deed {
            Deed::Move => words.say(msg!(DeedMove { pieces, from, to })),
            Deed::Add => words.say(msg!(DeedAdd { pieces, to })),
            Deed::Remove => words.say(msg!(DeedRemove { pieces, from })),
            Deed::Change => words.say(msg!(DeedChange { pieces, to, what })),
            Deed::Roll | Deed::Chat => what,
        }
    }

    /// Pieces with the same fate are told together.
    fn tell<'a>(
        &self,
        step: usize,
        scenes: [&Scene; 2],
        sightings: impl Iterator<Item = Sighting<'a>>,
    ) -> Vec<Happening> {
        let mut fates = BTreeMap::<_, Vec<_>>::new();
        for (id, before, after) in sightings.filter(|(_, before, after)| before != after) {
            let from = before.map(|seen| self.place(scenes[0], seen));
            let to = after.map(|seen| self.place(scenes[1], seen));
            let name = before.or(after).map(|seen| seen.look.shown_name()).unwrap_or_default();
            let deed = match (&from, &to) {
                (None, _) => Some(Deed::Add),
                (_, None) => Some(Deed::Remove),
                _ => (from != to).then_some(Deed::Move),
            };
            let change = before.zip(after).and_then(|(before, after)| self.new_look(&before.look, &after.look));
            for (deed, what) in
                deed.map(|deed| (deed, String::new())).into_iter().chain(change.map(|what| (Deed::Change, what)))
            {
                fates.entry((deed, from.clone(), to.clone(), what)).or_default().push((name.clone(), tidy(id)));
            }
        }
        let happening = |((deed, from, to, what), pieces): (Fate, Vec<_>)| {
            let (pieces, ids): (Vec<String>, _) = pieces.into_iter().unzip();
            let text = self.sentence(deed, &pieces, from.as_deref(), to.as_deref(), what);
            Happening { step, deed, text, pieces, ids, from, to }
        };
        fates.into_iter().map(happening).collect()
    }

    /// What has become of a piece's name or layers, if anything.
    fn new_look(&self, before: &ezoc_vassal::Look, after: &ezoc_vassal::Look) -> Option<String> {
        let texts = |look: &ezoc_vassal::Look| Vec::from_iter(look.labels.iter().map(|label| label.text.clone()));
        if before.name != after.name || before.base != after.base {
            return Some(after.shown_name());
        }
        let changed =
            before.layers.iter().zip(&after.layers).filter(|(old, new)| old.shown != new.shown).map(|(old, new)| {
                let image =
                    new.shown.or(old.shown).and_then(|level| new.levels.get(level)).map_or("", |face| &face.image);
                let name = tidy(if new.name.is_empty() { image } else { &new.name });
                match new.shown {
                    None => format!("-{name}"),
                    Some(_) if new.levels.len() == 1 => format!("+{name}"),
                    Some(level) => format!("{name} {}", level + 1),
                }
            });
        let relabelled = (texts(before) != texts(after)).then(|| format!("\"{}\"", tidy(&texts(after).join(" "))));
        Some(changed.chain(relabelled).collect::<Vec<_>>().join(", ")).filter(|what| !what.is_empty())
    }
}

impl Report {
    pub(super) fn happenings(&mut self, happenings: &[Happening]) -> &mut Self {
        for happening in happenings {
            self.item(&format!("{:>5}  ", happening.step), &happening.text);
        }
        self
    }
}
