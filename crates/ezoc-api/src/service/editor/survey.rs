//! The scan under a map: laying it, finding its grid, and tracing it.

use std::path::{Path, PathBuf};

use ezoc_core::Map;
use ezoc_files::store::Contents;
use ezoc_files::{Backdrop, write};
use ezoc_scan::Flaw;
use ezoc_scan::grid::{self, Fitted};
use ezoc_words::{Message, msg};

use super::bench::Bench;
use super::layout::{is_painted, marked_hexes};
use crate::scan::{Check, decode, fitted_by_marks, flawed, with_painting_checked};
use crate::service::stem;
use crate::vassal::questions::{AskPlayer, Lesson};
use crate::{Error, Problem, Service, Tracer};

/// How far two fits may put a hex apart on paper and still be one, where hexes are 60 apart.
const SAME_PLACE: f32 = 1.0;

request! {
    /// Which picture to find a grid in.
    pub struct FindScanGrid {
        /// A picture in the folder; by default, the one under the scenario's map.
        pub file: Option<String>,
    }
}

parts! {
    /// The hexes in a picture.
    pub struct ScanGrid {
        /// How many there are.
        pub count: usize,
        /// The pixels between neighbours.
        pub pitch: f32,
        /// The pixels at the centres of two, whose labels settle the numbering.
        pub marks: [[f32; 2]; 2],
    }
}

impl Bench {
    pub(super) fn lay_scan(&mut self, scan: &str, fit: [f64; 6]) -> Result<Message, Error> {
        // The map names its scan from its own folder.
        let is_kept = self.board.cover.backdrop.as_ref().is_some_and(|old| old.name == scan);
        let depth = if is_kept { 0 } else { self.map_file().parent().map_or(0, |folder| folder.iter().count()) };
        let backdrop = Backdrop { name: "../".repeat(depth) + scan, path: None, fit };
        self.map()?.update_map(&Vec::new(), &vec![("image", write::backdrop(&backdrop))]);
        Ok(msg!(EditScanLaid { file: scan }))
    }

    fn is_blank(&self) -> bool {
        let position = self.board.position();
        let map = position.map();
        map.hexes().all(|hex| map.tile(hex).unpainted && !is_painted(map, hex))
            && marked_hexes(position).is_empty()
            && self.listed().iter().all(|listed| listed.hex.is_empty())
    }

    /// The fit for the map as it is, from that for the picture's own grid.
    fn fit_from(&self, fitted: &Fitted) -> Result<[f64; 6], Error> {
        let map = self.board.position().map();
        let centres = |hex| {
            let own = map.find(&fitted.map.label(hex))?;
            Some([fitted.map.centre(hex, Map::PAPER_PITCH), map.centre(own, Map::PAPER_PITCH)])
        };
        let shared = Vec::from_iter(fitted.map.hexes().filter_map(centres));
        let &[was, is] = shared.first().ok_or_else(|| self.error(msg!(EditGridElsewhere)))?;
        let is_in_step = |[found, own]: &[[f32; 2]; 2]| {
            (0..2).all(|axis| ((found[axis] - was[axis]) - (own[axis] - is[axis])).abs() < SAME_PLACE)
        };
        if !shared.iter().all(is_in_step) {
            return Err(self.error(msg!(EditGridOtherwise)));
        }
        Ok(Backdrop { name: String::new(), path: None, fit: fitted.fit }.moved(was, is).fit)
    }

    pub(super) fn trace(&mut self, tracer: &mut Tracer, checks: &[String]) -> Result<Message, Error> {
        let old = self.board.position().map().clone();
        let is_first = !old.survey.has_tracing();
        if is_first && checks.is_empty() && old.hexes().all(|hex| !old.tile(hex).unpainted) {
            return Err(self.error(msg!(EditNothingToTrace)));
        }
        let mut map = if is_first { with_painting_checked(&old) } else { Map::clone(&old) };
        if map.survey != old.survey {
            self.remarks.push(Problem::warning(msg!(SetUpPaintingChecked), self.board.words()));
        }
        for check in self.or_error(Check::parse_all(&map, checks))? {
            self.or_error(check.apply(&mut map))?;
        }
        let traced = tracer.traced(&self.file, &map)?;
        self.map()?.repaint(&old, &traced);
        Ok(match checks.first().and_then(|check| check.split('=').next()) {
            Some(hex) => msg!(EditChecked { hex }),
            None => msg!(EditTraced { count: traced.hexes().filter(|&hex| traced.survey.holds_tracing(hex)).count() }),
        })
    }
}

impl Service {
    /// A picture's path, and the name by which an edit lays it.
    fn scan_named(&mut self, file: Option<&str>) -> Result<(PathBuf, String), Error> {
        if let Some(file) = file {
            return Ok((file.into(), file.to_owned()));
        }
        let scan = self.opened()?.board().cover.backdrop.clone().and_then(|scan| Some((scan.path?, scan.name)));
        scan.ok_or_else(|| self.referee.error(msg!(TraceNoPicture)))
    }

    /// `None` for a sound picture in which no grid can be found.
    pub(in crate::service) fn find_scan_grid(&mut self, request: &FindScanGrid) -> Result<Option<ScanGrid>, Error> {
        let (file, _) = self.scan_named(request.file.as_deref())?;
        match decode(&self.referee, &file)?.and_then(|picture| grid::find(&picture)) {
            Ok(found) => {
                let marks = found.marks().map(|cell| found.centre(cell));
                Ok(Some(ScanGrid { count: found.cells().count(), pitch: found.pitch(), marks }))
            }
            Err(Flaw::NoGrid | Flaw::TooLarge(_)) => Ok(None),
            Err(flaw) => Err(self.referee.error(flawed(&file, flaw))),
        }
    }

    pub(super) fn fit_grid(
        &mut self,
        bench: &mut Bench,
        file: Option<&str>,
        labels: &[String; 2],
    ) -> Result<Message, Error> {
        let (file, mut name) = self.scan_named(file)?;
        let referee = &self.referee;
        let failed = |flaw| referee.error(flawed(&file, flaw));
        let picture = decode(referee, &file)?.map_err(failed)?;
        let found = grid::find(&picture).map_err(failed)?;
        let fitted = referee.or_error(fitted_by_marks(&found, &picture, labels))?;
        let fit = if bench.is_blank() {
            bench.move_to(&fitted.map, &|_| None)?;
            fitted.fit
        } else {
            bench.fit_from(&fitted)?
        };
        if let Some(straight) = &fitted.straightened {
            let bytes = straight.to_jpeg().map_err(failed)?;
            let kept = self.keep(&format!("{}.straight.jpg", stem(&name)), Contents::Bytes(&bytes))?;
            name = kept.files.concat();
        }
        bench.lay_scan(&name, fit)?;
        Ok(msg!(EditGridFitted { file: name, count: found.cells().count() }))
    }

    pub(in crate::service) fn lesson(&mut self, request: &AskPlayer) -> Result<Lesson, Error> {
        let map = self.opened()?.board().position().map().clone();
        Lesson::new(&self.referee, &map, Path::new(&self.context.scenario), request, &mut self.tracer)
    }
}
